package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxLostSizes is how many of a chart's lost sizes the text names.
const maxLostSizes = 8

// valuesView plots the shapes of a position, and charts value against size for each rule of its heaps.
// Its text stands without the picture.
func valuesView(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis) (ui.Message, error) {
	charts, leftOut, err := planCharts(ctx, engine, a)
	if err != nil {
		return ui.Message{}, err
	}
	plots, unplotted := planPlots(ctx, v, engine, a)
	leftOut = slices.Sorted(slices.Values(slices.Concat(leftOut, unplotted)))
	meaning, omission := v.Say("chart.meaning", nil), ""
	if anySplits(a.Position) {
		meaning += " " + v.Say("working.split", nil)
	}
	switch {
	case a.Position.Misere() && len(plots) > 0:
		meaning += " " + v.Say("shape.use-misere", nil)
	case misereBySearch(a.Position):
		meaning += " " + v.Say("chart.use-searched", nil)
	case a.Position.Misere() && a.Position.Len() > 1:
		meaning = ui.Paragraphs(meaning+" "+v.Say("chart.use-misere", nil), v.Say("chart.use-misere-several", nil)+" "+misereHere(v, a))
	default:
		meaning += " " + v.Say("chart.use"+ending(a.Position), nil)
	}
	if len(leftOut) > 0 {
		omission = v.Say("chart.left-out", words.With{"Boards": strings.Join(leftOut, ", ")})
	}
	text := longestWithin(MaxLength, func(boards int) string {
		return ui.Paragraphs(verdictAndMove(v, a), meaning, describe(v, plots, charts, boards), omission, games.Glossary(v, a.Position))
	})
	var figures picture.Stack
	altKey := "chart.alt"
	for _, p := range plots {
		figures, altKey = append(figures, p.Figure), "shape.alt"
	}
	if len(charts) > 0 {
		figures = append(figures, chartsPicture(v, charts, leftOut, a.Position))
	}
	alt := longestWithin(ui.MaxAlt, func(boards int) string {
		return ui.Plain(ui.Paragraphs(v.Say(altKey, nil), describe(v, plots, charts, boards)))
	})
	return ui.Message{Text: text, Picture: &ui.Picture{PNG: figures.PNG(), Alt: alt}}, nil
}

// misereHere says which case of the rule for several boards in misère play a position is.
func misereHere(v words.Voice, a strategy.Analysis) string {
	key := "chart.here-small"
	if slices.Max(a.Values) > 1 {
		key = "chart.here-large"
	}
	return v.Say(key, words.With{"Sum": words.Number(a.Sum)})
}

// longestWithin returns the text that names the most boards of each chart within the limit.
func longestWithin(limit int, text func(boards int) string) string {
	for _, boards := range []int{game.MaxBoards, 8, 4, 2, 1} {
		if candidate := text(boards); ui.Length(candidate) <= limit {
			return candidate
		}
	}
	return ui.Clip(text(0), limit)
}

// describe says what the picture shows. It names at most so many boards of each chart and, if that is few, no facts of the plots.
func describe(v words.Voice, plots []face.Plot, charts []chart, boards int) string {
	var parts []string
	for _, p := range plots {
		if boards <= 2 {
			p.Facts = ""
		}
		parts = append(parts, ui.Lines(p.Heading, p.Caption, p.Facts))
	}
	for _, c := range charts {
		lines := []string{"**" + chartTitle(v, c) + "**", periodSentence(v, c.rule, c.period, c.periodic())}
		if lost, last := lostSizes(c); len(lost) > 0 {
			lines = append(lines, v.Say("chart.lost-sizes", words.With{"Sizes": firstOf(lost, maxLostSizes), "Last": words.Number(last)}))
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
			lines = append(lines, v.Say(key, b.values()))
		}
		parts = append(parts, strings.Join(lines, "\n"))
	}
	return ui.Paragraphs(parts...)
}

// chartsPicture gathers all that the picture of the charts shows.
func chartsPicture(v words.Voice, charts []chart, leftOut []string, p game.Position) picture.Charts {
	all := picture.Charts{Heading: v.Say("chart.heading", nil), LostKey: v.Say("chart.key-lost"+ending(p), nil), BoardKey: v.Say("chart.key-board", nil)}
	for _, c := range charts {
		all.Charts = append(all.Charts, chartPicture(v, c))
	}
	if len(leftOut) > 0 {
		all.Footnotes = []string{v.Say("chart.note-left-out", words.With{"Boards": firstOf(leftOut, 8)})}
	}
	return all
}

func chartPicture(v words.Voice, c chart) picture.Chart {
	p := picture.Chart{Title: chartTitle(v, c), Columns: c.columns}
	note := func(key string, values words.With) { p.Notes = append(p.Notes, v.Say("chart.note-"+key, values)) }
	switch last := c.column(c.period.Preperiod + c.period.Length - 1); {
	case c.periodic() && last < 0:
		note("late-period", face.PeriodValues(c.period))
	case c.periodic():
		p.Period = picture.Bracket{Label: v.Say("chart.period", face.PeriodValues(c.period)), First: c.column(c.period.Preperiod), Last: last}
	case games.TraitsOf(c.rule).PeriodProvable:
		note("no-period", nil)
	}
	switch moved := slices.DeleteFunc(slices.Clone(c.boards), func(b chartBoard) bool { return b.at == b.size }); {
	case len(moved) == 1:
		note("moved", moved[0].values())
	case len(moved) > 1:
		note("several-moved", nil)
	}
	switch {
	case !p.ToScale():
		note("not-to-scale", nil)
	case slices.ContainsFunc(c.columns, func(column picture.Column) bool { return column.Gap }):
		note("gaps", nil)
	}
	return p
}

func (b chartBoard) values() words.With {
	return words.With{"Board": b.letter, "Size": words.Number(b.size), "Value": words.Number(b.value), "At": words.Number(b.at)}
}

func chartTitle(v words.Voice, c chart) string {
	const maxLetters = 4
	return v.Say("chart.title", words.With{"Boards": firstOf(c.group.Letters(), maxLetters), "Rule": games.RuleTag(v, c.rule)})
}

// lostSizes lists the lost sizes up to the last before the chart's first gap, so that the list skips none.
func lostSizes(c chart) (sizes []string, last int64) {
	for _, column := range c.columns {
		if column.Gap {
			break
		}
		if last = column.Size; column.Lost {
			sizes = append(sizes, words.Number(last))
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
