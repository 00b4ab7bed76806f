package present

import (
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxLostSizes is how many of a chart's lost sizes the text names.
const maxLostSizes = 8

// valuesView charts value against size for each rule of a position. Its text stands without the picture.
func (v Voice) valuesView(ctx context.Context, engine *strategy.Engine, a strategy.Analysis) (Message, error) {
	charts, leftOut, err := planCharts(ctx, engine, a)
	if err != nil {
		return Message{}, err
	}
	title := code(clip(a.Position.String(), maxTitle)) + "\n" + v.say(verdictKey(a), nil)
	meaning, omission := v.say("chart.meaning", nil), ""
	if anySplits(a.Position) {
		meaning += " " + v.say("working.split", nil)
	}
	switch {
	case wild(a.Position):
		meaning += " " + v.say("chart.use-searched", nil)
	case a.Position.Misere():
		meaning += " " + v.say("chart.use-misere", nil)
	default:
		meaning += " " + v.say("chart.use", nil)
	}
	if len(leftOut) > 0 {
		omission = v.say("chart.left-out", with{"Boards": strings.Join(leftOut, ", ")})
	}
	text := fitting(summaryLength, func(boards int) string {
		return joinParts(title, meaning, v.describeCharts(charts, boards), omission, v.glossary(a.Position))
	})
	alt := fitting(maxAlt, func(boards int) string {
		return Plain(joinParts(v.say("chart.alt", nil), v.describeCharts(charts, boards)))
	})
	return Message{Text: text, Picture: v.drawCharts(charts, leftOut, a.Position.Misere()).picture(alt)}, nil
}

// wild reports whether a position is misère play under a rule whose values do not tell the lost sizes.
func wild(p game.Position) bool {
	return p.Misere() && slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return coded(b.Rule) })
}

// fitting returns the text that names the most boards of each chart within the limit.
func fitting(limit int, text func(boards int) string) string {
	for _, boards := range []int{game.MaxBoards, 8, 4, 2, 1} {
		if candidate := text(boards); length(candidate) <= limit {
			return candidate
		}
	}
	return clip(text(0), limit)
}

// describeCharts says what the charts show, naming at most the given number of boards in each.
func (v Voice) describeCharts(charts []chart, boards int) string {
	var parts []string
	for _, c := range charts {
		lines := []string{"**" + v.chartTitle(c) + "**", v.periodSentence(c.rule, c.period, c.periodic())}
		if lost, last := lostSizes(c); len(lost) > 0 {
			lines = append(lines, v.say("chart.lost-sizes", with{"Sizes": firstOf(lost, maxLostSizes), "Last": number(last)}))
		}
		for i, b := range c.boards {
			if i == boards {
				lines = append(lines, "- …")
				break
			}
			key := "chart.board"
			if b.at != b.size {
				key = "chart.board-moved"
			}
			lines = append(lines, v.say(key, with{"Board": b.letter, "Size": number(b.size), "Value": number(b.value), "At": number(b.at)}))
		}
		parts = append(parts, strings.Join(lines, "\n"))
	}
	return joinParts(parts...)
}

func (v Voice) chartTitle(c chart) string {
	const maxLetters = 4
	var letters []string
	for _, b := range c.boards {
		letters = append(letters, b.letter)
	}
	return v.say("chart.title", with{"Boards": firstOf(letters, maxLetters), "Rule": v.ruleTag(c.rule)})
}

// lostSizes lists the lost sizes up to the last before the chart's first gap, so that the list skips none.
func lostSizes(c chart) (sizes []string, last int64) {
	for _, column := range c.columns {
		if column.gap {
			break
		}
		if last = column.size; column.lost {
			sizes = append(sizes, number(last))
		}
	}
	return sizes, last
}

// firstOf lists the first n items, and an ellipsis for any others.
func firstOf(items []string, n int) string {
	if len(items) > n {
		items = slices.Concat(items[:n], []string{"…"})
	}
	return strings.Join(items, ", ")
}
