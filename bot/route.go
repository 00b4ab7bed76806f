package bot

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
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

// serve gives a request exactly one answer, whatever its handler does.
func (b *Bot) serve(ctx context.Context, r *request, route route) {
	out := newResponder(ctx, b.discord, r.Interaction, b.log)
	defer out.stop()
	defer func() { b.metrics.observe(r, out.answered) }()
	if contain(b.log, func() error { b.answer(ctx, r, out, route); return nil }) != nil {
		b.send(ctx, r, out, b.refusal(r, present.ErrInternal))
	}
}

func (b *Bot) answer(ctx context.Context, r *request, out *responder, route route) {
	if route.admin && !r.isAdmin() {
		route = refuse(present.ErrNotAdmin)
	}
	switch {
	case !route.costly:
	case !b.gate.allows(r.player.ID):
		route = refuse(present.ErrSlowDown)
	case take(b.gate.costly):
		defer func() { <-b.gate.costly }()
	default:
		route = refuse(present.ErrBusy)
	}
	if route.heavy {
		route.handle = b.gate.queued(route.handle)
	}
	// The action comes before any wait for Discord, so that a slow call cannot make a move late.
	working, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := route.handle(working, r)
	if err != nil {
		answer = b.refusal(r, err)
		if route.onBoard && r.MessageID != "" && (len(r.Values) > 0 || outOfDate(err)) {
			answer = b.withBoard(working, r, answer)
		}
	}
	b.send(ctx, r, out, answer)
}

// refusal turns an error into a private message, and notes the outcome.
func (b *Bot) refusal(r *request, err error) reply {
	text, known := r.voice.Refusal(err)
	switch {
	case !known || errors.Is(err, present.ErrInternal):
		r.outcome = outcomeFailed
	case errors.Is(err, present.ErrBusy) || errors.Is(err, present.ErrRestarting):
		r.outcome = outcomeBusy
	default:
		r.outcome = outcomeRefused
	}
	if !known {
		b.log.Error("request failed", "command", r.Subcommand, "action", r.action.Verb, "err", err)
		apology := present.ErrInternal
		if errors.Is(err, storage.ErrUnwritable) {
			apology = present.ErrNotStored
		}
		text, _ = r.voice.Refusal(apology)
	}
	return private(present.Message{Text: text})
}

// outOfDate reports whether a refusal shows that the user saw an old drawing.
func outOfDate(err error) bool {
	return errors.Is(err, referee.ErrStale) || errors.Is(err, referee.ErrTooLate) ||
		errors.Is(err, match.ErrOver) || errors.Is(err, match.ErrStarted)
}

// withBoard redraws the board before a refusal. That frees a board which the bot may not edit by
// itself, and clears a menu, which would not send the same pick twice.
func (b *Bot) withBoard(ctx context.Context, r *request, refusal reply) reply {
	m, err := b.referee.Match(ctx, r.action.Match)
	if err != nil {
		return refusal
	}
	if m.Board.ID != r.MessageID && m.Board.ID != "" && m.Seat(r.player.ID) == match.Nobody {
		return refusal // a stranger must not pull the game into an old copy
	}
	return reply{board: m, inPlace: true, aside: refusal.message}
}
