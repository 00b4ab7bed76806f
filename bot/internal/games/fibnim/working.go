package fibnim

import (
	"context"
	"fmt"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/fibnim"
)

const (
	plotColumns = 13  // numbers of tokens in a plot
	plotRows    = 8   // limits in a plot, before the board's own
	maxColumn   = 999 // the largest number of tokens that fits above a column
)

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
	tokens, limit := b.Rule.(rules.Pile).Tokens, b.Rule.(rules.Pile).Most
	terms := zeckendorf(tokens)
	sum := words.Number(tokens)
	switch {
	case len(terms) > maxTerms:
		sum += " = " + words.Number(terms[0]) + " + … + " + face.Join(terms[len(terms)-2:], " + ")
	case len(terms) > 1:
		sum += " = " + face.Join(terms, " + ")
	}
	return words.With{"Sum": sum, "Smallest": words.Number(terms[len(terms)-1]), "Limit": words.Number(limit)}
}

func idea(_ context.Context, s face.Subject) string {
	if len(s.Winning) == 0 {
		return s.Say("fibnim.idea", nil)
	}
	return ui.Paragraphs(s.Say("fibnim.idea", nil), s.Say("fibnim.won", zeckendorfFacts(s.Board)))
}

func lost(v words.Voice, b game.Board) string { return v.Say("fibnim.lost", zeckendorfFacts(b)) }

func boxLabel(b game.Board) string {
	if b.Size == 0 {
		return "0"
	}
	return face.Join([]int64{b.Size, b.Rule.(rules.Pile).Most}, "≤")
}

// plot tables the value by tokens and limit, up to the board's tokens if their number fits.
func plot(ctx context.Context, s face.Subject) face.Plot {
	tokens, limit := s.Rule.(rules.Pile).Tokens, s.Rule.(rules.Pile).Most
	first, note, limits := int64(1), "shape.note-beyond", []int64{}
	for row := range int64(plotRows) {
		limits = append(limits, row+1)
	}
	if tokens <= maxColumn {
		first, note = max(1, tokens-plotColumns+1), "shape.note-here"
		if limit > plotRows {
			limits = append(limits, limit)
		}
	}
	g := s.NewGrid("fibnim.note", "shape.note-zero")
	g.Columns = face.CountFrom(first, plotColumns)
	for row, most := range limits {
		g.Rows = append(g.Rows, words.Number(most))
		for column := range plotColumns {
			n := first + int64(column)
			cell := face.ValueCell(row, column, s.ValueOf(ctx, fmt.Sprintf("fibnim %d max %d", n, min(n, most))))
			cell.Marked = n == tokens && most == limit
			g.Cells = append(g.Cells, cell)
		}
	}
	p := face.Plot{Caption: s.Say("fibnim.caption", nil)}
	if s.HasMove() {
		g.Notes, p.Facts = append(g.Notes, s.Say(note, nil)), s.Say("fibnim.facts", zeckendorfFacts(s.Board))
	}
	p.Figure = g
	return p
}
