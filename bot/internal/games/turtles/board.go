package turtles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	rules "github.com/nimbot/nimbot/strategy/games/turtles"
)

// Turtles are drawn five to a line, each with its number and its face.
func lines(s face.Shown, start string, draw func(label string, head bool) string) (lines []string) {
	heads := s.Rule.(rules.Row).Coins()
	var coins []string
	for i, head := range heads {
		coins = append(coins, draw(fmt.Sprintf("%*d%c", len(words.Number(len(heads))), i+1, "TH"[head]), head == 1))
	}
	for five := range slices.Chunk(coins, 5) {
		lines = append(lines, strings.Join(five, " "))
	}
	return append([]string{start}, lines...)
}

func inColour(s face.Shown) []string {
	return lines(s, face.Fixed(s.Letter), func(label string, head bool) string {
		if head {
			return face.Fixed(label) + face.Token(s.Index)
		}
		return face.Fixed(label) + "⚫"
	})
}

func inText(s face.Shown) []string {
	return lines(s, s.Letter, func(label string, _ bool) string { return label })
}
