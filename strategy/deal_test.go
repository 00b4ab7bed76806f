package strategy_test

import (
	"slices"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

// deals returns n deals, having checked that the first player can win each.
func deals(t *testing.T, setup string, n int) []strategy.Analysis {
	t.Helper()
	engine, rng, s := strategy.New(), seeded(3), must(notation.ParseSetup(setup))
	all := make([]strategy.Analysis, n)
	for i := range all {
		p, err := engine.Deal(t.Context(), s, rng)
		if err != nil {
			t.Fatalf("%s: %v", setup, err)
		}
		all[i] = must(engine.Analyze(t.Context(), p))
		if err := strategy.Playable(p); err != nil || !all[i].Win || p.Misere() != s.Misere() {
			t.Fatalf("%s dealt %s: win %t, %v", setup, p, all[i].Win, err)
		}
	}
	return all
}

func TestDealsAreSmallVariedAndHard(t *testing.T) {
	for rule, oneIn := range map[string]int{
		"nim": 4, "take 1-4": 4, "take 1,2": 4, "take 1,3,4": 4, "take 2,3": 4, "mixed": 4,
		"take 1-3": 3, // every board that offers all three takes has a winning one
	} {
		for _, setup := range []string{rule, rule + " misere"} {
			distinct := map[string]bool{}
			for _, a := range deals(t, setup, 100) {
				p := a.Position
				distinct[p.String()] = true
				if oneIn*len(a.WinningMoves) > len(slices.Collect(p.Moves())) || p.Len() < 3 || p.Len() > 4 || p.Tokens() > 80 {
					t.Fatalf("%s dealt %s, won by %v", setup, p, a.WinningMoves)
				}
			}
			if len(distinct) < 30 {
				t.Errorf("%s: only %d different deals", setup, len(distinct))
			}
		}
	}
}

func TestNoDealIsWonInOneMove(t *testing.T) {
	for _, deal := range games.Deals() {
		for _, a := range deals(t, deal, 100) {
			if slices.ContainsFunc(a.WinningMoves, func(m game.Move) bool { return must(a.Position.Play(m)).Over() }) {
				t.Fatalf("%s dealt %s", deal, a.Position)
			}
		}
	}
}

func TestMixedDeals(t *testing.T) {
	for _, a := range deals(t, "mixed", 500) {
		rules := map[game.Rule]bool{}
		for _, b := range a.Position.Boards() {
			rules[b.Rule] = true
			takes := takesOf(b.Rule, 100)
			all := func(divisor, rest int64) bool {
				return !slices.ContainsFunc(takes, func(take int64) bool { return take%divisor != rest })
			}
			if b.Size < 7 || b.Size > 16 || len(takes) < 2 || len(takes) > 3 || slices.Max(takes) > 6 ||
				all(2, 1) || all(2, 0) || all(3, 0) {
				t.Fatalf("dealt %s", a.Position)
			}
		}
		if len(rules) != 3 || a.Position.Len() != 3 {
			t.Fatalf("dealt %s", a.Position)
		}
	}
}

func TestAwkwardRulesAreDealtOrRefused(t *testing.T) {
	for _, rule := range []string{
		"take 1", "take 2", "take 1,3", "take 1,100", "take 1,10000", "take 1-1000000000000",
		"take 120", "take 164", "take 250", "take 334", "take 499,501", "take 500",
	} {
		deals(t, rule, 3)
		deals(t, rule+" misere", 3)
	}
	deals(t, "take 1000", 3)
	for _, setup := range []string{"take 1001", "take 501 misere"} {
		_, err := strategy.New().Deal(t.Context(), must(notation.ParseSetup(setup)), seeded(3))
		wantLimit(t, err, strategy.LimitTokens, "1000 tokens")
	}
}

func TestAGivenPositionIsNotDealt(t *testing.T) {
	lost := must(notation.Parse("2 2"))
	if got := must(strategy.New().Deal(t.Context(), notation.Given(lost), seeded(3))); got.String() != lost.String() {
		t.Errorf("got %s, want %s", got, lost)
	}
}
