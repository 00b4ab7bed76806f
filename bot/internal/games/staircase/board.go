package staircase

import (
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	rules "github.com/nimbot/nimbot/strategy/games/staircase"
)

// A staircase is drawn as it stands, with the lowest step at the bottom.
func label(steps []int64, i int) string {
	return fmt.Sprintf("%*d: %*d", len(words.Number(len(steps))), i+1, len(words.Number(slices.Max(steps))), steps[i])
}

func inColour(s face.Shown) []string {
	steps, before := s.Rule.(rules.Steps).Coins(), s.Before.Rule.(rules.Steps).Coins()
	lines := []string{face.Fixed(s.Letter) + " " + s.Say("game.key", nil)}
	for i, coins := range slices.Backward(steps) {
		if coins > face.MostColoured {
			return nil
		}
		lines = append(lines, s.PileInColour(label(steps, i), coins, before[i]-coins)...)
	}
	return lines
}

func inText(s face.Shown) []string {
	steps := s.Rule.(rules.Steps).Coins()
	lines := []string{s.Letter + " " + s.Say("game.key", nil)}
	for i, coins := range slices.Backward(steps) {
		lines = append(lines, face.PileInText(label(steps, i), coins)...)
	}
	return lines
}
