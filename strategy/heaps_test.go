package strategy_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func analyzeHeaps(t *testing.T, engine *strategy.Engine, text string) strategy.Analysis {
	t.Helper()
	p, err := notation.Parse(text)
	if err != nil {
		t.Fatal(text, err)
	}
	a, err := engine.Analyze(t.Context(), p)
	if err != nil {
		t.Fatal(text, err)
	}
	return a
}

// A Nim heap beside the board asks for the moves to each value in turn.
func TestHeapFormulasAgreeWithTheMex(t *testing.T) {
	rules := []string{"take half", "take divisors", "lasker", "octal 0.[1]", "octal 0.[30]"}
	rng := rand.New(rand.NewPCG(3, 4))
	for range 12 {
		rules = append(rules, fmt.Sprintf("octal %d.%o[%o]", 4*rng.IntN(2), rng.IntN(64), 1+rng.IntN(511)))
	}
	engine := strategy.New()
	for _, text := range rules {
		rule, err := notation.ParseRule(text)
		if err != nil {
			t.Fatal(text, err)
		}
		values := make([]int64, 41)
		for size := range int64(len(values)) {
			var takes []int64
			reaching := map[int64][]game.Move{}
			for take := range size + 1 {
				b := game.Board{Size: size, Rule: rule}
				if rule.Check(b, heap.Move{Take: take}.On(0)) == "" || rule.Check(b, heap.Move{Take: take, Leave: 1}.On(0)) == "" {
					takes = append(takes, take)
				}
			}
			if got := takesOf(rule, size); !slices.Equal(got, takes) {
				t.Fatalf("%d %s has the takes %v, want %v", size, rule, got, takes)
			}
			for m := range (game.Board{Size: size, Rule: rule}).Moves() {
				value := values[heap.MoveOf(m).Leave] ^ values[size-heap.MoveOf(m).Take-heap.MoveOf(m).Leave]
				reaching[value] = append(reaching[value], m)
			}
			for len(reaching[values[size]]) > 0 {
				values[size]++
			}
			for target := range size + 4 {
				a := analyzeHeaps(t, engine, fmt.Sprintf("%d %s; %d nim", size, rule, target))
				got := slices.DeleteFunc(a.WinningMoves, func(m game.Move) bool { return m.Board != 0 })
				if want := reaching[target]; a.Values[0] != values[size] || !slices.Equal(got, want[:min(len(want), strategy.MaxWinningMoves)]) {
					t.Fatalf("%s: value %d and moves %v, want %d and %v", a.Position, a.Values[0], got, values[size], want)
				}
			}
		}
	}
}

func TestHeapFormulasReachEighteenDigits(t *testing.T) {
	engine := strategy.New()
	for text, want := range map[string]struct {
		value int64
		moves int
	}{
		"1e18 take half":                                    {5e17, 1},
		"576460752303423487 take half":                      {0, 0},
		"1e18 take divisors":                                {18, 19},
		"999999866000004473 take divisors; 4 nim":           {0, 1}, // the product of two nine-digit primes
		"1e18 lasker":                                       {1e18 - 1, 1},
		"999999999999999999 lasker; 999999999999999999 nim": {1e18, strategy.MaxWinningMoves},
	} {
		a := analyzeHeaps(t, engine, text)
		if a.Values[0] != want.value || len(a.WinningMoves) < want.moves || a.Win != (want.moves > 0) {
			t.Errorf("%s: value %d and %d moves, want %v", text, a.Values[0], len(a.WinningMoves), want)
		}
		for _, m := range a.WinningMoves {
			if after, err := engine.AnalyzeAfter(t.Context(), a.Position, m); err != nil || after.Win {
				t.Errorf("%v: %v does not win (error %v)", text, m, err)
			}
		}
	}
}

func TestHeapsPastTheirLimitsAreRefused(t *testing.T) {
	for text, want := range map[string]strategy.Limit{
		"1e18 octal 0.1[37]": strategy.LimitMemory, "1e18 octal 0.[1]": strategy.LimitMemory,
		"1e18 lasker misere": strategy.LimitSearch, "1e18 take divisors misere": strategy.LimitSearch,
	} {
		p, err := notation.Parse(text)
		if err == nil {
			_, err = strategy.New().Analyze(t.Context(), p)
		}
		if e, ok := errors.AsType[*strategy.LimitError](err); !ok || e.Limit != want {
			t.Errorf("%s: error %v, want limit %q", text, err, want)
		}
	}
}
