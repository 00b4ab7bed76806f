package referee

import (
	"context"
	"errors"
	"time"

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
	case m.Deciding():
		return match.ErrDeciding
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
	if err == nil && gameNumber != m.Turn().Game {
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

// A cachedMatch is a live match that was changed lately. It spares the next move reading and replaying the log.
// Each use is checked against the stored header, by a read or by the commit, so nothing needs to evict it.
type cachedMatch struct {
	header  storage.Header
	match   match.Match
	rulings [2]Ruling
}

// cache keeps a match as it was just committed, with the header of its change.
func (r *Referee) cache(m *Match, h storage.Header) {
	if m.Status != match.Live || m.Held {
		r.recent.Remove(h.ID)
		return
	}
	h.Version++
	r.recent.Add(h.ID, cachedMatch{h, m.Clone(), m.Rulings})
}

// cached returns a match as it is stored now, or nil if it must be replayed.
func (r *Referee) cached(ctx context.Context, id string) *Match {
	kept, ok := r.recent.Get(id)
	if !ok {
		return nil
	}
	h, err := r.store.Header(ctx, id)
	if err != nil || !sameMatch(kept.header, h) {
		return nil
	}
	m := withHeader(h, kept.match.Clone())
	m.Rulings = kept.rulings
	return m
}

// sameMatch reports whether two headers differ at most in what changes apart from the match.
func sameMatch(a, b storage.Header) bool {
	a.Shown, a.Board, a.Token, a.Notice = b.Shown, b.Board, b.Token, b.Notice
	return a == b
}

// moveOnCache plays a move on the cached match without reading the stored one first. The cache may be behind,
// so only a commit is believed: where the move seems late or wrong, it returns storage.ErrConflict.
func (r *Referee) moveOnCache(ctx context.Context, id, player string, turn match.Turn, move string, now time.Time) (*Match, error) {
	kept, ok := r.recent.Get(id)
	if !ok {
		return nil, storage.ErrConflict
	}
	d := newDraft(withHeader(kept.header, kept.match.Clone()), now)
	d.Rulings = kept.rulings
	if r.presence.Overdue(d.Place.inShard, d.Deadline, now) || d.CanMove(player, turn) != nil ||
		d.move(player, move) != nil || r.advance(ctx, d) != nil {
		return nil, storage.ErrConflict
	}
	if d.Game().Over() || len(d.Games) > len(d.before.Games) {
		// The end of a game takes a whole transaction. Starting over instead would give the bot a second draw of its reply.
		h, err := r.store.Header(ctx, id)
		if errors.Is(err, storage.ErrUnwritable) {
			return nil, err
		}
		if err != nil || !sameMatch(kept.header, h) || d.AgainstBot() && r.Guard.CheckHelp(ctx, player) != nil {
			return nil, storage.ErrConflict
		}
		d.Shown, d.Board, d.Token, d.Notice = h.Shown, h.Board, h.Token, h.Notice
		if err := r.save(ctx, d); err != nil {
			return nil, err
		}
		return d.Match, nil
	}
	c := d.change()
	plain := storage.Move{From: kept.header, To: c.Header, Events: c.Events, Tell: c.Tell, Settled: c.Settled}
	if d.AgainstBot() {
		plain.Unrated = player // in place of CheckHelp
	}
	h, err := r.store.CommitMove(ctx, plain)
	if errors.Is(err, storage.ErrUnwritable) {
		r.presence.Pause(d.Place.inShard)
	}
	if err != nil {
		return nil, err
	}
	d.Version, d.Shown, d.Board, d.Token, d.Notice = h.Version, h.Shown, h.Board, h.Token, h.Notice
	d.thinking = h.Thinking
	r.cache(d.Match, c.Header)
	return d.Match, nil
}
