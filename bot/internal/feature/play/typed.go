package play

import (
	"context"
	"slices"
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

// typeMove plays at once only if the player has exactly one game here. That it is their turn, or that
// the move is legal, in only one of several does not decide, or a slip would be played in the wrong game.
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
	question := r.Voice.Say("games.ask_move", words.With{"Move": ui.Code(text)})
	if m := all.Live().OnlyHere(); slices.Contains(mine.Matches, m) {
		move, err := read(m)
		if err != nil {
			return refuseText(r, m, text, err)
		}
		seat := m.Seat(r.Player.ID)
		if endedBeside(all, m, seat) && !endedBy(all.Ended, r.Player.ID) {
			question = ui.Paragraphs(choose.Ending(r.Voice, all.Ended), question)
		} else if !repeatsLastGame(m, seat, move) {
			return f.move(ctx, r, ui.On(m, doPickMove), m.Game().Position.FormatMove(move))
		}
	}
	legal := mine.Where(func(m *referee.Match) bool { _, err := read(m); return err == nil })
	if len(legal.Matches) == 0 {
		_, err := read(mine.Matches[0])
		return refuseText(r, mine.Matches[0], text, err)
	}
	return legal.Ask(choose.Question{
		Text: question, Style: ui.Main,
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

// typeResign gives up at once only a bot game here, and only if the command can have meant nothing else.
func (f feature) typeResign(ctx context.Context, r *serve.Request, all, live choose.Candidates) (serve.Reply, error) {
	m := live.Only()
	switch {
	case m == nil:
		return live.Ask(choose.Question{Text: r.Voice.Say("games.ask_resign", nil), Action: on(doPickResign)}), nil
	case m.AgainstBot() && all.Only() == m && all.IsHere(m) && !endedBeside(all, m, match.Host):
		return f.resign(ctx, r, ui.On(m, doResign))
	}
	return serve.Private(askResign(r.Voice, m, m.Seat(r.Player.ID))), nil
}

func on(verb ui.Verb) func(*referee.Match) ui.Action {
	return func(m *referee.Match) ui.Action { return ui.On(m, verb) }
}

// endedBeside reports whether another match here ended a moment ago, while m was live, and the player has not moved in m since.
func endedBeside(all choose.Candidates, m *referee.Match, seat match.Seat) bool {
	if all.Ended == nil || !all.IsHere(all.Ended) {
		return false
	}
	end := all.Ended.LastEvent().At
	for _, e := range m.Log {
		if e.Kind == match.Move && e.Seat == seat && e.At.After(end) {
			return false
		}
	}
	return time.Since(end).Abs() < aMoment && m.Log[0].At.Before(end)
}

// endedBy reports whether a player ended a match by their own act, and so knows that it is over.
func endedBy(m *referee.Match, player string) bool {
	return m.LastEvent().Seat == m.Seat(player) && m.LastEvent().Kind != match.Timeout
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
