// Package games lists the games as people meet them, and words any rule, move, position or refusal by asking its game.
//
// Each game has a folder here, with its sentences, drawing, controls and working. To add one, declare a [face.Game]
// and add it to the list; wythoff is a short model. Packages position and explain put the boards of a sum together.
package games

import (
	"embed"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games/chomp"
	"github.com/nimbot/nimbot/bot/internal/games/cram"
	"github.com/nimbot/nimbot/bot/internal/games/fibnim"
	"github.com/nimbot/nimbot/bot/internal/games/graph"
	"github.com/nimbot/nimbot/bot/internal/games/heap"
	"github.com/nimbot/nimbot/bot/internal/games/staircase"
	"github.com/nimbot/nimbot/bot/internal/games/turtles"
	"github.com/nimbot/nimbot/bot/internal/games/wythoff"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

// all lists the games in the order in which they are suggested.
var all = []*face.Game{&heap.Face, &chomp.Face, &cram.Face, &wythoff.Face, &fibnim.Face, &staircase.Face, &turtles.Face, &graph.Face}

// Of returns the game of a rule.
func Of(rule game.Rule) *face.Game {
	of := rule.Game()
	return all[slices.IndexFunc(all, func(g *face.Game) bool { return g.Of == of })]
}

// TraitsOf returns the traits of a rule, which are zero unless its game is Sized.
func TraitsOf(rule game.Rule) face.Traits {
	if sizes := Of(rule).Sizes; sizes != nil {
		return sizes.Traits(rule)
	}
	return face.Traits{}
}

// Suggestions lists what autocomplete offers.
func Suggestions() []face.Suggestion {
	var deals, positions, rare []face.Suggestion
	for _, g := range all {
		deals, positions, rare = append(deals, g.Deals...), append(positions, g.Positions...), append(rare, g.Rare...)
	}
	return slices.Concat(deals, positions, []face.Suggestion{{Notation: "chomp 3x3; wythoff 2 4; 5 nim", Key: "sum"}}, rare)
}

// Describe says what a suggestion is.
func Describe(v words.Voice, s face.Suggestion) string { return sayAnywhere(v, "preset."+s.Key, nil) }

// sayAnywhere says a sentence that may be any game's, because what it words does not tell whose it is.
func sayAnywhere(v words.Voice, key string, values words.With) string {
	for _, g := range all {
		if own := g.Voice(v); own.Has(key) {
			return own.Say(key, values)
		}
	}
	return book.For(v).Say(key, values)
}
