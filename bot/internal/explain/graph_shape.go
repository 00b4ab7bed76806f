package explain

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// shapeLabel names boards of any kind, with bars between them: "3,1|5".
func shapeLabel(boards []game.Board) string {
	labels := make([]string, len(boards))
	for i, b := range boards {
		g := games.Of(b.Rule)
		if labels[i] = g.Left(b); g.Working.Label != nil {
			labels[i] = g.Working.Label(b)
		}
	}
	return ui.Clip(strings.Join(labels, "|"), maxLabel)
}

// shapeNotation says how to read the labels of a graph whose start has a shape, and whose boards have the given letters.
func shapeNotation(v words.Voice, start game.Position, letters []string) string {
	var sentences []string
	if start.Len() > 1 {
		sentences = append(sentences, v.Say("label.boards", words.With{"Boards": strings.Join(letters, ", ")}))
	}
	for _, b := range start.Boards() {
		if sentence := games.Of(b.Rule).Voice(v).Say("game.label", nil); !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return strings.Join(sentences, " ")
}

// lonePlaces returns the places of a position that is one map and nothing else, or nil.
func lonePlaces(p game.Position) *face.Places {
	if p.Len() != 1 {
		return nil
	}
	return games.Of(p.Board(0).Rule).Places
}

// tokenNote says where the token of a position's first map starts.
func tokenNote(v words.Voice, p game.Position) string {
	var notes []string
	for i, b := range p.Boards() {
		g := games.Of(b.Rule)
		switch {
		case g.Places == nil:
			continue
		case p.Len() == 1:
			return g.Places.Start(g.Voice(v), b)
		case notes == nil:
			notes = append(notes, game.Letter(i)+": "+g.Places.Start(g.Voice(v), b))
		}
		if note := g.Places.Unreached(g.Voice(v), b, game.Letter(i)); note != "" {
			notes = append(notes, note)
		}
	}
	return strings.Join(notes, " ")
}
