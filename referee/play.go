package referee

import (
	"context"
	"errors"
	"slices"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy/game"
)

// Current returns one match of a player's, of those that [Referee.UnfinishedMatches] lists: theirs in this channel, else their
// latest in the server. In either case a live match comes before a challenge that they have made.
func (r *Referee) Current(ctx context.Context, player string, place Place) (*Match, error) {
	playing, err := r.store.Playing(ctx, player)
	if err != nil {
		return nil, err
	}
	challenges, err := r.store.Challenges(ctx, place.TableOwner(), player)
	if err != nil {
		return nil, err
	}
	found := append(slices.DeleteFunc(playing, func(h storage.Header) bool { return h.Guild != place.TableOwner() }), challenges...)
	if len(found) == 0 {
		return nil, ErrNoMatch
	}
	i := slices.IndexFunc(found, func(h storage.Header) bool { return h.Board.Channel == place.Channel })
	if i < 0 {
		i = slices.IndexFunc(found, func(h storage.Header) bool { return h.Channel == place.Channel })
	}
	return r.Match(ctx, found[max(i, 0)].ID)
}

// Move plays a move that was chosen on the given turn, and against the bot its reply.
func (r *Referee) Move(ctx context.Context, id, player string, turn match.Turn, move game.Move) (*Match, error) {
	return r.move(ctx, id, player, turn, func(*match.Game) (game.Move, error) { return move, nil })
}

// MoveWritten is [Referee.Move] for a move in notation, as [match.Game.ReadMove] reads it.
func (r *Referee) MoveWritten(ctx context.Context, id, player string, turn match.Turn, text string) (*Match, error) {
	return r.move(ctx, id, player, turn, func(g *match.Game) (game.Move, error) { return g.ReadMove(text) })
}

// A moveIn gives a player's move once the game is at hand, which its notation depends on.
type moveIn func(*match.Game) (game.Move, error)

func (d *draft) move(player string, in moveIn) error {
	move, err := in(d.Game())
	if err != nil {
		return err
	}
	if _, err := d.Game().Position.Play(move); err != nil { // an illegal move may have no notation
		return err
	}
	return d.do(match.Move, d.Seat(player), d.Game().Position.FormatMove(move))
}

func (r *Referee) move(ctx context.Context, id, player string, turn match.Turn, move moveIn) (*Match, error) {
	now := wallClock()
	if m, err := r.moveUnread(ctx, id, player, turn, move, now); !errors.Is(err, storage.ErrConflict) {
		return m, err
	}
	return r.updateAt(ctx, id, now, func(d *draft) error {
		if err := d.CanMove(player, turn); err != nil {
			return err
		}
		if d.AgainstBot() { // its replies would solve positions for the player
			if err := r.CheckHelp(ctx, player); err != nil {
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
