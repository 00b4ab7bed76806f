// Package explain tells why a position is won or lost, for Discord and the command line alike.
//
// [Show] turns an analysis into one of four views: a summary, the working, the game graph or a chart
// of values. Each fits one message in any language, and its text is complete without its picture.
// [HintReason] gives the reason for one move, and [Values] a rule's table of values.
//
// What differs from game to game is asked of the game's [face.Game]. A board that is more than a size is a shape here.
//
// Whatever more an explanation needs from the engine is asked for here, so that screens and pictures
// only show what is already decided.
package explain

import (
	"context"
	"embed"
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

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

// MaxLength is the longest text of a view. It leaves room for footnotes, such as who shared it.
const MaxLength = ui.MaxText - 200

// Show words an analysis in a view. The text is complete without the picture, if there is one.
func Show(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, view ui.View) (ui.Message, error) {
	v = book.For(v)
	switch view {
	case ui.ViewSummary:
		return ui.Message{Text: summary(v, a)}, nil
	case ui.ViewWorking:
		return workingView(ctx, v, engine, a)
	case ui.ViewGraph:
		return graphView(v, a), nil
	case ui.ViewValues:
		return valuesView(ctx, v, engine, a)
	}
	return ui.Message{}, fmt.Errorf("unknown view %q", view)
}

// ending ends the key of a sentence that differs in misère play.
func ending(p game.Position) string {
	if p.Misere() {
		return "-misere"
	}
	return ""
}

// asManyAsFit joins the first paragraphs, up to [MaxLength].
func asManyAsFit(paragraphs []string) string {
	for ui.Length(ui.Paragraphs(paragraphs...)) > MaxLength {
		paragraphs = paragraphs[:len(paragraphs)-1]
	}
	return ui.Paragraphs(paragraphs...)
}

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
