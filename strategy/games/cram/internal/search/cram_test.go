package search

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy/internal/budget"
)

// plainValues takes the mex over all moves of a whole grid.
type plainValues map[string]int64

func (p plainValues) solve(columns int, marks string) (value int64, movesTo map[int64][]Move) {
	movesTo = map[int64][]Move{}
	for a := range len(marks) {
		for _, b := range slices.Compact([]int{a + 1, a + columns}) {
			if b >= len(marks) || marks[a] != Free || marks[b] != Free || b != a+columns && b%columns == 0 {
				continue
			}
			after := marks[:a] + "#" + marks[a+1:b] + "#" + marks[b+1:]
			if _, known := p[after]; !known {
				p[after], _ = p.solve(columns, after)
			}
			movesTo[p[after]] = append(movesTo[p[after]], Move{a, b})
		}
	}
	for movesTo[value] != nil {
		value++
	}
	return value, movesTo
}

func TestAgreesWithAPlainSearch(t *testing.T) {
	rng, memory := rand.New(rand.NewPCG(1, 2)), budget.New(semaphore.NewWeighted(1))
	grids := [][]string{
		{".........", ".########", ".########", "..#######", ".########", ".########", ".########", ".########"}, // sprawling
		{strings.Repeat(".", 20)},
		{"...", ".#.", "..."},
	}
	for range 100 {
		rows, columns := 1+rng.IntN(6), 1+rng.IntN(6)
		marks := []byte(strings.Repeat("#", rows*columns))
		for range 18 {
			square := rng.IntN(len(marks))
			marks[square] = Free
			if len(grids)%3 == 0 && strings.Count(string(marks), ".") < 14 { // often the same turned half round
				marks[len(marks)-1-square] = Free
			}
		}
		var grid []string
		for row := range slices.Chunk(marks, columns) {
			grid = append(grid, string(row))
		}
		grids = append(grids, grid)
	}
	for _, grid := range grids {
		columns, marks := len(grid[0]), strings.Join(grid, "")
		want, movesTo := plainValues{}.solve(columns, marks)
		s := New(memory, columns, marks)
		if got, err := s.Value(t.Context(), marks); err != nil || got != want {
			t.Fatalf("%s has value %d (error %v), want %d", grid, got, err, want)
		}
		for target := range int64(6) {
			if got, err := s.MovesTo(t.Context(), marks, target); err != nil || !slices.Equal(got, movesTo[target]) {
				t.Fatalf("%s goes to %d by %v (error %v), want %v", grid, target, got, err, movesTo[target])
			}
		}
	}
}

func TestAFullTableGrows(t *testing.T) {
	marks, memory := strings.Repeat(".", 28), budget.New(semaphore.NewWeighted(1))
	s := New(memory, 7, marks)
	memory.Keep(s.regions[0].name, &table{make([]entry, 2*maxProbes)})
	if got, err := s.Value(t.Context(), marks); err != nil || got != 3 {
		t.Errorf("4x7 has value %d (error %v), want 3", got, err)
	}
}
