// Package archive reads all that is stored, and changes none of it: for exports, and for the audit.
package archive

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/finished"
)

// An Archive is safe for concurrent use.
type Archive struct {
	store    *storage.Store
	auditors []func(*Audit) Auditor
}

// New returns the archive of a store, given each ability's part in the audit.
func New(store *storage.Store, auditors ...func(*Audit) Auditor) *Archive {
	return &Archive{store, auditors}
}

// Games yields a server's games that finished at or after a time, in a season or with 0 in any, oldest first.
// It holds few in memory at once, and their matches have no Ratings.
// A game that cannot be read yields an error that wraps referee.ErrUnreadable, and the others follow.
func (r *Archive) Games(ctx context.Context, guild string, season int, since time.Time) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for p, err := range finished.Games(ctx, r.store, guild, season, since.UnixMilli()) {
			var m *referee.Match
			if err == nil {
				if m, err = referee.Replay(p.Match); err != nil || p.Malformed != nil || p.Game > len(m.Games) {
					err = fmt.Errorf("match %s is %w", p.Match.ID, referee.ErrUnreadable)
				}
			}
			if !yield(Result{m, p.Game - 1, p.Season}, err) {
				return
			}
		}
	}
}

// A Result is a finished game.
type Result struct {
	Match  *referee.Match
	Game   int // its index in Match.Games
	Season int
}

// Matches yields every stored match, oldest first. A match that cannot be read
// yields an error that wraps referee.ErrUnreadable, and the others follow.
func (r *Archive) Matches(ctx context.Context) iter.Seq2[*referee.Match, error] {
	return func(yield func(*referee.Match, error) bool) {
		for record, err := range r.store.Matches(ctx) {
			var m *referee.Match
			if err == nil {
				m, err = referee.Replay(record)
			} else if !errors.Is(err, storage.ErrMalformed) {
				yield(nil, err)
				return
			}
			if err != nil {
				err = fmt.Errorf("match %s is %w: %w", record.ID, referee.ErrUnreadable, err)
			}
			if !yield(m, err) {
				return
			}
		}
	}
}
