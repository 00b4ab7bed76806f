// Package games lists the games as people meet them, and words any rule, move, position or refusal by asking its game.
//
// Each game has a folder here, with its sentences, drawing, controls and working. To add one, declare a [face.Game]
// and add it to the list; wythoff is a short model. Packages position and explain put the boards of a sum together.
package games

import (
	"embed"
	"slices"
	"strings"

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
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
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
	for _, deal := range append(rules.Deals(), notation.WordSurprise) {
		deals = append(deals, suggestionOf(deal))
	}
	for _, g := range all {
		positions, rare = append(positions, g.Positions...), append(rare, g.Rare...)
	}
	return slices.Concat(deals, positions, []face.Suggestion{{Notation: "chomp 3x3; wythoff 2 4; 5 nim", Key: "sum"}}, rare)
}

func suggestionOf(deal string) face.Suggestion {
	return face.Suggestion{Notation: deal, Key: strings.NewReplacer(" ", "_", "-", "_").Replace(deal)}
}

// Offer returns the name of one of [rules.Deals], and a line on it.
func Offer(v words.Voice, deal string) (name, line string) {
	setup, _ := notation.ParseSetup(deal) // a test reads them all
	key := "game.name"
	if setup.Rule().Game().Sized {
		key = "name." + suggestionOf(deal).Key
	}
	return Of(setup.Rule()).Voice(v).Say(key, nil), Describe(v, suggestionOf(deal))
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

// Stars draws the stars that have been won in a game, and those that are left.
func Stars(won int) string {
	return strings.Repeat("★", won) + strings.Repeat("☆", int(strategy.Perfect)-won)
}
