package cram

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/cram"
)

// regionsOf returns the connected groups of free squares that have room for a domino. X is a square's column and Y its row.
func regionsOf(b game.Board) (regions [][]image.Point) {
	grid := b.Grid()
	seen := map[image.Point]bool{}
	var fill func(region []image.Point, p image.Point) []image.Point
	fill = func(region []image.Point, p image.Point) []image.Point {
		if !p.In(image.Rect(0, 0, grid.Columns, grid.Rows)) || !grid.Free[p.Y][p.X] || seen[p] {
			return region
		}
		seen[p], region = true, append(region, p)
		for _, step := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			region = fill(region, p.Add(step))
		}
		return region
	}
	for i := range grid.Rows * grid.Columns {
		if region := fill(nil, image.Pt(i%grid.Columns, i/grid.Columns)); len(region) > 1 {
			regions = append(regions, region)
		}
	}
	return regions
}

// mirrored reports whether a half turn maps the playable squares to themselves, and no domino overlaps its own image.
func mirrored(b game.Board) bool {
	squares := slices.Concat(regionsOf(b)...)
	var bounds image.Rectangle
	for _, p := range squares {
		bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return !slices.ContainsFunc(squares, func(p image.Point) bool {
		opposite := bounds.Min.Add(bounds.Max).Sub(p).Sub(image.Pt(1, 1))
		apart := opposite.Sub(p)
		return apart.X*apart.X+apart.Y*apart.Y <= 1 || !slices.Contains(squares, opposite)
	})
}

func idea(ctx context.Context, s face.Subject) string {
	switch {
	case mirrored(s.Board):
		return s.Say("cram.mirror", nil)
	case len(regionsOf(s.Board)) > 1:
		return s.Say("cram.regions-title", nil) + "\n" + regionSum(ctx, s)
	case len(s.Winning) > 0 && mirrored(face.Played(s.Board, s.Winning[0])):
		return s.Say("cram.mirror", nil) + " " + s.Say("cram.make-mirror", nil)
	}
	return s.Say("cram.search", nil)
}

// regionSum derives a board's value from those of its regions.
func regionSum(ctx context.Context, s face.Subject) string {
	var items []string
	for _, region := range regionsOf(s.Board) {
		written := "cram " + drawSquares(s.Grid(), ".", "#", func(p image.Point) bool { return slices.Contains(region, p) })
		items = append(items, face.Square(region[0].X, region[0].Y)+" → "+face.ValueText(s.ValueOf(ctx, written)))
	}
	return s.Say("cram.regions", words.With{"Regions": face.ListWithin(items, face.MaxListedMoves), "Value": face.ValueText(s.Value)})
}

func lost(v words.Voice, b game.Board) string {
	switch {
	case mirrored(b):
		return v.Say("cram.lost-mirror", nil)
	case len(regionsOf(b)) > 1:
		return v.Say("cram.lost-regions", nil)
	}
	return v.Say("shape.lost-search", nil)
}

func worth(ctx context.Context, s face.Subject) string {
	switch {
	case mirrored(s.Board):
		return s.Say("cram.worth-mirror", nil)
	case len(regionsOf(s.Board)) > 1:
		return regionSum(ctx, s)
	}
	return face.ByMex("shape.worth-search")(ctx, s)
}

// drawSquares writes a grid row by row, with slashes between the rows.
func drawSquares(grid game.Grid, free, covered string, isFree func(image.Point) bool) string {
	rows := make([]string, grid.Rows)
	for i := range grid.Rows * grid.Columns {
		if p := image.Pt(i%grid.Columns, i/grid.Columns); isFree(p) {
			rows[p.Y] += free
		} else {
			rows[p.Y] += covered
		}
	}
	return strings.Join(rows, "/")
}

func boxLabel(b game.Board) string {
	grid := b.Grid()
	return drawSquares(grid, "o", "x", func(p image.Point) bool { return grid.Free[p.Y][p.X] })
}

func plot(ctx context.Context, s face.Subject) face.Plot {
	grid := s.Grid()
	squares := make([]picture.Cell, grid.Rows*grid.Columns)
	for i := range squares {
		if squares[i] = (picture.Cell{Row: i / grid.Columns, Column: i % grid.Columns}); !grid.Free[squares[i].Row][squares[i].Column] {
			squares[i].Shade = picture.Grey
		}
	}
	return s.PlotMoves(ctx, squares, func(m game.Move) (row, column int, side picture.Side) {
		first, second := squares[rules.MoveOf(m).First-1], squares[rules.MoveOf(m).Second-1]
		if first.Row == second.Row {
			return first.Row, first.Column, picture.RightSide
		}
		return first.Row, first.Column, picture.LowerSide
	})
}

// mirrorImage turns a move by half a turn about the middle of the grid.
func mirrorImage(b game.Board, m game.Move) game.Move {
	grid, domino := b.Grid(), rules.MoveOf(m)
	end := int64(grid.Rows*grid.Columns) + 1
	return rules.Move{First: end - domino.Second, Second: end - domino.First}.On(m.Board)
}
