package chomp

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/chomp"
)

// A bar is the lengths of the rows of a Chomp board, longest first.
type bar []int64

func barOf(b game.Board) bar {
	return slices.DeleteFunc(b.Rule.(rules.Bar).Rows(), func(n int64) bool { return n == 0 })
}

// arms returns the squares right of the poison and below it, and whether the bar has no others.
func (b bar) arms() (right, below int64, only bool) {
	return b[0] - 1, int64(len(b) - 1), len(b) == 1 || b[1] == 1
}

// twoLines returns the lengths of the bar's two rows, or else of its two columns, and which they are.
func (b bar) twoLines() (first, second int64, lines string) {
	switch {
	case len(b) == 2:
		return b[0], b[1], "rows"
	case b[0] == 2:
		return int64(len(b)), int64(len(slices.DeleteFunc(slices.Clone(b), func(n int64) bool { return n < 2 }))), "columns"
	}
	return 0, 0, ""
}

func idea(_ context.Context, s face.Subject) string {
	b := barOf(s.Board)
	right, below, onlyArms := b.arms()
	if onlyArms {
		return s.Say("chomp.arms", words.With{"Right": words.Number(right), "Below": words.Number(below)})
	}
	stealing, method := "", s.Say("chomp.search", nil)
	if b[0] == b[len(b)-1] { // a rectangle
		stealing = s.Say("chomp.stealing", nil)
	}
	switch first, second, lines := b.twoLines(); {
	case right == below:
		method = s.Say("chomp.square", nil)
	case lines != "":
		method = s.Say("chomp.two-"+lines, words.With{"First": words.Number(first), "Second": words.Number(second)})
	}
	return ui.Paragraphs(stealing, method)
}

func lost(v words.Voice, board game.Board) string {
	b := barOf(board)
	if right, _, onlyArms := b.arms(); onlyArms {
		return v.Say("chomp.lost-arms", words.With{"Length": words.Number(right)})
	}
	if first, second, lines := b.twoLines(); lines != "" {
		return v.Say("chomp.lost-two", words.With{"First": words.Number(first), "Second": words.Number(second)})
	}
	return v.Say("shape.lost-search", nil)
}

func worth(ctx context.Context, s face.Subject) string {
	if right, below, onlyArms := barOf(s.Board).arms(); onlyArms {
		return s.Say("chomp.worth-arms", words.With{"Sum": face.XorOf([]int64{right, below}, s.Value, 0)})
	}
	return face.ByMex("shape.worth-search")(ctx, s)
}

func plot(ctx context.Context, s face.Subject) face.Plot {
	poison := []picture.Cell{{Text: "×", Shade: picture.Grey}}
	return s.PlotMoves(ctx, poison, func(m game.Move) (row, column int, side picture.Side) {
		return int(rules.MoveOf(m).Row - 1), int(rules.MoveOf(m).Column - 1), picture.WholeSquare
	})
}
