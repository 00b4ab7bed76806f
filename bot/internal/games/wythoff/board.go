package wythoff

import (
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/wythoff"
)

// label numbers a pile under the board's letter, like the steps of a staircase.
func label(s face.Shown, pile int) string {
	piles := s.Rule.(rules.Piles).Both()
	return fmt.Sprintf("%d: %*d", pile+1, len(words.Number(slices.Max(piles))), piles[pile])
}

func inColour(s face.Shown) []string {
	if slices.Max(s.Rule.(rules.Piles).Both()) > face.MostColoured {
		return nil
	}
	lines := []string{face.Fixed(s.Letter) + " " + s.Say("game.key", nil)}
	for i, tokens := range s.Rule.(rules.Piles).Both() {
		lines = append(lines, s.PileInColour(label(s, i), tokens, s.Before.Rule.(rules.Piles).Both()[i]-tokens)...)
	}
	return lines
}

func inText(s face.Shown) []string {
	lines := []string{s.Letter + " " + s.Say("game.key", nil)}
	for i, tokens := range s.Rule.(rules.Piles).Both() {
		lines = append(lines, face.PileInText(label(s, i), tokens)...)
	}
	return lines
}

// rank orders moves as the board is drawn: the first pile, the second, then both.
func rank(played game.Move) int {
	m := rules.MoveOf(played)
	switch {
	case m.FromSecond == 0:
		return 0
	case m.FromFirst == 0:
		return 1
	}
	return 2
}
