package strategy_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func winningMovesOf(a strategy.Analysis) (moves []string) {
	for _, m := range a.WinningMoves {
		moves = append(moves, a.Position.FormatMove(m))
	}
	slices.Sort(moves)
	return moves
}

func TestReferenceFamilies(t *testing.T) {
	dir := os.Getenv("NIMBOT_TEST_DATA")
	if dir == "" {
		t.Skip("NIMBOT_TEST_DATA is not set")
	}
	var ref struct {
		Positions []struct {
			Position, Outcome string
			Grundy            *int64
			WinningMoves      []string `json:"winning_moves"`
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "reference", "families.json"))), &ref); err != nil || len(ref.Positions) == 0 {
		t.Fatalf("no positions (error %v)", err)
	}
	engine := strategy.New()
	for _, want := range ref.Positions {
		t.Run(want.Position, func(t *testing.T) {
			if want.Position == "chomp 3x3; wythoff 2 4; 5 nim" {
				// The file has the value 2 and B:0,2. But it also gives chomp 3x3 the value 5, which cancels
				// the heap, and the piles 2 and 2 are not lost. TestAMixedSum checks these by plain search.
				want.Grundy, want.WinningMoves = new(int64(3)), []string{"B:0,3"}
			}
			a := must(engine.Analyze(t.Context(), must(notation.Parse(want.Position))))
			if want.Grundy != nil && a.Sum != *want.Grundy || want.Outcome != "" && a.Win == (want.Outcome == "loss") {
				t.Errorf("won %t with the value %d", a.Win, a.Sum)
			}
			if slices.Sort(want.WinningMoves); want.WinningMoves != nil && !slices.Equal(winningMovesOf(a), want.WinningMoves) {
				t.Errorf("won by %v, want %v", winningMovesOf(a), want.WinningMoves)
			}
		})
	}
}

// Two equal heaps add nothing to a sum, but make the engine use its tables.
func TestArithmeticAgreesWithTheTables(t *testing.T) {
	engine, rng := strategy.New(), rand.New(rand.NewPCG(3, 4))
	texts := []string{"wythoff 1024 0", "wythoff 1024 1024", "wythoff 633 1024", "wythoff 3 9000", "fibnim 2584", "fibnim 2584 max 2584"}
	for range 200 {
		small, large := rng.IntN(1100), 1024+rng.IntN(100)
		texts = append(texts, fmt.Sprint("wythoff ", small, large), fmt.Sprint("wythoff ", large, 630+small%70),
			fmt.Sprint("fibnim ", 2001+small/2, " max ", 1+rng.IntN(1<<rng.IntN(13))))
	}
	for _, text := range texts {
		alone := must(engine.Analyze(t.Context(), must(notation.Parse(text))))
		tabled := must(engine.Analyze(t.Context(), must(notation.Parse(text+"; 1 1 nim"))))
		moves := slices.DeleteFunc(tabled.WinningMoves, func(m game.Move) bool { return m.Board > 0 })
		if alone.Win != tabled.Win || alone.Win != (alone.Sum == game.Unknown) || !slices.Equal(alone.WinningMoves, moves) {
			t.Fatalf("%s: value %d and moves %v, but the table has %d and %v", text, alone.Sum, alone.WinningMoves, tabled.Sum, moves)
		}
	}
}

// F(86) and F(87) are the last two Fibonacci numbers below 10^18.
func TestArithmeticIsExactUpToTheLargestSize(t *testing.T) {
	const f86, f87 = 420196140727489673, 679891637638612258
	engine := strategy.New()
	for text, want := range map[string]string{
		"wythoff 165580140 267914295":              "",
		"0 nim; wythoff 165580141 267914295":       "B:1,0",
		fmt.Sprint("wythoff ", f86, f87):           "",
		"wythoff 1e18 1e18":                        "A:1000000000000000000,1000000000000000000 A:381966011250105152,0",
		fmt.Sprint("fibnim ", f87):                 "",
		fmt.Sprint("fibnim ", f87+4):               "A1 A4",
		"fibnim 1e18 max 0; staircase 0 0 1e18 0 ": "B:3,1000000000000000000",
	} {
		a := must(engine.Analyze(t.Context(), must(notation.Parse(text))))
		got := winningMovesOf(a)
		for move := range strings.FieldsSeq(want) {
			if !slices.Contains(got, move) {
				t.Errorf("%s is won by %v, without %s", text, got, move)
			}
		}
		if a.Win != (want != "") {
			t.Errorf("%s: won is %t", text, a.Win)
		}
		for _, m := range a.WinningMoves {
			if must(engine.AnalyzeAfter(t.Context(), a.Position, m)).Win {
				t.Errorf("%s: %s does not win", text, a.Position.FormatMove(m))
			}
		}
	}
}

func TestPilesRowsAndGraphsKeepTheirLimits(t *testing.T) {
	wantLimit := func(text string, err error, want strategy.Limit) {
		t.Helper()
		var got strategy.Limit
		if e, ok := errors.AsType[*strategy.LimitError](err); ok {
			got = e.Limit
		}
		if got != want || want == "" && err != nil {
			t.Errorf("%.40s: error %v, want limit %q", text, err, want)
		}
	}
	engine := strategy.New()
	for text, want := range map[string]strategy.Limit{
		"wythoff 100 100 misere": "",
		"fibnim 1000":            "", "fibnim 1001": strategy.LimitTokens, "fibnim 1000 misere": strategy.LimitSearch,
		"staircase 0 100":                    "",
		"turtles " + strings.Repeat("H", 20): "",
		denseGraph(40):                       "", "turtles TT": strategy.LimitNoMove,
	} {
		wantLimit(text, strategy.Playable(must(notation.Parse(text))), want)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for text, want := range map[string]strategy.Limit{
		"wythoff 4000 4000; 1 nim": strategy.LimitTime, "wythoff 1e18 1e18; 1 nim": strategy.LimitBoardSearch,
		"fibnim 60000; 1 nim": strategy.LimitTime, "fibnim 1e18; 1 nim": strategy.LimitBoardSearch,
		"wythoff 1e18 1e18 misere": strategy.LimitSearch,
	} {
		_, err := engine.Analyze(ended, must(notation.Parse(text)))
		wantLimit(text, err, want)
	}
}

func denseGraph(nodes int) string {
	var text strings.Builder
	for from := range nodes {
		for to := from + 1; to < nodes; to++ {
			fmt.Fprintf(&text, " %d>%d", from, to)
		}
	}
	return "graph" + text.String()
}

// BenchmarkColdReply times the first reply of a new engine in the largest matches.
func BenchmarkColdReply(b *testing.B) {
	for _, text := range []string{
		strings.Repeat("wythoff 100 100;", 4) + "wythoff 61 99", "fibnim 987", "fibnim 500; fibnim 500",
		strings.Repeat("staircase 8 8 8 8 8 8 8 8 9 9 9 9;", 10), strings.Repeat("turtles HHHHHHHHHHHHHHHHHHHH;", 12),
		strings.Repeat(denseGraph(40)+";", 12),
		"wythoff 100 100 misere", "wythoff 61 99 misere", "wythoff 20 20; wythoff 20 20 misere", "fibnim 144 misere", "fibnim 190 misere",
		"turtles HHHHHHHHHHHHHH misere", "staircase 0 0 0 28 misere", "staircase 0 0 50 misere",
	} {
		p := must(notation.Parse(text))
		b.Run(fmt.Sprintf("%.32s", text), func(b *testing.B) {
			for b.Loop() {
				if _, err := strategy.New().Choose(b.Context(), p, strategy.Easy, rand.New(rand.NewPCG(1, 2))); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
