package bot

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
)

// A handler does what a request asks. With an error, its reply is ignored.
type handler func(context.Context, *request) (reply, error)

// A route is how one kind of request is served.
type route struct {
	handle  handler
	costly  bool // it counts against the user's limit
	heavy   bool // it may search or paint for a second or more
	admin   bool // it needs Manage Server
	onBoard bool // its control is on the board, which the answer redraws
}

func refuse(err error) route {
	return route{handle: func(context.Context, *request) (reply, error) { return reply{}, err }}
}

func notify(notice present.Notice) handler {
	return func(_ context.Context, r *request) (reply, error) { return r.again(r.voice.Notice(notice)), nil }
}

func (b *Bot) route(r *request) route {
	switch r.Kind {
	case discord.KindAutocomplete:
		return route{handle: b.suggest}
	case discord.KindCommand:
		if c, ok := b.commands[r.Command+" "+r.Subcommand]; ok {
			return c.route
		}
	}
	switch r.action.Verb {
	case present.DoMove:
		return route{handle: b.pressMove, onBoard: true}
	case present.DoAskMove:
		return route{handle: b.askMove, onBoard: true}
	case present.DoAccept:
		return route{handle: b.accept, onBoard: true}
	case present.DoDecline:
		return route{handle: b.decline, onBoard: true}
	case present.DoWithdraw:
		return route{handle: b.withdraw, onBoard: true}
	case present.DoShowBoard:
		return route{handle: b.showBoard, onBoard: true}
	case present.DoHint:
		return route{handle: b.hint}
	case present.DoAskResign:
		return route{handle: b.askResign, onBoard: true}
	case present.DoResign:
		return route{handle: b.resign}
	case present.DoKeepPlaying:
		return route{handle: notify(present.StillPlaying)}
	case present.DoNothing:
		return route{handle: notify(present.Unchanged)}
	case present.DoRematch:
		return route{handle: b.rematch, costly: true}
	case present.DoView:
		return route{handle: b.switchView, costly: true, heavy: true}
	case present.DoShare:
		return route{handle: b.share, costly: true, heavy: true}
	case present.DoPlayThis:
		return route{handle: b.playThis, costly: true}
	case present.DoReview:
		return route{handle: b.review, costly: true, heavy: true}
	case present.DoRetry:
		return route{handle: b.retry, costly: true, heavy: true}
	case present.DoTable:
		return route{handle: b.leaderboard, costly: true}
	case present.DoPuzzle:
		return route{handle: b.puzzle, costly: true}
	case present.DoPractice:
		return route{handle: b.practice, costly: true}
	case present.DoSolve:
		return route{handle: b.solve}
	case present.DoSharePuzzle:
		return route{handle: b.sharePuzzle, costly: true}
	case present.DoEndSeason:
		return route{handle: b.endSeason, admin: true}
	case present.DoForget:
		return route{handle: b.forget, costly: true}
	case present.DoPlay:
		return route{handle: b.play, costly: true}
	case present.DoOpenChallenge:
		return route{handle: b.challenge, costly: true}
	}
	return refuse(present.ErrOutdated)
}
