package referee

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

func (d *draft) move(player, text string) error {
	move, err := d.Game().ReadMove(text)
	if err != nil {
		return err
	}
	if _, err := d.Game().Position.Play(move); err != nil { // an illegal move may have no notation
		return err
	}
	return d.do(match.Move, d.Seat(player), d.Game().Position.FormatMove(move))
}

// Move plays a move, as [match.Game.ReadMove] reads it, that was chosen on the given turn, and against the bot its reply.
func (r *Referee) Move(ctx context.Context, id, player string, turn match.Turn, move string) (*Match, error) {
	now := Now()
	if m, err := r.moveOnCache(ctx, id, player, turn, move, now); !errors.Is(err, storage.ErrConflict) {
		return m, err
	}
	return r.updateAt(ctx, id, now, func(d *draft) error {
		if err := d.CanMove(player, turn); err != nil {
			return err
		}
		if d.AgainstBot() { // its replies would solve positions for the player
			if err := r.Guard.CheckHelp(ctx, player); err != nil {
				return err
			}
		}
		return d.move(player, move)
	})
}

// CanMove returns why a player cannot move on a turn, or nil.
func (m *Match) CanMove(player string, turn match.Turn) error {
	seat, err := m.liveSeat(player)
	switch {
	case err != nil:
		return err
	case turn != m.Turn():
		return ErrStale
	case seat != m.Game().ToMove():
		return match.ErrNotYourTurn
	}
	return nil
}

// Resign gives up a game. Naming the game keeps a repeated request from losing the next one of a set.
func (r *Referee) Resign(ctx context.Context, id, player string, gameNumber int) (*Match, error) {
	return r.update(ctx, id, func(d *draft) error {
		if err := d.CanResign(player, gameNumber); err != nil {
			return err
		}
		return d.do(match.Resign, d.Seat(player), "")
	})
}

// CanResign returns why a player cannot resign a game, or nil.
func (m *Match) CanResign(player string, gameNumber int) error {
	_, err := m.liveSeat(player)
	if err == nil && gameNumber != len(m.Games) {
		return ErrStale
	}
	return err
}

// liveSeat returns the seat of a player in a live match.
func (m *Match) liveSeat(player string) (match.Seat, error) {
	seat := m.Seat(player)
	switch {
	case seat == match.Nobody:
		return seat, match.ErrNotYourMatch
	case m.Status == match.Pending:
		return seat, match.ErrNotStarted
	case m.Over():
		return seat, match.ErrOver
	}
	return seat, nil
}
