package position

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/words"
	turtlesgame "github.com/nimbot/nimbot/strategy/games/turtles"
)

// Turtles are drawn five to a line, each with its number and its face.
type turtles struct{}

func (turtles) lines(s shown, start string, draw func(label string, head bool) string) (lines []string) {
	heads := s.Board.Rule.(turtlesgame.Row).Coins()
	var coins []string
	for i, head := range heads {
		coins = append(coins, draw(fmt.Sprintf("%*d%c", len(words.Number(len(heads))), i+1, "TH"[head]), head == 1))
	}
	for five := range slices.Chunk(coins, 5) {
		lines = append(lines, strings.Join(five, " "))
	}
	return append([]string{start}, lines...)
}

func (k turtles) inColour(s shown) []string {
	return k.lines(s, fixed(s.letter), func(label string, head bool) string {
		if head {
			return fixed(label) + token(s.index)
		}
		return fixed(label) + "⚫"
	})
}

func (k turtles) inText(s shown) []string {
	return k.lines(s, s.letter, func(label string, _ bool) string { return label })
}
