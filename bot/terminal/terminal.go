// Package terminal words and draws for the command line what the bot shows in Discord: explanations, values and errors.
package terminal

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// Languages lists the languages of an explanation, English first.
func Languages() []string { return words.Languages() }

// LanguageName returns what one of the [Languages] calls itself.
func LanguageName(language string) string { return words.In(language).Language() }

// Views lists the ways to explain a position, the default first.
func Views() (names []string) {
	for _, view := range ui.Views() {
		names = append(names, string(view))
	}
	return names
}

// Explain shows an analysis in one of the [Views]. The text is complete without the picture, which may be nil.
func Explain(ctx context.Context, engine *strategy.Engine, a strategy.Analysis, view, language string) (text string, png []byte, err error) {
	m, err := explain.Show(ctx, words.In(language), engine, a, ui.View(view))
	if m.Picture != nil {
		png = m.Picture.PNG
	}
	return ui.Plain(m.Text), png, err
}

// ProofValues is how many values the search for a period may use.
const ProofValues = explain.ProofValues

// Values lays out a rule's Grundy values, from size 0, in rows of ten, and states the period if one is proved.
func Values(rule game.Rule, values []int64, period strategy.Period, proved bool) string {
	return ui.Plain(explain.Values(words.In("en"), rule, values, period, proved))
}

// Problem words a refusal by the notation, the rules or the engine. It returns false for any other error.
func Problem(err error) (string, bool) {
	text, ok := games.Refusal(words.In("en"), err)
	return ui.Plain(text), ok
}
