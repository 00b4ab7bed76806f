package strategy_test

import (
	"context"
	"fmt"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Any impartial game has a Grundy value, so any of them can be summed. A position writes its own
// moves, since each game has its notation.
func Example_games() {
	engine := strategy.New()
	for _, text := range []string{
		"chomp 3x3", "cram 2x3", "wythoff 7 9", "fibnim 20", "staircase 0 2 1 4", "turtles THHTH",
		"graph a>b a>c b>c c>d", "18 take half", "12 take divisors", "3 lasker", "3 octal 4.[3]",
		"chomp 3x3; wythoff 2 4; 5 nim",
	} {
		p, err := notation.Parse(text)
		if err != nil {
			fmt.Println(err)
			return
		}
		a, err := engine.Analyze(context.Background(), p)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Printf("%s: value %d, won by %s\n", text, a.Sum, p.FormatMove(a.WinningMoves[0]))
	}
	// Output:
	// chomp 3x3: value 5, won by A:b2
	// cram 2x3: value 1, won by A:a1-a2
	// wythoff 7 9: value 14, won by A:0,5
	// fibnim 20: value 7, won by A2
	// staircase 0 2 1 4: value 1, won by A:2,1
	// turtles THHTH: value 4, won by A:5,1
	// graph a>b a>c b>c c>d: value 2, won by A:b
	// 18 take half: value 9, won by A3
	// 12 take divisors: value 2, won by A1
	// 3 lasker: value 4, won by A3
	// 3 octal 4.[3]: value 4, won by A3
	// chomp 3x3; wythoff 2 4; 5 nim: value 3, won by B:0,3
}

// Alone, Wythoff's game and Fibonacci Nim are won by arithmetic, far beyond any table of values.
func Example_unknownValue() {
	p, err := notation.Parse("fibnim 10^18 max 100")
	if err != nil {
		fmt.Println(err)
		return
	}
	a, err := strategy.New().Analyze(context.Background(), p)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("won:", a.Win, "value known:", a.Sum != game.Unknown)
	// Output: won: true value known: false
}
