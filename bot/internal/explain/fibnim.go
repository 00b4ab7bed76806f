package explain

import (
	"context"
	"fmt"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	fibnimgame "github.com/nimbot/nimbot/strategy/games/fibnim"
)

const (
	fibnimColumns   = 13  // numbers of tokens in a plot
	fibnimRows      = 8   // limits in a plot, before the board's own
	maxFibnimColumn = 999 // the largest number of tokens that fits above a column
)

func fibnimShape() shape {
	return shape{idea: fibnimIdea, worth: byMex("fibnim.worth"), lost: fibnimLost, label: fibnimLabel, plot: fibnimPlot}
}

// zeckendorf writes a positive number as a sum of Fibonacci numbers of which no two are neighbours, largest first.
func zeckendorf(n int64) (terms []int64) {
	for n > 0 {
		term, next := int64(1), int64(2)
		for next <= n {
			term, next = next, term+next
		}
		terms, n = append(terms, term), n-term
	}
	return terms
}

// zeckendorfFacts describes a board that has tokens.
func zeckendorfFacts(b game.Board) words.With {
	const maxTerms = 7
	tokens, limit := b.Rule.(fibnimgame.Pile).Tokens, b.Rule.(fibnimgame.Pile).Most
	terms := zeckendorf(tokens)
	sum := words.Number(tokens)
	switch {
	case len(terms) > maxTerms:
		sum += " = " + words.Number(terms[0]) + " + … + " + numbersText(terms[len(terms)-2:], " + ")
	case len(terms) > 1:
		sum += " = " + numbersText(terms, " + ")
	}
	return words.With{"Sum": sum, "Smallest": words.Number(terms[len(terms)-1]), "Limit": words.Number(limit)}
}

func fibnimIdea(_ context.Context, v words.Voice, _ *strategy.Engine, s subject) string {
	if len(s.winning) == 0 {
		return v.Say("fibnim.idea", nil)
	}
	return ui.Paragraphs(v.Say("fibnim.idea", nil), v.Say("fibnim.won", zeckendorfFacts(s.Board)))
}

func fibnimLost(v words.Voice, b game.Board) string { return v.Say("fibnim.lost", zeckendorfFacts(b)) }

func fibnimLabel(b game.Board) string {
	if b.Size == 0 {
		return "0"
	}
	return numbersText([]int64{b.Size, b.Rule.(fibnimgame.Pile).Most}, "≤")
}

// fibnimPlot tables the value by tokens and limit, up to the board's tokens if their number fits.
func fibnimPlot(ctx context.Context, v words.Voice, engine *strategy.Engine, s subject) plot {
	tokens, limit := s.Rule.(fibnimgame.Pile).Tokens, s.Rule.(fibnimgame.Pile).Most
	first, note, limits := int64(1), "shape.note-beyond", []int64{}
	for row := range int64(fibnimRows) {
		limits = append(limits, row+1)
	}
	if tokens <= maxFibnimColumn {
		first, note = max(1, tokens-fibnimColumns+1), "shape.note-here"
		if limit > fibnimRows {
			limits = append(limits, limit)
		}
	}
	g := newGrid(v, s, "fibnim.note", "shape.note-zero")
	g.Columns = countFrom(first, fibnimColumns)
	for row, most := range limits {
		g.Rows = append(g.Rows, words.Number(most))
		for column := range fibnimColumns {
			n := first + int64(column)
			cell := valueCell(row, column, valueOfNotation(ctx, engine, fmt.Sprintf("fibnim %d max %d", n, min(n, most))))
			cell.Marked = n == tokens && most == limit
			g.Cells = append(g.Cells, cell)
		}
	}
	p := plot{caption: v.Say("fibnim.caption", nil)}
	if s.HasMove() {
		g.Notes, p.facts = append(g.Notes, v.Say(note, nil)), v.Say("fibnim.facts", zeckendorfFacts(s.Board))
	}
	p.figure = g
	return p
}
