package strategy_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

const hardRule = "take 9,35,45,71,80" // its period is 81,901,311

func takesOf(rule game.Rule, size int64) (takes []int64) {
	for m := range (game.Board{Size: size, Rule: rule}).Moves() {
		takes = append(takes, heap.MoveOf(m).Take)
	}
	return slices.Compact(takes)
}

func plainMex(rule game.Rule, to int64) []int64 {
	takes := takesOf(rule, to)
	var values []int64
	for n := range to + 1 {
		seen := make([]bool, len(takes)+1)
		for _, take := range takes {
			if take <= n {
				seen[values[n-take]] = true
			}
		}
		values = append(values, int64(slices.Index(seen, false)))
	}
	return values
}

func TestValuesAgreeWithPlainMex(t *testing.T) {
	engine, rng := strategy.New(), seeded(2)
	var evens []int64 // the one kind of rule whose values reach 256
	for take := range int64(256) {
		evens = append(evens, 2*take+2)
	}
	rules := []game.Rule{must(heap.Subtract(evens...)), must(notation.ParseRule("take 1-100,1500,10000"))}
	for range 30 {
		rules = append(rules, randomRule(rng), must(heap.Subtract(1+rng.Int64N(20), 21+rng.Int64N(40), 61+rng.Int64N(2000))))
	}
	for _, rule := range slices.DeleteFunc(rules, func(r game.Rule) bool { return r == heap.NimRule }) {
		const to = 25_000
		want := plainMex(rule, to)
		if !slices.Equal(must(engine.Values(t.Context(), rule, to)), want) {
			t.Fatalf("%s: wrong values", rule)
		}
		for range 20 {
			b := game.Board{Size: rng.Int64N(to), Rule: rule}
			if got := must(engine.Value(t.Context(), b)); got != want[b.Size] {
				t.Fatalf("%d %s: value %d, want %d", b.Size, rule, got, want[b.Size])
			}
		}
	}
}

func TestPeriodIsProvedAndLeast(t *testing.T) {
	for _, tt := range []struct {
		rule   string
		within int64
		want   strategy.Period // zero for no proof
	}{
		{"nim", math.MaxInt64, strategy.Period{}},
		{"take 1,2", 0, strategy.Period{Length: 3}},
		{"take 1-999999999999", 10, strategy.Period{Length: 1e12}},
		{"take 6,7,8,9", 10_000, strategy.Period{Length: 15}}, // it starts with six zeros
		{"take 6,7,8,9", 6, strategy.Period{}},
		{"take 2,4,7", 8 + 3 + 7, strategy.Period{Preperiod: 8, Length: 3}},
		{"take 2,4,7", 8 + 3 + 6, strategy.Period{}},
		{"take 2,4,7", -1, strategy.Period{}},
		{"take 10000", 30_000, strategy.Period{Length: 20_000}},
		{"take 10000", 29_999, strategy.Period{}},
		{"take 1,8,31,38,39", 10_000, strategy.Period{}},
		{"take 1,8,31,38,39", math.MaxInt64, strategy.Period{Preperiod: 57, Length: 11_757}},
	} {
		engine, rule := strategy.New(), must(notation.ParseRule(tt.rule))
		for _, cache := range []string{"cold", "warm"} {
			got, proved, err := engine.Period(t.Context(), rule, tt.within)
			if err != nil || got != tt.want || proved != (tt.want.Length != 0) {
				t.Errorf("%s within %d, %s: got %v, %t, %v; want %v", rule, tt.within, cache, got, proved, err, tt.want)
			}
			must(engine.Value(t.Context(), game.Board{Size: game.MaxSize, Rule: rule}))
		}
	}
}

func wantLimit(t *testing.T, err error, limit strategy.Limit, words string) {
	t.Helper()
	got, ok := errors.AsType[*strategy.LimitError](err)
	if !ok || got.Limit != limit || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want limit %q saying %q", err, limit, words)
	}
}

func TestOutOfTimeNamesTheBoard(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	engine, p := strategy.New(), must(notation.Parse("3 nim; 1000000000000000000 "+hardRule))
	_, err := engine.Analyze(ctx, p)
	wantLimit(t, err, strategy.LimitTime, "board B ("+hardRule+") after 1024 values")
	if !errors.Is(err, context.Canceled) {
		t.Errorf("%v does not wrap the context's error", err)
	}
	hard := p.Board(1)
	_, err = engine.Value(ctx, hard)
	wantLimit(t, err, strategy.LimitTime, hardRule)
	_, err = engine.Values(ctx, hard.Rule, 1e6)
	wantLimit(t, err, strategy.LimitTime, hardRule)
	_, _, err = engine.Period(ctx, hard.Rule, 1e9)
	wantLimit(t, err, strategy.LimitTime, hardRule)
}

// A pausing context halts the first computation that consults it, until the
// context it wraps ends.
type pausing struct {
	context.Context
	paused chan struct{}
	once   sync.Once
}

func (p *pausing) Err() error {
	p.once.Do(func() { close(p.paused) })
	<-p.Done()
	return p.Context.Err()
}

func TestAHardQuestionDelaysNobody(t *testing.T) {
	engine, rule := strategy.New(), must(notation.ParseRule(hardRule))
	ctx, cancel := context.WithCancel(t.Context())
	slow := &pausing{Context: ctx, paused: make(chan struct{})}
	var wg sync.WaitGroup
	wg.Go(func() {
		_, err := engine.Value(slow, game.Board{Size: game.MaxSize, Rule: rule})
		wantLimit(t, err, strategy.LimitTime, hardRule)
	})
	<-slow.paused

	want := plainMex(rule, 20_000)
	var others sync.WaitGroup
	for _, size := range []int64{500, 5000, 12_000, 20_000} {
		others.Go(func() {
			if got := must(engine.Value(t.Context(), game.Board{Size: size, Rule: rule})); got != want[size] {
				t.Errorf("size %d: value %d, want %d", size, got, want[size])
			}
		})
	}
	others.Wait()
	cancel()
	wg.Wait()
}

func TestBadSizesAreRefused(t *testing.T) {
	engine := strategy.New()
	_, err := engine.Values(t.Context(), heap.NimRule, strategy.MaxValues+1)
	wantLimit(t, err, strategy.LimitValues, "10000000")
	if _, err := engine.Values(t.Context(), heap.NimRule, -1); err == nil {
		t.Error("Values accepted a negative size")
	}
	for _, size := range []int64{-1, game.MaxSize + 1} {
		if _, err := engine.Value(t.Context(), game.Board{Size: size, Rule: heap.NimRule}); err == nil {
			t.Errorf("Value accepted size %d", size)
		}
	}
}

func TestPlayable(t *testing.T) {
	playable := func(text string) error { return strategy.Playable(must(notation.Parse(text))) }
	if err := playable(strings.Repeat("1 ", 11) + "989"); err != nil {
		t.Errorf("a match at both limits: %v", err)
	}
	wantLimit(t, playable("1 1 take 2,5,7"), strategy.LimitNoMove, "no legal move")
	wantLimit(t, playable(strings.Repeat("1 ", 13)), strategy.LimitBoards, "12 boards")
	wantLimit(t, playable("999 2"), strategy.LimitTokens, "1000 tokens")
	wantLimit(t, playable(strings.Repeat("1000000000000000000 ", 12)), strategy.LimitTokens, "1000 tokens")
}

func BenchmarkProveLongPeriod(b *testing.B) {
	rule := must(notation.ParseRule(hardRule))
	for b.Loop() {
		if _, proved, err := strategy.New().Period(b.Context(), rule, math.MaxInt64); !proved {
			b.Fatal(err)
		}
	}
}
