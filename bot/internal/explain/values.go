package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// Values lays out a rule's Grundy values, from size 0, in rows of ten, and states the period
// if [ProofValues] of them proved one. It is for a terminal: the text grows with the values.
func Values(v words.Voice, rule game.Rule, values []int64, period strategy.Period, proved bool) string {
	v = book.For(v)
	const perRow = 10
	last := len(values) - 1
	sizeWidth, valueWidth := len(words.Number(last)), max(len("+9"), len(words.Number(slices.Max(values))))

	heading := fmt.Appendf(nil, "%*s ", sizeWidth, "")
	for i := range min(perRow, len(values)) {
		heading = fmt.Appendf(heading, " %+*d", valueWidth, i)
	}
	lines := []string{string(heading)}
	for row := range slices.Chunk(values, perRow) {
		line := fmt.Appendf(nil, "%*d:", sizeWidth, (len(lines)-1)*perRow)
		for _, value := range row {
			line = fmt.Appendf(line, " %*d", valueWidth, value)
		}
		lines = append(lines, string(line))
	}

	title := v.Say("values.title", words.With{"Rule": ui.Code(rule.String()), "To": words.Number(last)})
	return strings.Join([]string{title, ui.Block(lines), periodSentence(v, rule, period, proved)}, "\n\n")
}

func periodSentence(v words.Voice, rule game.Rule, period strategy.Period, proved bool) string {
	if proved {
		return v.Say("values.period", face.PeriodValues(period))
	}
	g := games.Of(rule)
	return g.Sizes.NoPeriod(g.Voice(v), rule)
}
