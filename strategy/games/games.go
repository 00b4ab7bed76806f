// Package games lists the games, each of which has a folder here.
//
// To add one, write a [game.Definition] and a [game.Rule], and add it to [All]; wythoff is a short model.
// TestContract then plays it against a search that knows no theory.
package games

import (
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/chomp"
	"github.com/nimbot/nimbot/strategy/games/cram"
	"github.com/nimbot/nimbot/strategy/games/fibnim"
	"github.com/nimbot/nimbot/strategy/games/graph"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/games/staircase"
	"github.com/nimbot/nimbot/strategy/games/turtles"
	"github.com/nimbot/nimbot/strategy/games/wythoff"
)

// All lists the games in the order in which they are offered a word. Puzzles draw from them in this order too.
func All() []*game.Definition {
	return []*game.Definition{&chomp.Game, &cram.Game, &wythoff.Game, &fibnim.Game, &staircase.Game, &turtles.Game, &graph.Game, &heap.Game}
}

// Examples returns the notation of a small board of every kind of rule.
func Examples() (examples []string) {
	for _, g := range All() {
		examples = append(examples, g.Examples...)
	}
	return examples
}

// Deals returns the notation of each game that players are offered, Nim first.
func Deals() []string {
	deals := slices.Clone(heap.Game.Deals)
	for _, g := range All() {
		if g != &heap.Game {
			deals = append(deals, g.Deals...)
		}
	}
	return deals
}
