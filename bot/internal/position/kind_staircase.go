package position

import (
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/words"
	staircasegame "github.com/nimbot/nimbot/strategy/games/staircase"
)

// A staircase is drawn as it stands, with the lowest step at the bottom.
type staircase struct{}

func (staircase) label(steps []int64, i int) string {
	return fmt.Sprintf("%*d: %*d", len(words.Number(len(steps))), i+1, len(words.Number(slices.Max(steps))), steps[i])
}

func (k staircase) inColour(s shown) []string {
	steps, before := s.Board.Rule.(staircasegame.Steps).Coins(), s.before.Rule.(staircasegame.Steps).Coins()
	lines := []string{fixed(s.letter) + " " + s.Say("kind.staircase.key", nil)}
	for i, coins := range slices.Backward(steps) {
		if coins > mostColoured {
			return nil
		}
		lines = append(lines, s.pileInColour(k.label(steps, i), coins, before[i]-coins)...)
	}
	return lines
}

func (k staircase) inText(s shown) []string {
	steps := s.Board.Rule.(staircasegame.Steps).Coins()
	lines := []string{s.letter + " " + s.Say("kind.staircase.key", nil)}
	for i, coins := range slices.Backward(steps) {
		lines = append(lines, pileInText(k.label(steps, i), coins)...)
	}
	return lines
}
