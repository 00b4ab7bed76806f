package strategy_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

type player func(game.Position) game.Move

// firstWins plays p out and reports whether the player who starts wins.
func firstWins(p game.Position, first, second player) bool {
	if p.Over() {
		return p.Misere()
	}
	return !firstWins(must(p.Play(first(p))), second, first)
}

func bot(t *testing.T, engine *strategy.Engine, level strategy.Level) player {
	rng := seeded(uint64(level))
	return func(p game.Position) game.Move { return must(engine.Choose(t.Context(), p, level, rng)) }
}

// endgamer plays at random until 8 tokens are left, and perfectly from there.
func endgamer(t *testing.T, engine *strategy.Engine) player {
	rng := seeded(8)
	return func(p game.Position) game.Move {
		moves := slices.Collect(p.Moves())
		if a := must(engine.Analyze(t.Context(), p)); a.Win && p.Tokens() <= 8 {
			moves = a.WinningMoves
		}
		return moves[rng.IntN(len(moves))]
	}
}

func TestPerfectNeverLosesAWonPosition(t *testing.T) {
	engine, rng := strategy.New(), seeded(4)
	perfect := bot(t, engine, strategy.Perfect)
	for i := range 2000 {
		p := randomSum(rng, i%2 == 1)
		opponent := strategy.Easy + strategy.Level(rng.IntN(4))
		if (newSolver()).wins(p) && !firstWins(p, perfect, bot(t, engine, opponent)) {
			t.Fatalf("perfect lost %s to %s", p, opponent)
		}
	}
}

func TestLadder(t *testing.T) {
	const games = 2000
	engine := strategy.New()
	for _, deal := range []string{"nim", "mixed"} {
		setup := must(notation.ParseSetup(deal))
		for _, tt := range []struct {
			name        string
			player      player
			opponent    strategy.Level
			least, most float64 // per cent of games won
		}{
			{"medium", bot(t, engine, strategy.Medium), strategy.Easy, 60, 100},
			{"hard", bot(t, engine, strategy.Hard), strategy.Medium, 60, 100},
			{"perfect", bot(t, engine, strategy.Perfect), strategy.Hard, 60, 100},
			{"endgamer", endgamer(t, engine), strategy.Easy, 60, 100},
			{"endgamer", endgamer(t, engine), strategy.Medium, 15, 45},
			{"endgamer", endgamer(t, engine), strategy.Hard, 0, 15},
		} {
			opponent, rng, wins := bot(t, engine, tt.opponent), seeded(5), 0
			for i := range games {
				p := must(engine.Deal(t.Context(), setup, rng))
				if i%2 == 0 && firstWins(p, tt.player, opponent) || i%2 == 1 && !firstWins(p, opponent, tt.player) {
					wins++
				}
			}
			share := 100 * float64(wins) / games
			t.Logf("%-5s %-8s beats %-6s in %4.1f%%", deal, tt.name, tt.opponent, share)
			if share < tt.least || share > tt.most {
				t.Errorf("want %v%% to %v%%", tt.least, tt.most)
			}
		}
	}
}

func TestEveryLevelSetsTheBestTrap(t *testing.T) {
	engine, rng := strategy.New(), seeded(6)
	for i := range 2000 {
		p, search := randomSum(rng, i%2 == 1), newSolver()
		if p.Over() || search.wins(p) {
			continue
		}
		ease := func(m game.Move) float64 {
			next := must(p.Play(m))
			if next.Over() {
				return math.Inf(1)
			}
			return float64(len(search.winningMoves(next))) / float64(len(slices.Collect(next.Moves())))
		}
		level := strategy.Easy + strategy.Level(rng.IntN(4))
		chosen := must(engine.Choose(t.Context(), p, level, rng))
		for m := range p.Moves() {
			if ease(m) < ease(chosen) {
				t.Fatalf("%v: %v chose %v, but %v is harder to answer", p, level, chosen, m)
			}
		}
	}
}

func TestEasySeesTheLastMove(t *testing.T) {
	easy := bot(t, strategy.New(), strategy.Easy)
	for text, sound := range map[string][]string{
		"40":        {"A40"},
		"40 misere": {"A39"},
		"3 2":       {"A1", "A2", "B1"}, // emptying a board loses at once
	} {
		for range 50 {
			if got := easy(must(notation.Parse(text))); !slices.Contains(sound, heap.Format(got)) {
				t.Fatalf("%v: chose %v, want one of %v", text, got, sound)
			}
		}
	}
}

func TestChooseRefuses(t *testing.T) {
	choose := func(text string, level strategy.Level) error {
		_, err := strategy.New().Choose(t.Context(), must(notation.Parse(text)), level, seeded(7))
		return err
	}
	wantLimit(t, choose("1 take 2,3", strategy.Easy), strategy.LimitNoMove, "no legal move")
	wantLimit(t, choose("1000000000000000000", strategy.Easy), strategy.LimitTokens, "1000 tokens")
	if choose("3 4", 0) == nil {
		t.Error("chose a move at no level")
	}
}

func TestParseLevel(t *testing.T) {
	for text, want := range map[string]strategy.Level{
		"easy": strategy.Easy, "Medium": strategy.Medium, "hard": strategy.Hard, "PERFECT": strategy.Perfect,
		"": 0, "expert": 0, "Level(0)": 0,
	} {
		if got, err := strategy.ParseLevel(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("ParseLevel(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func BenchmarkChoose(b *testing.B) {
	lost, won := strings.Repeat("83 ", 12), strings.Repeat("83 ", 11)+"87 "
	for _, tt := range []struct{ name, position string }{
		{"nim/won", won},
		{"nim/lost", lost},
		{"subtraction/won", won + "take 1,3,4"},
		{"subtraction/lost", lost + "take 1,3,4"},
		{"many-takes/lost", lost + "take 2-200"},
	} {
		b.Run(tt.name, func(b *testing.B) {
			engine, rng, p := strategy.New(), seeded(9), must(notation.Parse(tt.position))
			for b.Loop() {
				must(engine.Choose(b.Context(), p, strategy.Medium, rng))
			}
		})
	}
}
