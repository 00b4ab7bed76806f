package play

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

// pressMove plays the move of a board's button, menu or form.
func (f feature) pressMove(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	m, err := f.referee.Move(ctx, r.Action.Match, r.Player.ID, r.Action.Turn, r.Chosen())
	if unreadable(err) {
		if now, failure := f.referee.Match(ctx, r.Action.Match); failure == nil {
			return refuseText(r, now, r.Chosen(), err)
		}
	}
	return r.SameBoard(m, err)
}

func unreadable(err error) bool {
	e, ok := errors.AsType[*game.SyntaxError](err)
	return ok && e.Fault == game.NotAMove
}

// refuseText turns down a written move. If it cannot be read, the example suits the boards of the match.
func refuseText(r *serve.Request, m *referee.Match, text string, reason error) (serve.Reply, error) {
	if unreadable(reason) && !m.Over() {
		return serve.Private(ui.Message{Text: games.Unreadable(r.Voice, m.Game().Position, text)}), nil
	}
	return serve.Reply{}, reason
}

func (f feature) pick(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	m, err := f.referee.Match(ctx, r.Action.Match)
	if err == nil {
		err = m.CanMove(r.Player.ID, r.Action.Turn)
	}
	return serve.Pick(m), err
}

func (f feature) askMove(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	m, err := f.referee.Match(ctx, r.Action.Match)
	if err != nil {
		return serve.Reply{}, err
	}
	if err := m.CanMove(r.Player.ID, r.Action.Turn); err != nil {
		return serve.Reply{}, err
	}
	form := position.MoveForm(r.Voice, m.Game().Position, ui.Action{Verb: doMove, Match: m.ID, Turn: m.Turn()})
	return serve.Form(form), nil
}

func (f feature) showBoard(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	m, err := f.referee.Match(ctx, r.Action.Match)
	if err == nil && m.Seat(r.Player.ID) == match.Nobody {
		err = match.ErrNotYourMatch
	}
	return r.InPlace(serve.Board(m)), err
}

func (f feature) askResign(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	m, err := f.referee.Match(ctx, r.Action.Match)
	if err != nil {
		return serve.Reply{}, err
	}
	if err := m.CanResign(r.Player.ID, r.Action.Turn.Game); err != nil {
		return serve.Reply{}, err
	}
	return r.Again(askResign(r.Voice, m, m.Seat(r.Player.ID))), nil
}

// pickResign answers the question whether to resign.
func (f feature) pickResign(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return f.resign(ctx, r, r.Action)
}

func (f feature) resign(ctx context.Context, r *serve.Request, on ui.Action) (serve.Reply, error) {
	m, err := f.referee.Resign(ctx, on.Match, r.Player.ID, on.Turn.Game)
	if err != nil {
		return f.refuse(ctx, r, on.Match, err)
	}
	return r.FollowBoard(m, "resigned")
}

// refuse turns down a request that was made away from the board. If the match has ended, it says how.
func (f feature) refuse(ctx context.Context, r *serve.Request, id string, reason error) (serve.Reply, error) {
	if errors.Is(reason, match.ErrOver) || errors.Is(reason, referee.ErrTooLate) {
		if m, err := f.referee.Match(ctx, id); err == nil && m.Over() {
			return serve.Private(ui.Message{Text: choose.Ending(r.Voice, m)}), nil
		}
	}
	return serve.Reply{}, reason
}
