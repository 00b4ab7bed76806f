package strategy_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

// must unwraps a result that the test's own input guarantees.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// A solver searches the game tree of one ending and knows no theory.
type solver struct {
	rules map[game.Rule]rune
	won   map[string]bool
}

func newSolver() solver { return solver{map[game.Rule]rune{}, map[string]bool{}} }

// key names the boards of p that have tokens, in any order.
func (s solver) key(p game.Position) string {
	var key []rune
	for i := range p.Len() {
		if b := p.Board(i); b.Size > 0 {
			if s.rules[b.Rule] == 0 {
				s.rules[b.Rule] = rune(len(s.rules) + 1)
			}
			key = append(key, s.rules[b.Rule]<<10|rune(b.Size))
		}
	}
	slices.Sort(key)
	return string(key)
}

func (s solver) wins(p game.Position) bool {
	key := s.key(p)
	won, known := s.won[key]
	if known {
		return won
	}
	won = p.Misere() && p.Over()
	for m := range p.Moves() {
		if won = !s.wins(must(p.Play(m))); won {
			break
		}
	}
	s.won[key] = won
	return won
}

func (s solver) winningMoves(p game.Position) []game.Move {
	return slices.DeleteFunc(slices.Collect(p.Moves()), func(m game.Move) bool { return s.wins(must(p.Play(m))) })
}

func randomRule(rng *rand.Rand) game.Rule {
	switch rng.IntN(5) {
	case 0:
		return heap.NimRule
	case 1:
		return must(notation.ParseRule(fmt.Sprintf("take 1-%d", 2+rng.IntN(5))))
	}
	var takes []int64
	for _, n := range rng.Perm(9)[:1+rng.IntN(4)] {
		takes = append(takes, int64(n+1))
	}
	return must(heap.Subtract(takes...))
}

// randomSum has up to four boards, small enough to search.
func randomSum(rng *rand.Rand, misere bool) game.Position {
	boards := make([]game.Board, 1+rng.IntN(4))
	largest := []int64{60, 25, 12, 7}[len(boards)-1]
	for i := range boards {
		boards[i] = game.Board{Size: rng.Int64N(largest + 1), Rule: randomRule(rng)}
	}
	return must(game.New(boards, misere))
}

func TestAnalyzeAgreesWithSearch(t *testing.T) {
	engine, rng := strategy.New(), seeded(1)
	for i := range 2000 {
		agreeWithSearch(t, engine, randomSum(rng, i%2 == 1))
	}
}

func agreeWithSearch(t *testing.T, engine *strategy.Engine, p game.Position) strategy.Analysis {
	t.Helper()
	got, search := must(engine.Analyze(t.Context(), p)), newSolver()
	if want := search.winningMoves(p); got.Win != search.wins(p) || !slices.Equal(got.WinningMoves, want) {
		t.Fatalf("%s: win %t by %v, but search says %t by %v", p, got.Win, got.WinningMoves, search.wins(p), want)
	}
	return got
}

func TestKnownPositions(t *testing.T) {
	for _, tt := range []struct {
		position string
		win      bool
		values   []int64
		sum      int64
		moves    string
	}{
		{"16 17 18 take 1-4", false, []int64{1, 2, 3}, 0, ""},
		{"17 18 19 take 1-4", true, []int64{2, 3, 4}, 5, "C3"},
		{"2 2", false, []int64{2, 2}, 0, ""},
		{"3 2 2", true, []int64{3, 2, 2}, 3, "A3 B1 C1"},
		{"21 take 1-3", true, []int64{1}, 1, "A1"},
		{"21 take 1-3 misere", false, []int64{1}, 1, ""},
		{"4 1 take 1-3", true, []int64{0, 1}, 1, "A3 B1"}, // A3 raises A's value
		{"1 1 take 2,5,7", false, []int64{0, 0}, 0, ""},
		{"1 1 take 2,5,7 misere", true, []int64{0, 0}, 0, ""},
		{"4 take 2,3", true, []int64{2}, 2, "A3"}, // taking the value, 2, loses
		{"1000000000000000000 1", true, []int64{1e18, 1}, 1e18 + 1, "A999999999999999999"},
		{"1000000000000000000 misere", true, []int64{1e18}, 1e18, "A999999999999999999"},
		{"1000000000000000000 take 1-999999999999999998", true, []int64{1}, 1, "A1"},
		{"1000000000000000000 take 1-1000000000000000000", true, []int64{1e18}, 1e18, "A1000000000000000000"},
		{"1000000000000000000 take 1,3,4", true, []int64{1}, 1, "A1"},
	} {
		t.Run(tt.position, func(t *testing.T) {
			a := must(strategy.New().Analyze(t.Context(), must(notation.Parse(tt.position))))
			moves := strings.Trim(fmt.Sprint(written(a)), "[]")
			if a.Win != tt.win || !slices.Equal(a.Values, tt.values) || a.Sum != tt.sum || moves != tt.moves || a.More {
				t.Errorf("got %+v, want %+v", a, tt)
			}
		})
	}
}

func TestTakeOneToFourLeavesMultiplesOfFive(t *testing.T) {
	engine := strategy.New()
	for n := range int64(100) {
		a := must(engine.Analyze(t.Context(), must(notation.Parse(fmt.Sprintf("%d take 1-4", n)))))
		var want []game.Move
		if n%5 != 0 {
			want = []game.Move{heap.Move{Take: n % 5}.On(0)}
		}
		if a.Sum != n%5 || !slices.Equal(a.WinningMoves, want) {
			t.Errorf("size %d: value %d and moves %v, want %d and %v", n, a.Sum, a.WinningMoves, n%5, want)
		}
	}
}

func TestKernelOfTwoTwo(t *testing.T) {
	engine, start := strategy.New(), must(notation.Parse("2 2"))
	if moves := slices.Collect(start.Moves()); len(moves) != 4 {
		t.Errorf("moves from the start: %v, want 4", moves)
	}
	seen := map[string]bool{}
	var kernel []string
	for queue := []game.Position{start}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if seen[p.String()] {
			continue
		}
		seen[p.String()] = true
		if !must(engine.Analyze(t.Context(), p)).Win {
			kernel = append(kernel, fmt.Sprint(p.Board(0).Size, p.Board(1).Size))
		}
		for m := range p.Moves() {
			queue = append(queue, must(p.Play(m)))
		}
	}
	slices.Sort(kernel)
	if len(seen) != 9 || !slices.Equal(kernel, []string{"0 0", "1 1", "2 2"}) {
		t.Errorf("%d positions with kernel %q", len(seen), kernel)
	}
}

func TestWinningMovesAreCutAtOneHundred(t *testing.T) {
	// With odd takes alone and an odd total, every move wins.
	const rule = " take 1,3,5,7,9"
	for last, more := range map[string]bool{"11": false, "2 11": true} {
		p := must(notation.Parse(strings.Repeat("10 ", 19) + last + rule))
		a := must(strategy.New().Analyze(t.Context(), p))
		if want := slices.Collect(p.Moves())[:100]; !slices.Equal(a.WinningMoves, want) || a.More != more {
			t.Errorf("%s: %d moves, more %t", p, len(a.WinningMoves), a.More)
		}
	}
}

func BenchmarkAnalyze(b *testing.B) {
	for _, text := range []string{"17 18 19 take 1-4", "1000000000000000000 take 1,8,31,38,39"} {
		b.Run(text, func(b *testing.B) {
			engine, p := strategy.New(), must(notation.Parse(text))
			for b.Loop() {
				must(engine.Analyze(b.Context(), p))
			}
		})
	}
}
