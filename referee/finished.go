package referee

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/nimbot/nimbot/storage/finished"
)

// FinishedGames yields a server's games that finished at or after a time, in a season or with 0 in any, oldest first.
// It holds few in memory at once, and their matches have no Ratings.
// A game that cannot be read yields an error that wraps ErrUnreadable, and the others follow.
func (r *Referee) FinishedGames(ctx context.Context, guild string, season int, since time.Time) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for p, err := range finished.Games(ctx, r.store, guild, season, since.UnixMilli()) {
			var m *Match
			if err == nil {
				if m, err = replay(p.Match); err != nil || p.Malformed || p.Game > len(m.Games) {
					err = fmt.Errorf("match %s is %w", p.Match.ID, ErrUnreadable)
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
	Match  *Match
	Game   int // its index in Match.Games
	Season int
}
