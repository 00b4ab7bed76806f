package play

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

// aMoment is how long after a game's end a command may be a repeat, or have been typed before the end was seen.
const aMoment = time.Minute

// A typedHandler serves a command that names no match. It gets all the player's matches, and the one or more that fit.
type typedHandler func(ctx context.Context, r *serve.Request, all, fitting choose.Candidates) (serve.Reply, error)

// typed finds the matches that fit a command, and refuses it if there is none.
func (f feature) typed(fit func(choose.Candidates) choose.Candidates, handle typedHandler) serve.Handler {
	return func(ctx context.Context, r *serve.Request) (serve.Reply, error) {
		all, err := choose.Find(ctx, f.referee, r, r.Player.ID)
		if err != nil {
			return serve.Reply{}, err
		}
		if fitting := fit(all); len(fitting.Matches) > 0 {
			return handle(ctx, r, all, fitting)
		}
		return all.NoneFits(referee.ErrNoMatch)
	}
}

// typeMove plays at once only if it is the player's move in exactly one match here.
// That the move is legal in only one of several does not decide, or a slip of the finger would be played in the wrong game.
func (f feature) typeMove(ctx context.Context, r *serve.Request, all, mine choose.Candidates) (serve.Reply, error) {
	if mine = mine.Where(posted); len(mine.Matches) == 0 {
		return serve.Reply{}, errBoardComing
	}
	text := r.Options.String("move")
	read := func(m *referee.Match) (game.Move, error) {
		move, err := m.Game().ReadMove(text)
		if err == nil {
			_, err = m.Game().Position.Play(move)
		}
		return move, err
	}
	if m := mine.OnlyHere(); m != nil {
		move, err := read(m)
		if err != nil {
			return refuseText(r, m, text, err)
		}
		seat := m.Seat(r.Player.ID)
		if !repeatsLastGame(m, seat, move) && (!endedBeside(all, m, seat) || endedBy(all.Ended, r.Player.ID)) {
			return f.move(ctx, r, ui.On(m, doPickMove), m.Game().Position.FormatMove(move))
		}
	}
	legal := mine.Where(func(m *referee.Match) bool { _, err := read(m); return err == nil })
	if len(legal.Matches) == 0 {
		_, err := read(mine.Matches[0])
		return refuseText(r, mine.Matches[0], text, err)
	}
	return legal.Ask(choose.Question{
		Text: r.Voice.Say("games.ask_move", words.With{"Move": ui.Code(text)}), Style: ui.Main,
		Action: func(m *referee.Match) ui.Action {
			move, _ := read(m) // legal, as checked above
			return ui.Action{Verb: doPickMove, Match: m.ID, Turn: m.Turn(), Arg: m.Game().Position.FormatMove(move)}
		},
	}), nil
}

func (f feature) pickMove(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return f.move(ctx, r, r.Action, r.Action.Arg)
}

func (f feature) move(ctx context.Context, r *serve.Request, on ui.Action, move string) (serve.Reply, error) {
	m, err := f.referee.Move(ctx, on.Match, r.Player.ID, on.Turn, move)
	switch {
	case err != nil:
		return f.refuse(ctx, r, on.Match, err)
	case m.Board.Channel == r.ChannelID:
		return r.FollowBoard(m, "moved_here")
	}
	return r.FollowBoard(m, "moved")
}

// typeResign gives up at once only if exactly one match is live here, and the command cannot have meant a game that has just ended.
func (f feature) typeResign(ctx context.Context, r *serve.Request, all, live choose.Candidates) (serve.Reply, error) {
	switch m := live.OnlyHere(); {
	case m == nil, endedBeside(all, m, m.Seat(r.Player.ID)):
		return live.Ask(choose.Question{Text: r.Voice.Say("games.ask_resign", nil), Style: ui.Danger, Action: on(doResign)}), nil
	case justForfeited(m, m.Seat(r.Player.ID)):
		question := AskResign(r.Voice, m)
		question.Text = setProgress(r.Voice, m) + "\n" + question.Text
		return serve.Private(question), nil
	default:
		return f.resign(ctx, r, ui.On(m, doResign))
	}
}

func on(verb ui.Verb) func(*referee.Match) ui.Action {
	return func(m *referee.Match) ui.Action { return ui.On(m, verb) }
}

// endedBeside reports whether another match here ended a moment ago, while m was live, and the player has not moved in m since.
func endedBeside(all choose.Candidates, m *referee.Match, seat match.Seat) bool {
	if all.Ended == nil || !all.IsHere(all.Ended) {
		return false
	}
	end := lastEvent(all.Ended).At
	for _, e := range m.Log {
		if e.Kind == match.Move && e.Seat == seat && e.At.After(end) {
			return false
		}
	}
	return time.Since(end).Abs() < aMoment && m.Log[0].At.Before(end)
}

// endedBy reports whether a player ended a match by their own act, and so knows that it is over.
func endedBy(m *referee.Match, player string) bool {
	return lastEvent(m).Seat == m.Seat(player) && lastEvent(m).Kind != match.Timeout
}

func lastEvent(m *referee.Match) match.Event { return m.Log[len(m.Log)-1] }

// justForfeited reports whether a seat resigned the first game of a set or lost it on time, and has not moved in the second.
func justForfeited(m *referee.Match, seat match.Seat) bool {
	first := m.Games[0]
	return len(m.Games) > 1 && first.Winner != seat && first.Reason != match.NoMove && !choose.HasMoved(m.Game(), seat)
}

// repeatsLastGame reports whether a seat's first move in the second game of a set may have been meant for the first game:
// it repeats the move that ended that, or the seat has just lost that on time.
func repeatsLastGame(m *referee.Match, seat match.Seat, move game.Move) bool {
	first := m.Games[0]
	switch {
	case len(m.Games) == 1, len(m.Game().Plies) > 0, time.Since(first.Ended).Abs() >= aMoment:
		return false
	case first.Reason == match.NoMove:
		return first.ToMove() != seat && first.Plies[len(first.Plies)-1].Move == move
	}
	return first.Reason == match.TimedOut && first.ToMove() == seat
}
