package notation_test

import (
	"errors"
	"fmt"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func ExampleParse() {
	p, _ := notation.Parse("(17, 18, 19) TAKE 1 to 4, Misère")
	fmt.Println(p)
	// Output: 17 18 19 take 1-4 misere
}

func ExampleParse_refusal() {
	_, err := notation.Parse("21 taek 1-3")
	if refusal, ok := errors.AsType[*game.SyntaxError](err); ok {
		fmt.Println(refusal.Fault, refusal.Text, refusal.Suggestion)
	}
	// Output: unknown-word taek take
}

func Example_subtraction() {
	rule, _ := heap.Subtract(7, 3, 2, 1)
	fmt.Println(rule, heap.Of(rule).Spans(5), heap.Of(rule).Spans(9))
	// Output: take 1-3,7 1-3 1-3,7
}

func ExampleParseMove() {
	p, _ := notation.Parse("3 2 2")
	m, _ := notation.ParseMove(p, "3 from A")
	p, _ = p.Play(m)
	fmt.Print(p, ":")
	for m := range p.Moves() {
		fmt.Print(" ", p.FormatMove(m))
	}
	// Output: 0 2 2: B1 B2 C1 C2
}
