package wythoff

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/wythoff"
)

const (
	maxValuedPile = 15  // in a plot that has room for every value
	maxDottedPile = 100 // in a plot of the lost pairs alone
)

// goldenFloor returns k times the golden ratio, rounded down. Floating point would go wrong on large piles.
func goldenFloor(k int64) int64 {
	n := big.NewInt(k)
	n.Mul(n, n).Mul(n, big.NewInt(5)).Sqrt(n)
	return (k + n.Int64()) / 2
}

// pairFacts compares a board with the lost pair that has the same difference.
func pairFacts(b game.Board) (facts words.With, excess int64) {
	small, large := slices.Min(b.Rule.(rules.Piles).Both()), slices.Max(b.Rule.(rules.Piles).Both())
	k := large - small
	low := goldenFloor(k)
	return words.With{
		"Small": words.Number(small), "Difference": words.Number(k), "Pair": pairText(low, low+k), "Excess": words.Number(small - low),
	}, small - low
}

func pairText(a, b int64) string { return fmt.Sprintf("(%d, %d)", a, b) }

func idea(_ context.Context, s face.Subject) string {
	var method string
	if facts, excess := pairFacts(s.Board); excess > 0 {
		method = s.Say("wythoff.above", facts)
	} else if excess < 0 {
		method = s.Say("wythoff.below", facts)
	}
	return ui.Paragraphs(s.Say("wythoff.idea", nil), method)
}

func lost(v words.Voice, b game.Board) string {
	facts, _ := pairFacts(b)
	return v.Say("wythoff.lost", facts)
}

func plot(ctx context.Context, s face.Subject) face.Plot {
	piles := s.Rule.(rules.Piles).Both()
	largest := slices.Max(piles)
	last := int(min(max(largest, face.MinColumns), maxDottedPile))
	g := s.NewGrid("wythoff.note", "shape.note-zero")
	g.Columns = face.CountFrom(0, last+1)
	g.Rows = g.Columns

	var pairs []string
	for k := int64(0); goldenFloor(k)+k <= int64(last); k++ {
		low := int(goldenFloor(k))
		pairs = append(pairs, pairText(int64(low), int64(low)+k))
		if last > maxValuedPile {
			g.Cells = append(g.Cells, picture.Cell{Row: low, Column: low + int(k), Shade: picture.Blue}, picture.Cell{Row: low + int(k), Column: low, Shade: picture.Blue})
		}
	}
	for row := range last + 1 {
		if last > maxValuedPile {
			if row%10 != 0 {
				g.Rows[row] = ""
			}
			continue
		}
		for column := range last + 1 {
			cell := face.ValueCell(row, column, s.ValueOf(ctx, fmt.Sprintf("wythoff %d %d", row, column)))
			cell.Marked = int64(row) == piles[0] && int64(column) == piles[1]
			g.Cells = append(g.Cells, cell)
		}
	}
	note := "shape.note-here"
	switch {
	case largest > maxDottedPile:
		note = "shape.note-beyond"
	case largest > maxValuedPile:
		g.Cells = append(g.Cells, picture.Cell{Row: int(piles[0]), Column: int(piles[1]), Marked: true})
		if s.Value == 0 {
			g.Cells[len(g.Cells)-1].Shade = picture.Blue
		}
	}
	g.Notes = append(g.Notes, s.Say(note, nil))
	return face.Plot{Figure: g, Caption: s.Say("wythoff.caption", nil), Facts: s.Say("wythoff.pairs", words.With{"Pairs": face.ListWithin(pairs, face.MaxListedMoves)})}
}

func fromBoth(m game.Move, _ game.Board) bool {
	return rules.MoveOf(m).FromFirst == rules.MoveOf(m).FromSecond
}
