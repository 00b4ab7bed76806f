package strategy_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func randomCode(rng *rand.Rand) game.Rule {
	for {
		if rule, err := heap.ParseOctal(fmt.Sprintf("%d.%03o", rng.IntN(4)/3*4, rng.IntN(0o1000))); err == nil {
			return rule
		}
	}
}

func anyRule(rng *rand.Rand) game.Rule {
	switch rng.IntN(4) {
	case 0:
		return randomRule(rng)
	case 1:
		return must(notation.ParseRule([]string{"take squares", "take primes", "take fibonacci", "grundy"}[rng.IntN(4)]))
	}
	return randomCode(rng)
}

func TestEveryRuleAgreesWithSearch(t *testing.T) {
	engine, rng := strategy.New(), seeded(5)
	for i := range 1500 {
		boards := make([]game.Board, 1+rng.IntN(3))
		for j := range boards {
			boards[j] = game.Board{Size: rng.Int64N([]int64{16, 9, 7}[len(boards)-1]), Rule: anyRule(rng)}
		}
		agreeWithSearch(t, engine, must(game.New(boards, i%2 == 1)))
	}
}

func TestInfiniteSetsAreTame(t *testing.T) {
	engine := strategy.New()
	for _, rules := range [][2]string{{"squares", "primes"}, {"primes", "fibonacci"}, {"fibonacci", "squares"}} {
		for size := range 30 {
			p := must(notation.Parse(fmt.Sprintf("%d take %s; %d take %s misere", size, rules[0], size*7%23, rules[1])))
			if agreeWithSearch(t, engine, p).Searched {
				t.Errorf("%s was searched", p)
			}
		}
	}
}

func TestWildGamesAreSearched(t *testing.T) {
	for _, text := range []string{"8 kayles misere", "8 8 octal 0.123 misere"} {
		if a := agreeWithSearch(t, strategy.New(), must(notation.Parse(text))); !a.Searched {
			t.Errorf("%s was not searched", text)
		}
	}
	// Its value is 1, so a tame game would be lost.
	if a := must(strategy.New().Analyze(t.Context(), must(notation.Parse("8 kayles misere")))); !a.Win || a.Sum != 1 {
		t.Errorf("got %+v", a)
	}
}

// The moves found through a period must be those that a look at every move finds.
func TestPeriodicSplitsAreComplete(t *testing.T) {
	engine, rng := strategy.New(), seeded(6)
	for range 150 {
		rule, size, other := randomCode(rng), 500+rng.Int64N(1500), rng.Int64N(12)
		values := must(engine.Values(t.Context(), rule, int(size)))
		p := must(game.New([]game.Board{{Size: size, Rule: rule}, {Size: other, Rule: heap.NimRule}}, false))
		var want []game.Move
		for m := range p.Moves() {
			if m.Board == 0 && values[heap.MoveOf(m).Leave]^values[size-heap.MoveOf(m).Take-heap.MoveOf(m).Leave] == other || m.Board == 1 && other-heap.MoveOf(m).Take == values[size] {
				want = append(want, m)
			}
		}
		a := must(engine.Analyze(t.Context(), p))
		if !slices.Equal(a.WinningMoves, want[:min(len(want), strategy.MaxWinningMoves)]) || a.More != (len(want) > strategy.MaxWinningMoves) {
			t.Fatalf("%s: got %v, want %v", p, a.WinningMoves, want)
		}
	}
}

func TestHugeSplits(t *testing.T) {
	engine := strategy.New()
	for text, want := range map[string]int{"1e18 kayles": 100, "1e18 1e18 dawson": 0, "1e18 kayles; 999 nim": 1} {
		a := must(engine.Analyze(t.Context(), must(notation.Parse(text))))
		if len(a.WinningMoves) != want || a.More != (want == 100) {
			t.Errorf("%s: %d winning moves, more %t", text, len(a.WinningMoves), a.More)
		}
		for _, m := range a.WinningMoves {
			if must(engine.Analyze(t.Context(), must(a.Position.Play(m)))).Win {
				t.Errorf("%v: %v does not win", text, m)
			}
		}
	}
	full := must(notation.Parse(strings.Repeat("0 ", 25) + "5 kayles"))
	if a := must(engine.Analyze(t.Context(), full)); fmt.Sprint(written(a)) != "[Z1/2]" {
		t.Errorf("26 boards: %v", a.WinningMoves)
	}
}

func limitOf(err error) strategy.Limit {
	if e, ok := errors.AsType[*strategy.LimitError](err); ok {
		return e.Limit
	}
	return ""
}

func TestHardQuestionsAreRefused(t *testing.T) {
	for text, want := range map[string]strategy.Limit{
		"1e18 officers":     strategy.LimitTime,
		"1e7 take primes":   strategy.LimitTime,
		"1e18 take squares": strategy.LimitMemory,
		"1e18 grundy":       strategy.LimitMemory,
		"1e9 kayles misere": strategy.LimitSearch,
		"900 kayles misere": strategy.LimitSearchTime,
	} {
		engine := strategy.New()
		must(engine.Analyze(t.Context(), must(notation.Parse("900 kayles")))) // so that only its search can run out of time
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if _, err := engine.Analyze(ctx, must(notation.Parse(text))); limitOf(err) != want {
			t.Errorf("%s: %v", text, err)
		}
		cancel()
	}
	for _, text := range []string{"nim", "take primes", "grundy"} {
		if _, err := strategy.New().Prove(t.Context(), must(notation.ParseRule(text))); limitOf(err) != strategy.LimitNoPeriod {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestSearchStopsAtItsBound(t *testing.T) {
	if _, err := strategy.New().Analyze(t.Context(), must(notation.Parse("200 kayles misere"))); limitOf(err) != strategy.LimitSearch {
		t.Errorf("got %v", err)
	}
}

func TestSharedWorkStaysExact(t *testing.T) {
	engine := strategy.New()
	var askers sync.WaitGroup
	for i := range 12 {
		p := must(notation.Parse(fmt.Sprintf([]string{"2%d kayles misere", "1%d000 officers", "1%d000 take squares"}[i%3], i/3+3)))
		askers.Go(func() {
			got, want := must(engine.Analyze(t.Context(), p)), must(strategy.New().Analyze(t.Context(), p))
			if got.Sum != want.Sum || !slices.Equal(got.WinningMoves, want.WinningMoves) {
				t.Errorf("%s: got %+v, want %+v", p, got, want)
			}
		})
	}
	askers.Wait()
}

func TestPlayableWithSplits(t *testing.T) {
	for text, want := range map[string]strategy.Limit{
		"40 kayles; 900 nim": "", "40 dawson misere": "", "27 grundy": "",
		"20 kayles; 21 dawson":          strategy.LimitSplitTokens,
		"28 grundy":                     strategy.LimitSplitBoards,
		"30 kayles; 900 nim misere":     strategy.LimitSearch,
		"99 99 99 octal 0.123 misere":   strategy.LimitSearch,
		"2 2 1 grundy; 1 take 2 misere": strategy.LimitNoMove,
	} {
		if err := strategy.Playable(must(notation.Parse(text))); limitOf(err) != want {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestPerfectWinsDealsUnderEveryRule(t *testing.T) {
	rng := seeded(7)
	setups := []string{"kayles", "dawson", "officers", "grundy", "take primes", "take squares", "octal 0.1", "octal 0.0000000000000004"}
	for range 8 {
		setups = append(setups, randomCode(rng).String())
	}
	for _, rule := range setups {
		for _, ending := range []string{"", " misere"} {
			engine := strategy.New()
			p, err := engine.Deal(t.Context(), must(notation.ParseSetup(rule+ending)), rng)
			if err != nil || strategy.Playable(p) != nil {
				t.Fatalf("%s%s: dealt %s, error %v", rule, ending, p, err)
			}
			start, turns := p, 0
			for ; !p.Over(); turns++ {
				level := []strategy.Level{strategy.Perfect, strategy.Medium}[turns%2]
				p = must(p.Play(must(engine.Choose(t.Context(), p, level, rng))))
			}
			if (turns%2 == 1) == p.Misere() {
				t.Errorf("Perfect lost %s", start)
			}
		}
	}
}

func TestGraphsWithSplits(t *testing.T) {
	g := must(strategy.NewGraph(must(notation.Parse("0 3 kayles"))))
	if got := fmt.Sprint(len(g.Nodes), g.Moves(), g.Kernel()); got != "5 7 [0 kayles 1 1 kayles]" {
		t.Errorf("got %s", got)
	}
	for text, want := range map[string]strategy.Limit{
		"1e18 kayles": strategy.LimitPositions, "1e18 grundy": strategy.LimitPositions,
		strings.Repeat("1 ", 25) + "3 grundy": strategy.LimitSplitBoards,
	} {
		if _, err := strategy.NewGraph(must(notation.Parse(text))); limitOf(err) != want {
			t.Errorf("%s: %v", text, err)
		}
	}
}

// The largest positions that a match allows, each from a cold cache.
func BenchmarkChooseBySearch(b *testing.B) {
	for _, text := range []string{
		"40 kayles", "20 20 dawson", "13 13 14 officers", "10 10 10 10 octal 0.77", "27 grundy",
		"2 kayles; 150 150 nim", "11 kayles; 375 nim", "60 61 62 octal 0.123",
	} {
		b.Run(text, func(b *testing.B) {
			p := must(notation.Parse(text + " misere"))
			for b.Loop() {
				must(strategy.New().Choose(b.Context(), p, strategy.Easy, seeded(1)))
			}
		})
	}
}
