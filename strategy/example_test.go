package strategy_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func Example() {
	position, err := notation.Parse("17 18 19 take 1-4")
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := strategy.New().Analyze(context.Background(), position)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("values:", analysis.Values, "xor:", analysis.Sum)
	fmt.Println("win:", analysis.Win, "by", written(analysis))
	// Output:
	// values: [2 3 4] xor: 5
	// win: true by [C3]
}

func ExampleEngine_Period() {
	ctx, engine := context.Background(), strategy.New()
	rule, err := heap.Subtract(2, 4, 7)
	if err != nil {
		log.Fatal(err)
	}
	values, err := engine.Values(ctx, rule, 16)
	if err != nil {
		log.Fatal(err)
	}
	period, proved, err := engine.Period(ctx, rule, 10_000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values)
	fmt.Printf("%+v, proved: %t\n", period, proved)
	// Output:
	// [0 0 1 1 2 2 0 3 1 0 2 1 0 2 1 0 2]
	// {Preperiod:8 Length:3}, proved: true
}

// The first player can win every deal, so a perfect player who starts does.
func ExampleEngine_Choose() {
	ctx, engine, rng := context.Background(), strategy.New(), rand.New(rand.NewPCG(1, 2))
	position, err := engine.Deal(ctx, notation.Setup{}, rng)
	if err != nil {
		log.Fatal(err)
	}
	mover, waiting := strategy.Perfect, strategy.Hard
	for ; !position.Over(); mover, waiting = waiting, mover {
		move, err := engine.Choose(ctx, position, mover, rng)
		if err != nil {
			log.Fatal(err)
		}
		if position, err = position.Play(move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(mover, "cannot move, so", waiting, "wins")
	// Output: hard cannot move, so perfect wins
}

// In Kayles a move may split a row of pins. "A1/2" takes 1 from board A and leaves 2 there;
// the rest becomes a new board.
func ExampleEngine_Analyze_splitting() {
	position, err := notation.Parse("5 kayles")
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := strategy.New().Analyze(context.Background(), position)
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range analysis.WinningMoves {
		after, err := position.Play(move)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(heap.Format(move), "leaves", after)
	}
	// Output: A1/2 leaves 2 2 kayles
}

// In misère play whoever cannot move wins, which can change both the verdict and the move.
func ExampleEngine_Analyze_misere() {
	engine := strategy.New()
	for _, text := range []string{"1 3", "1 3 misere", "4 kayles", "4 kayles misere"} {
		position, err := notation.Parse(text)
		if err != nil {
			log.Fatal(err)
		}
		analysis, err := engine.Analyze(context.Background(), position)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: win %t by %v, searched %t\n", position, analysis.Win, written(analysis), analysis.Searched)
	}
	// Output:
	// 1 3: win true by [B2], searched false
	// 1 3 misere: win true by [B3], searched false
	// 4 kayles: win true by [A2/1], searched false
	// 4 kayles misere: win false by [], searched true
}

// Not every rule has a period within reach, so give Prove a deadline.
func ExampleEngine_Prove() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	engine := strategy.New()
	for _, text := range []string{"kayles", "take primes"} {
		rule, err := notation.ParseRule(text)
		if err != nil {
			fmt.Println(err)
			return
		}
		period, err := engine.Prove(ctx, rule)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(rule, "repeats every", period.Length, "from size", period.Preperiod)
	}
	// Output:
	// kayles repeats every 12 from size 71
	// no period of take primes can be proved
}

func written(a strategy.Analysis) (moves []string) {
	for _, m := range a.WinningMoves {
		moves = append(moves, a.Position.FormatMove(m))
	}
	return moves
}
