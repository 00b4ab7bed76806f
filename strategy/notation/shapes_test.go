package notation_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/fibnim"
	"github.com/nimbot/nimbot/strategy/games/graph"
	"github.com/nimbot/nimbot/strategy/games/staircase"
	"github.com/nimbot/nimbot/strategy/games/turtles"
	"github.com/nimbot/nimbot/strategy/games/wythoff"
	"github.com/nimbot/nimbot/strategy/notation"
)

func parsed(t *testing.T, text string) game.Position {
	t.Helper()
	p, err := notation.Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return p
}

func TestPilesRowsAndGraphsAsPeopleTypeThem(t *testing.T) {
	for want, texts := range map[string]string{
		"wythoff 3 5":            "wythoff (3,5) | Wythoff's game: 3 and 5 | 3 5 wythoff | Wythoff Nim 3, 5 | gra Wythoffa 3 i 5 | Wythoffova hra 3 a 5",
		"wythoff 61 100":         "wythoff(61,100)",
		"wythoff 3 5; 5 nim":     "wythoff 3 5 + 5 nim | 3 5 wythoff + nim 5",
		"fibnim 20":              "20 fibonacci nim | Fibonacci Nim (20) | nim Fibonacciego 20 | Fibonacciho nim, dvacet sirek | fibnim 20 max 19",
		"fibnim 17 max 6":        "17 fibnim max 6 | fibnim(17, max=6) | fibonacci nim 17 tokens, take at most 6 | fibnim max 6, 17",
		"fibnim 5 max 5 misere":  "misere fibnim 5 max 9",
		"staircase 0 2 1 4":      "Staircase Nim: 0, 2, 1, 4 | schody 0,2,1,4 | schodiště 0 2 1 4 | 0 2 1 4 staircase | nim schodkowy 0 2 1 4",
		"turtles THHTH":          "Turning Turtles: t h h t h | żółwie THHTH | želvy (T,H,H,T,H) | turtles tails heads heads tails heads",
		"turtles HT misere":      "turtles ht, last move loses",
		"graph a>b a>c b>c":      "graph a->b, a->c, b->c | graph a>b,c b>c | graf: a → b; a → c; b → c | digraph { a -> b\na -> c\nb -> c } | graph a>b a>c a>b and b>c at a",
		"graph Łódź>B B>c at B":  "Graf: Łódź → B; B → c od b | GRAPH Ło\u0301dź>B>c at B",
		"graph A>b; graph a>B":   "graph A>b + graph a>B",
		"graph a>b b>c b>d d>e":  "graph a>b>c,d,d>e",
		"graph a>b b>c at b":     "graph a>b>c, start at b | graph a>b>c,start at b | graf a>b>c od b",
		"graph 1>2 2>10 n1>2":    "graph 1>2,2>10,n1>2",
		"graph one>two i>w o>z":  "graph one->two, i->w, o->z.",
		"graph start>at at>last": "graph start>at>last",
		"graph a>misere misere":  "misere graph a>misere",
		"graph a>b; graph c>d":   "graph a>b + graph c>d",
		"graph graph>a; 3 nim":   "graph graph>a\n3 nim",
	} {
		for text := range strings.SplitSeq(want+" | "+texts, " | ") {
			if p, err := notation.Parse(text); err != nil || p.String() != want {
				t.Errorf("%q reads as %q (error %v), want %q", text, p, err, want)
			}
		}
	}
	for text, want := range map[string]string{"Wythoff's game": "wythoff", "fibonacci nim misere": "fibnim misere", "schody": "staircase", "turning turtles": "turtles", "graf": "graph"} {
		if setup, err := notation.ParseSetup(text); err != nil || setup.String() != want {
			t.Errorf("%q deals %q (error %v), want %q", text, setup, err, want)
		}
	}
}

func TestPilesRowsAndGraphsAreRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]game.SyntaxError{
		"wythoff 3 5 8":                          {Fault: wythoff.NotTwoPiles, Text: "3 5 8"},
		"wythoff 3 -5":                           {Fault: game.NegativeSize, Text: "-5"},
		"fibnim 17 6":                            {Fault: fibnim.NotOnePile},
		"fibnim max 6":                           {Fault: fibnim.NotOnePile},
		"staircase 1e18 1":                       {Fault: game.TooLarge, Text: "1000000000000000001", Limit: game.MaxSize},
		"staircase " + strings.Repeat("1 ", 201): {Fault: game.RowTooLong, Limit: 200},
		"turtles HXT":                            {Fault: turtles.NotCoins, Text: "hxt"},
		"turtles 0110":                           {Fault: turtles.NotCoins, Text: "0110"},
		"graph a-b":                              {Fault: graph.NotAGraph, Text: "a"},
		"graph A>b a>c":                          {Fault: graph.SameNode, Text: "A, a"},
		"chomp 4x5 banana":                       {Fault: game.UnknownWord, Text: "banana", Example: "chomp 4x5"},
		"3 4 5 chomp":                            {Fault: game.BoardMissing, Text: "chomp", Example: "chomp 4x5"},
		"graph a>b, i":                           {Fault: graph.NotAGraph, Text: "i"},
		"graph a>b a>b'":                         {Fault: graph.NotAGraph, Text: "'"},
		"graph a>b b>":                           {Fault: graph.NotAGraph, Text: "b"},
		"graph a>a":                              {Fault: graph.Cycle, Text: "a>a"},
		"graph a>b c>d d>e e>c":                  {Fault: graph.Cycle, Text: "c>d>e>c"},
		"graph a>łoś a>los":                      {Fault: graph.SameNode, Text: "łoś, los"},
		"graph a>b at c":                         {Fault: graph.NoSuchNode, Text: "c"},
		"graph a>abcdefghijklmnopq":              {Fault: graph.NameTooLong, Text: "abcdefghijklmnopq", Limit: 16},
	} {
		_, err := notation.ParseSetup(text)
		if e, ok := errors.AsType[*game.SyntaxError](err); !ok || *e != want {
			t.Errorf("%.40q: error %v, want %v", text, err, &want)
		}
	}
}

func TestMovesOnPilesRowsAndGraphs(t *testing.T) {
	for _, test := range []struct{ position, move, want string }{
		{"wythoff 3 5", "a (2, 2)", "wythoff 1 3"},
		{"wythoff 3 5", "A:1,2", string(wythoff.UnequalTakes)},
		{"wythoff 3 5", "A:4,0", string(wythoff.PileTooSmall)},
		{"wythoff 3 5", "A:0,0", string(game.NothingTaken)},
		{"wythoff 3 5", "A3", string(game.NotAMove)},
		{"fibnim 20", "take 3 from A", "fibnim 17 max 6"},
		{"fibnim 20", "A20", string(fibnim.OverTheMost)},
		{"staircase 0 2 1 4", "A:4,3", "staircase 0 2 4 1"},
		{"staircase 0 2", "A:3,1", string(staircase.NoSuchStep)},
		{"staircase 0 2", "A:1,1", string(staircase.TooFewCoins)},
		{"turtles THHTH", "A 2 and 5", "turtles TTHTT"},
		{"turtles THHTH", "A:4", string(turtles.NotAHead)},
		{"turtles THHTH", "A:6", string(turtles.NoSuchCoin)},
		{"turtles THHTH", "A:5,5", string(turtles.NotToTheLeft)},
		{"graph a>to a>n1", "A to N1", "graph a>to a>n1 at n1"},
		{"graph a>to a>n1", "A->to", "graph a>to a>n1 at to"},
		{"graph a>b b>c", "A:c", string(graph.NoArrow)},
		{"graph a>b b>c", "A:d", string(graph.NoSuchNode)},
	} {
		p := parsed(t, test.position)
		m, err := notation.ParseMove(p, test.move)
		if err == nil {
			p, err = p.Play(m)
		}
		got := p.String()
		if e, ok := errors.AsType[*game.SyntaxError](err); ok {
			got = string(e.Fault)
		} else if e, ok := errors.AsType[*game.MoveError](err); ok {
			got = string(e.Fault)
		}
		if got != test.want {
			t.Errorf("%q in %s gives %s, want %s", test.move, test.position, got, test.want)
		}
	}
}

func TestABoardShowsItsShape(t *testing.T) {
	rule := func(text string) game.Rule { return parsed(t, text).Board(0).Rule }
	shapes := []any{rule("wythoff 5 3"), rule("fibnim 9"), rule("staircase 0 200 0").(staircase.Steps).Coins(), rule("turtles THH").(turtles.Row).Coins()}
	if want := []any{wythoff.Piles{First: 5, Second: 3}, fibnim.Pile{Tokens: 9, Most: 8}, []int64{0, 200, 0}, []int64{0, 1, 1}}; !reflect.DeepEqual(shapes, want) {
		t.Errorf("the shapes are %#v, want %#v", shapes, want)
	}
	want := graph.Digraph{Nodes: []string{"x", "b", "a"}, Arrows: [][]int{{1, 2}, nil, {1}}, At: 2}
	if got := graph.Of(parsed(t, "graph x>b a>b x>a at a").Board(0)); !reflect.DeepEqual(got, want) {
		t.Errorf("the graph is %v, want %v", got, want)
	}
}
