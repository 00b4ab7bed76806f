package strategy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func ExampleNewGraph() {
	p, err := notation.Parse("2 2")
	if err != nil {
		panic(err)
	}
	g, err := strategy.NewGraph(p)
	if err != nil {
		panic(err)
	}
	fmt.Println(len(g.Nodes), "positions,", g.Moves(), "moves")
	for _, lost := range g.Kernel() {
		fmt.Println(lost)
	}
	// Output:
	// 9 positions, 18 moves
	// 0 0
	// 1 1
	// 2 2
}

func TestKernelIsTheLostPositions(t *testing.T) {
	engine, rng := strategy.New(), seeded(4)
	for i, graphs := 0, 0; graphs < 400; i++ {
		p := randomSum(rng, i%2 == 0)
		for _, build := range []func(game.Position) (strategy.Graph, error){strategy.NewGraph, strategy.NewFoldedGraph} {
			g, err := build(p)
			if err != nil {
				wantLimit(t, err, strategy.LimitPositions, "64 positions")
				continue
			}
			graphs++
			for _, node := range g.Nodes {
				a := must(engine.Analyze(t.Context(), node.Position))
				if node.Kernel == a.Win || !p.Misere() && node.Kernel != (a.Sum == 0) {
					t.Fatalf("%s, from %s: kernel %t, but win %t and value %d", node.Position, p, node.Kernel, a.Win, a.Sum)
				}
			}
		}
	}
}

func TestGraphFoldsOnlyWhenItMust(t *testing.T) {
	type shape struct {
		positions, moves int
		folded           bool
	}
	for text, want := range map[string]shape{
		"1 1 take 2,5,7":         {1, 0, false},
		"3 2 2":                  {36, 126, false},
		"63":                     {64, 2016, false},
		"1 1 1 1 1 1":            {64, 192, false},
		"8 8 take 1":             {45, 72, true},
		"8 take 2; 1 nim":        {10, 13, false},
		strings.Repeat("1 ", 26): {27, 26, true},
	} {
		g := must(strategy.NewGraph(must(notation.Parse(text))))
		if got := (shape{len(g.Nodes), g.Moves(), g.Folded}); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestLargeGraphsAreRefused(t *testing.T) {
	for _, text := range []string{"64", "10^18", "10^18 take 1", "8 nim; 8 take 1", strings.Repeat("10^18 ", 26)} {
		_, err := strategy.NewGraph(must(notation.Parse(text)))
		wantLimit(t, err, strategy.LimitPositions, "64 positions")
	}
}
