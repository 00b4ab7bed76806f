package deal

import (
	"context"
	"testing"
	"time"

	"github.com/nimbot/nimbot/strategy"
)

func TestEveryLevelForYears(t *testing.T) {
	const first, weeks = 20_000, 520
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // ends the search of a recipe that cannot be met
	defer cancel()
	engine := strategy.New()
	for level := 1; level <= Levels; level++ {
		lost, seen := 0, make(map[string]bool)
		for week := range weeks {
			a, err := Make(ctx, engine, level, int64(first+week*Levels+level))
			if err != nil {
				t.Fatalf("level %d, week %d: %v", level, week, err)
			}
			moves := 0
			for range a.Position.Moves() {
				moves++
			}
			if a.More || 4*len(a.WinningMoves) > moves {
				t.Errorf("%v is too easy to guess", a.Position)
			}
			if !a.Win {
				lost++
			}
			seen[a.Position.String()] = true
		}
		if lost < weeks*15/100 || lost > weeks*25/100 || len(seen) < 25 {
			t.Errorf("level %d: %d of %d have no winning move, and %d differ", level, lost, weeks, len(seen))
		}
	}
}
