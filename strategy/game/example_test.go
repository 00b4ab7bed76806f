package game_test

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

func ExampleParse() {
	p, _ := game.Parse("(17, 18, 19) TAKE 1 to 4, Misère")
	fmt.Println(p)
	// Output: 17 18 19 take 1-4 misere
}

func ExampleSyntaxError() {
	_, err := game.Parse("21 taek 1-3")
	if refusal, ok := errors.AsType[*game.SyntaxError](err); ok {
		fmt.Println(refusal.Problem, refusal.Text, refusal.Suggestion)
	}
	// Output: unknown-word taek take
}

func ExampleSubtract() {
	rule, _ := game.Subtract(7, 3, 2, 1)
	fmt.Println(rule, slices.Collect(rule.Takes(5)), rule.Spans(9))
	// Output: take 1-3,7 [1 2 3] 1-3,7
}

func ExamplePosition_Play() {
	p, _ := game.Parse("3 2 2")
	m, _ := game.ParseMove("3 from A")
	p, _ = p.Play(m)
	fmt.Println(p, slices.Collect(p.Moves()))
	// Output: 0 2 2 [B1 B2 C1 C2]
}
