package strategy_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestLargeGrids(t *testing.T) {
	engine := strategy.New()
	for _, want := range []struct {
		position string
		value    int64
		moves    string
	}{
		{"chomp 8x10", 51, "A:f5 A:i4"},
		{"chomp 6x13", 11, "A:i5 A:l4"},
		{"chomp 1x30", 29, "A:b1"},
		{"chomp 2x30", 44, "A:ad2"},
		{"cram 4x5", 2, "A:a2-a3 A:b2-b3 A:c2-c3 A:d2-d3 A:e2-e3"},
		{"cram 5x5", 0, ""},
		{"cram 10x10", 0, ""},
	} {
		p := must(notation.Parse(want.position))
		var askers sync.WaitGroup
		for range 3 {
			askers.Go(func() {
				a := must(engine.Analyze(t.Context(), p))
				var moves []string
				for _, m := range a.WinningMoves {
					moves = append(moves, p.FormatMove(m))
				}
				if a.Sum != want.value || strings.Join(moves, " ") != want.moves {
					t.Errorf("%s has value %d and is won by %v, want %+v", p, a.Sum, moves, want)
				}
			})
		}
		askers.Wait()
	}
}

func TestGridsPastTheBoundsAreRefused(t *testing.T) {
	engine := strategy.New()
	for _, text := range []string{"cram 9x9", "chomp 30x30", "chomp 100x100", "3 nim; chomp 15x15"} {
		_, err := engine.Analyze(t.Context(), must(notation.Parse(text)))
		wantLimit(t, err, strategy.LimitBoardSearch, "too large to search")
	}
	for _, text := range []string{"cram 7x7", "chomp 13x13"} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		_, err := engine.Analyze(ctx, must(notation.Parse(text)))
		cancel()
		if wantLimit(t, err, strategy.LimitTime, "out of time on board A"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %v hides its cause", text, err)
		}
	}
	wantLimit(t, strategy.Playable(must(notation.Parse("cram 5x6; cram 3x7"))), strategy.LimitLargeBoards, "in a match")
}

func TestAMatchLimitNamesItsMeasure(t *testing.T) {
	for text, measure := range map[string]string{
		"chomp 9x2": "rows", "chomp 2x11": "columns", "cram 1x31": "squares", "wythoff 3 101": "pile", denseGraph(41): "nodes",
		"staircase 1 100": "coins", "staircase " + strings.Repeat("1 ", 13): "steps", "turtles " + strings.Repeat("H", 21): "coins",
	} {
		wantLimit(t, strategy.Playable(must(notation.Parse(text))), strategy.LimitMeasure, "in a match, the limit on the "+measure)
	}
}

func TestGridLadder(t *testing.T) {
	const games = 400
	engine := strategy.New()
	for _, deal := range []string{"chomp", "cram"} {
		var deals []game.Position
		rng, different := seeded(5), map[string]bool{}
		for range games {
			p := must(engine.Deal(t.Context(), must(notation.ParseSetup(deal)), rng))
			if g := p.Board(0).Grid(); g.Rows > 4 || g.Columns > 5 {
				t.Fatalf("%s does not fit the buttons", p)
			}
			deals, different[p.String()] = append(deals, p), true
		}
		if len(different) < 30 {
			t.Errorf("only %d different deals of %s", len(different), deal)
		}
		for _, tt := range []struct {
			name        string
			player      player
			opponent    strategy.Level
			least, most float64 // per cent of games won
		}{
			{"medium", bot(t, engine, strategy.Medium), strategy.Easy, 60, 100},
			{"hard", bot(t, engine, strategy.Hard), strategy.Medium, 60, 100},
			{"perfect", bot(t, engine, strategy.Perfect), strategy.Hard, 55, 100},
			{"endgamer", endgamer(t, engine), strategy.Easy, 50, 100},
			{"endgamer", endgamer(t, engine), strategy.Medium, 10, 45},
			{"endgamer", endgamer(t, engine), strategy.Hard, 0, 25},
		} {
			opponent, wins := bot(t, engine, tt.opponent), 0
			for i, p := range deals {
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

// BenchmarkColdGrids times the slowest boards that a match accepts, on a new engine: a move, and
// the judging of a whole game. A heap of Nim makes each position lost, so that every move is weighed as a trap.
func BenchmarkColdGrids(b *testing.B) {
	const (
		uneven    = "cram ......./......./......./......./..#####"
		blocks    = "cram #...../....../....../....../....../.#####"
		sprawling = "cram .........../......#####/......#####/......#####/.##########"
	)
	for _, tt := range []struct{ name, position string }{
		{"chomp", strings.Repeat("chomp 8x10; ", 10) + "chomp 8x9"},
		{"chomp-misere", "chomp 8x10 misere"},
		{"cram", "cram 5x6"},
		{"cram-uneven", uneven},
		{"cram-blocks", blocks},
		{"cram-sprawling", sprawling},
		{"cram-misere", "cram 3x6 misere"},
		{"cram-many", blocks + strings.Repeat("; cram 4x5", 4) + "; cram 2x10; cram ......./......./......#"},
		{"cram-trap", "cram #..../...../...../...../....."},
	} {
		p := must(notation.Parse(tt.position))
		if !p.Misere() {
			p = must(notation.Parse(fmt.Sprintf("%s; %d nim", p, must(strategy.New().Analyze(b.Context(), p)).Sum)))
		}
		b.Run(tt.name+"/move", func(b *testing.B) {
			for b.Loop() {
				must(strategy.New().Choose(b.Context(), p, strategy.Easy, seeded(1)))
			}
		})
		b.Run(tt.name+"/judge", func(b *testing.B) {
			for b.Loop() {
				engine, rng := strategy.New(), seeded(1)
				for p := p; !p.Over(); {
					must(engine.Wins(b.Context(), p))
					moves := slices.Collect(p.Moves())
					p = must(p.Play(moves[rng.IntN(len(moves))]))
				}
			}
		})
	}
}
