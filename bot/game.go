package bot

import (
	"context"

	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

// target returns the match and turn that a request means: a control's own, or the user's present one.
func (b *Bot) target(ctx context.Context, r *request) (string, match.Turn, error) {
	if r.action.Match != "" {
		return r.action.Match, r.action.Turn, nil
	}
	m, err := b.referee.Current(ctx, r.player.ID, r.place)
	if err != nil {
		return "", match.Turn{}, err
	}
	return m.ID, m.Turn(), nil
}

func (b *Bot) move(ctx context.Context, r *request, text string) (*referee.Match, error) {
	id, turn, err := b.target(ctx, r)
	if err != nil {
		return nil, err
	}
	move, err := game.ParseMove(text)
	if err != nil {
		return nil, err
	}
	return b.referee.Move(ctx, id, r.player.ID, turn, move)
}

func (b *Bot) pressMove(ctx context.Context, r *request) (reply, error) {
	return r.sameBoard(b.move(ctx, r, r.chosen()))
}

func (b *Bot) typeMove(ctx context.Context, r *request) (reply, error) {
	m, err := b.move(ctx, r, r.Options.String("move"))
	if err != nil {
		return reply{}, err
	}
	return r.followBoard(m, present.Moved)
}

func (b *Bot) askMove(ctx context.Context, r *request) (reply, error) {
	m, err := b.referee.Match(ctx, r.action.Match)
	if err != nil {
		return reply{}, err
	}
	if err := m.CanMove(r.player.ID, r.action.Turn); err != nil {
		return reply{}, err
	}
	form := r.voice.MoveForm(m.Game().Position, present.Action{Verb: present.DoMove, Match: m.ID, Turn: m.Turn()})
	return reply{form: &form}, nil
}

func (b *Bot) repost(ctx context.Context, r *request) (reply, error) {
	m, err := b.referee.Current(ctx, r.player.ID, r.place)
	return reply{board: m}, err
}

func (b *Bot) showBoard(ctx context.Context, r *request) (reply, error) {
	m, err := b.referee.Match(ctx, r.action.Match)
	if err == nil && m.Seat(r.player.ID) == match.Nobody {
		err = match.ErrNotYourMatch
	}
	return reply{board: m, inPlace: true}, err
}

func (b *Bot) askResign(ctx context.Context, r *request) (reply, error) {
	m, err := b.referee.Match(ctx, r.action.Match)
	if err != nil {
		return reply{}, err
	}
	if err := m.CanResign(r.player.ID, r.action.Turn.Game); err != nil {
		return reply{}, err
	}
	return private(r.voice.AskResign(m)), nil
}

func (b *Bot) resign(ctx context.Context, r *request) (reply, error) {
	id, turn, err := b.target(ctx, r)
	if err != nil {
		return reply{}, err
	}
	m, err := b.referee.Resign(ctx, id, r.player.ID, turn.Game)
	if err != nil {
		return reply{}, err
	}
	return r.followBoard(m, present.Resigned)
}

func (b *Bot) hint(ctx context.Context, r *request) (reply, error) {
	id, _, err := b.target(ctx, r)
	if err != nil {
		return reply{}, err
	}
	hint, err := b.referee.Hint(ctx, id, r.player.ID)
	if err != nil {
		return reply{}, err
	}
	return r.again(r.voice.Hint(hint)), nil // the repair loop puts the hint's mark on the board
}
