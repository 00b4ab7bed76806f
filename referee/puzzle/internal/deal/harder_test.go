package deal

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/chomp"
	"github.com/nimbot/nimbot/strategy/games/cram"
	"github.com/nimbot/nimbot/strategy/games/fibnim"
	"github.com/nimbot/nimbot/strategy/games/graph"
	"github.com/nimbot/nimbot/strategy/games/staircase"
	"github.com/nimbot/nimbot/strategy/games/turtles"
	"github.com/nimbot/nimbot/strategy/games/wythoff"
)

// luck is the chance that an answer picked at random is right.
func luck(a strategy.Analysis) float64 {
	return float64(max(1, len(a.WinningMoves))) / float64(1+len(slices.Collect(a.Position.Moves())))
}

// reach collects the positions that play can lead to.
func reach(t *testing.T, p game.Position, seen map[string]bool) int {
	if !seen[p.String()] {
		seen[p.String()] = true
		for move := range p.Moves() {
			reach(t, must(p.Play(move))(t), seen)
		}
	}
	return len(seen)
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestEachRoundIsHarderOverAYear(t *testing.T) {
	const first, weeks, onPaper = 20_801, 52, 60
	engine := strategy.New()
	var lucks [Levels][Rounds + 1]float64
	var lost [Rounds + 1]int
	days, positions, boards := map[string]int{}, map[string]bool{}, map[game.Board]bool{}
	for day := range weeks * Levels {
		level := day%Levels + 1
		lucks[level-1][1] += luck(must(Make(t.Context(), engine, level, int64(first+day)))(t)) / weeks
		for round, want := range map[int]struct {
			games int
			luck  float64
		}{2: {2, 1. / 25}, 3: {4, 1. / 31}} {
			a := must(Harder(t.Context(), engine, int64(first+day), round))(t)
			kinds := map[string]bool{}
			for _, b := range a.Position.Boards() {
				kinds[b.Rule.String()], boards[b] = true, true
				days[fmt.Sprint(round, b.Rule.Game().Name)]++
			}
			if len(kinds) != want.games || luck(a) > want.luck || a.Searched {
				t.Errorf("round %d is too easy: %s", round, a.Position)
			}
			if !a.Win {
				lost[round]++
			}
			lucks[level-1][round] += luck(a) / weeks
			positions[a.Position.String()] = true
		}
	}
	for level, l := range lucks {
		if t.Logf("level %d: a guess is right with %.3f", level+1, l[1:]); l[1] <= l[2] || l[2] <= l[3] {
			t.Errorf("on level %d guessing does not get harder", level+1)
		}
	}
	for round := 2; round <= Rounds; round++ {
		for _, kind := range []*game.Definition{&chomp.Game, &cram.Game, &wythoff.Game, &fibnim.Game, &staircase.Game, &turtles.Game, &graph.Game} {
			if n := days[fmt.Sprint(round, kind.Name)]; n < 12 {
				t.Errorf("round %d has %s on %d days of a year", round, kind.Name, n)
			}
		}
		if share := 100 * lost[round] / (weeks * Levels); share < 14 || share > 26 {
			t.Errorf("round %d has no winning move on %d%% of days", round, share)
		}
	}
	if len(positions) < 2*weeks*Levels*9/10 {
		t.Errorf("only %d positions differ", len(positions))
	}
	for b := range boards {
		if b.Rule.Game().Sized || b.Rule.Game() == &staircase.Game { // a row of values, or a formula
			continue
		}
		if n := reach(t, must(game.New([]game.Board{b}, false))(t), map[string]bool{}); n > onPaper {
			t.Errorf("%v has %d positions to work out", b, n)
		}
	}
}

// Processes of different builds may share a day, and must ask the same.
func TestADaysRoundsNeverChange(t *testing.T) {
	for round, want := range map[int]string{
		2: "cram ...#/.#..; 5 15 nim",
		3: "cram 2x4; graph a>b a>c a>d a>e b>c b>e b>f c>d c>f d>e d>f e>f; 19 take half; 12 nim",
	} {
		if got := must(Harder(t.Context(), strategy.New(), 20_800, round))(t).Position.String(); got != want {
			t.Errorf("round %d is %q, want %q", round, got, want)
		}
	}
}

func BenchmarkHarder(b *testing.B) {
	for day := int64(0); b.Loop(); day++ {
		if _, err := Harder(b.Context(), strategy.New(), day, 2+int(day%2)); err != nil {
			b.Fatal(err)
		}
	}
}
