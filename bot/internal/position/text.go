package position

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

const (
	tokensPerLine = 20  // with the letter and the number, 30 columns: the width of a phone
	mostDrawn     = 60  // tokens on one board; more cannot be counted at a glance
	mostDrawnAll  = 200 // tokens on all boards
)

// inText draws a position in a block of text: a line for each heap, with the number first and the tokens in fives.
func inText(v words.Voice, p game.Position, look Look) string {
	width := len(words.Number(largest(p)))
	indent := strings.Repeat(" ", width+4)
	_, shared := words.SharedRule(p)

	var lines []string
	for i, b := range p.Boards() {
		if !b.Rule.Game().Sized {
			if lines = append(lines, show(v, p, i, look).text()...); !shared {
				lines = append(lines, game.Letter(i)+": "+ruleTag(v, b.Rule))
			}
			continue
		}
		var beside []string
		if largest(p) <= mostDrawn && p.Tokens() <= mostDrawnAll && !look.crowds(p) {
			beside = inFives(slices.Repeat([]string{"●"}, int(b.Size)), tokensPerLine)
		}
		if !shared && b.Size > 0 {
			beside = append(beside, ruleTag(v, b.Rule))
		}
		line := fmt.Sprintf("%s %*d  %s", game.Letter(i), width, b.Size, strings.Join(beside, "\n"+indent))
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return ui.Block(lines)
}

func ruleTag(v words.Voice, rule game.Rule) string { return ui.Clip(v.RuleTag(rule), 60) }

func inFives(tokens []string, perLine int) (lines []string) {
	for line := range slices.Chunk(tokens, perLine) {
		var text strings.Builder
		text.Grow(len(line) * (len(line[0]) + 1))
		for i, token := range line {
			if i > 0 && i%5 == 0 {
				text.WriteByte(' ')
			}
			text.WriteString(token)
		}
		lines = append(lines, text.String())
	}
	return lines
}
