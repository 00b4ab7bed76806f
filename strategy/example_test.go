package strategy_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

func Example() {
	position, err := game.Parse("17 18 19 take 1-4")
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := strategy.New().Analyze(context.Background(), position)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("values:", analysis.Values, "xor:", analysis.Sum)
	fmt.Println("win:", analysis.Win, "by", analysis.WinningMoves)
	// Output:
	// values: [2 3 4] xor: 5
	// win: true by [C3]
}

func ExampleEngine_Period() {
	ctx, engine := context.Background(), strategy.New()
	rule, err := game.Subtract(2, 4, 7)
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
	position, err := engine.Deal(ctx, game.Setup{}, rng)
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
