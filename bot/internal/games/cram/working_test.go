package cram

import (
	"image"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestMirroredCramBoardsAreLost(t *testing.T) {
	engine, found := strategy.New(), 0
	grid := game.Grid{Rows: 3, Columns: 4}
	for covered := range 1 << (grid.Rows * grid.Columns) {
		p, err := notation.Parse("cram " + drawSquares(grid, ".", "#", func(p image.Point) bool { return covered>>(p.Y*grid.Columns+p.X)&1 == 0 }))
		if err != nil || p.Over() || !mirrored(p.Board(0)) {
			continue
		}
		found++
		if value, err := engine.Value(t.Context(), p.Board(0)); err != nil || value != 0 {
			t.Errorf("%s counts as mirrored, but has value %d", p, value)
		}
	}
	if found == 0 {
		t.Error("no board counts as mirrored")
	}
}
