package position

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/notation"
)

// maxSuggestion is Discord's limit on a suggestion's label and on its value.
const maxSuggestion = 100

// presets are the games that autocomplete offers, each with the key of its description.
// Those past Discord's limit show once typing has narrowed the list.
func presets() [][2]string {
	return [][2]string{
		{"nim", "nim"},
		{"take 1-4", "take_1_4"},
		{"mixed", "mixed"},
		{"chomp", "chomp"},
		{"cram", "cram"},
		{"wythoff", "wythoff"},
		{"nim misere", "misere"},
		{"2 2", "smallest"},
		{"3 2 2", "small"},
		{"1 3 5 7", "pyramid"},
		{"1 3 5 7 misere", "marienbad"},
		{"21 take 1-3", "matchsticks"},
		{"16 17 18 take 1-4", "three_boards"},
		{"17 18 19 take 1-4", "three_boards_more"},
		{"11 take 1,3,4; 9 take 2,3; 5 nim", "rule_each"},
		{"50 take squares", "squares"},
		{"12 kayles", "kayles"},
		{"13 grundy", "grundy"},
		{"20 take half", "half"},
		{"3 5 7 lasker", "lasker"},
		{"chomp 4x5", "chomp"},
		{"cram 4x5", "cram"},
		{"wythoff 7 12", "wythoff"},
		{"fibnim 20", "fibnim"},
		{"staircase 0 2 1 4", "staircase"},
		{"turtles THHTH", "turtles"},
		{"graph a>b a>c b>c", "graph"},
		{"chomp 3x3; wythoff 2 4; 5 nim", "sum"},
		{"18 24 take divisors", "divisors"},
		{"14 dawson", "dawson"},
	}
}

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
	for _, preset := range presets() {
		written := preset[0]
		if _, err := notation.Parse(written); err != nil && !deals {
			continue
		}
		if deals && typed == "" && slices.Contains(described, preset[1]) { // its deal stands for it, or the list would be too long
			continue
		}
		described = append(described, preset[1])
		item := suggestion(written, v.Say("preset."+preset[1], nil))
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
		text, _ := v.Problem(err)
		return ui.Item{Label: ui.Clip(ui.Printable(strings.ReplaceAll(ui.Plain(text), "`", "")), maxSuggestion), Value: typed}, true
	}
	p, given := setup.Position()
	if !given {
		return suggestion(setup.String(), v.Deal(setup)), false
	}
	boards := v.Count("preset.boards", int64(p.Len()), nil)
	if rule, shared := words.SharedRule(p); shared {
		boards += ", " + v.Rule(rule)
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
