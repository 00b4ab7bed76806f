package fibnim

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	rules "github.com/nimbot/nimbot/strategy/games/fibnim"
)

func most(s face.Shown) int64 { return min(s.Size, s.Rule.(rules.Pile).Most) }

// inColour leaves grey the tokens that are out of this move's reach.
func inColour(s face.Shown) []string {
	if s.Size > face.MostColoured {
		return nil
	}
	tokens := append(slices.Repeat([]string{"🔘"}, int(s.Size-most(s))), slices.Repeat([]string{face.Token(s.Index)}, int(most(s)))...)
	return s.PileInColour(tokens, s.Before.Size-s.Size, s.Size)
}

func inText(s face.Shown) []string {
	lines := face.PileInText(s.Lettered(words.Number(s.Size)), s.Size)
	if s.HasMove() {
		lines = append(lines, s.Say("game.most", words.With{"Take": words.Number(most(s))}))
	}
	return lines
}

func keypad(s face.Shown) face.Keypad {
	return s.Takes(s.Say("game.tap", words.With{"Take": words.Number(most(s))}))
}
