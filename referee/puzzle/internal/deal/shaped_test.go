package deal

import (
	"testing"

	"github.com/nimbot/nimbot/strategy"
)

func TestSeedsPastTheHeapsGiveShapesWonAndLost(t *testing.T) {
	engine := strategy.New()
	for level := 1; level <= Levels; level++ {
		outcomes := map[bool]bool{}
		for seed := range int64(20) {
			a, err := Make(t.Context(), engine, level, -HeapSeeds-1-seed)
			if err != nil || a.Position.Board(0).Rule.Game().Sized {
				t.Fatalf("level %d gives %s: %v", level, a.Position, err)
			}
			outcomes[a.Win] = true
		}
		if last, _ := Make(t.Context(), engine, level, -HeapSeeds); len(outcomes) != 2 || !last.Position.Board(0).Rule.Game().Sized {
			t.Errorf("level %d has the outcomes %v, and %s as its last heaps", level, outcomes, last.Position)
		}
	}
}
