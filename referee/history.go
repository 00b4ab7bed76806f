package referee

import (
	"context"
	"fmt"
	"iter"
)

// Matches yields every stored match, oldest first. A match that cannot be read
// yields an error that wraps ErrUnreadable, and the others follow.
func (r *Referee) Matches(ctx context.Context) iter.Seq2[*Match, error] {
	return func(yield func(*Match, error) bool) {
		for record, err := range r.store.Matches(ctx) {
			var m *Match
			if err == nil {
				if m, err = replay(record); err != nil {
					err = fmt.Errorf("match %s is %w: %w", record.ID, ErrUnreadable, err)
				}
			}
			if !yield(m, err) {
				return
			}
		}
	}
}
