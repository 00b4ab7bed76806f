package position

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/notation"
)

// maxSuggestion is Discord's limit on a suggestion's label and on its value.
const maxSuggestion = 100

// Suggestions completes a game as it is being typed: first the text as the bot reads it, then the
// presets that contain it. Without deals it offers only positions.
func Suggestions(v words.Voice, typed string, deals bool) []ui.Item {
	typed = strings.TrimSpace(typed)
	var reading ui.Item
	var problem bool
	if typed != "" {
		reading, problem = readTyped(v, typed, deals)
	}
	var items []ui.Item
	var described []string
	for _, preset := range games.Suggestions() {
		written := preset.Notation
		if _, err := notation.Parse(written); err != nil && !deals {
			continue
		}
		if deals && typed == "" && slices.Contains(described, preset.Key) { // its deal stands for it, or the list would be too long
			continue
		}
		described = append(described, preset.Key)
		item := suggestion(written, games.Describe(v, preset))
		switch {
		case written == reading.Value:
			reading = item
		case strings.Contains(strings.ToLower(item.Label), strings.ToLower(typed)):
			items = append(items, item)
		}
	}
	// Half a word is no mistake while it leads to a preset.
	if reading.Value == "" || ui.Length(reading.Value) > maxSuggestion || problem && len(items) > 0 {
		return items[:min(len(items), ui.MaxItems)]
	}
	return append([]ui.Item{reading}, items[:min(len(items), ui.MaxItems-1)]...)
}

// readTyped says how the bot reads a text, or what is wrong with it.
func readTyped(v words.Voice, typed string, deals bool) (item ui.Item, problem bool) {
	setup, err := notation.ParseSetup(typed)
	if !deals {
		_, err = notation.Parse(typed)
	}
	if err != nil {
		text, _ := games.Refusal(v, err)
		return ui.Item{Label: ui.Clip(ui.Printable(strings.ReplaceAll(ui.Plain(text), "`", "")), maxSuggestion), Value: typed}, true
	}
	p, given := setup.Position()
	if !given {
		return suggestion(setup.String(), games.Deal(v, setup)), false
	}
	boards := v.Count("preset.boards", int64(p.Len()), nil)
	if rule, shared := games.SharedRule(p); shared {
		boards += ", " + games.Rule(v, rule)
	}
	return suggestion(p.String(), boards), false
}

const suggestionBreak = " — "

func suggestion(written, description string) ui.Item {
	return ui.Item{Label: ui.Clip(written+suggestionBreak+description, maxSuggestion), Value: written}
}

// Chosen returns the notation in an option's text. Discord sometimes submits a suggestion's label for its value.
func Chosen(text string) string {
	written, _, found := strings.Cut(text, suggestionBreak)
	if !found {
		return text
	}
	for _, language := range words.Languages() {
		for _, item := range Suggestions(words.In(language), written, true) {
			if item.Label == text {
				return item.Value
			}
		}
	}
	return text // the dash was the user's own
}
