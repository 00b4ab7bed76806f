package grid

import (
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// Canonical lists a grid's free squares, moved to the corner, in the least of its eight turns and mirror images.
func Canonical(g game.Grid) string {
	var xs, ys []int
	for y, row := range g.Free {
		for x, free := range row {
			if free {
				xs, ys = append(xs, x), append(ys, y)
			}
		}
	}
	var images []string
	for range 4 {
		xs, ys = ys, mirrored(xs) // a quarter turn
		images = append(images, listed(xs, ys), listed(ys, xs))
	}
	return slices.Min(images)
}

func mirrored(xs []int) []int {
	mirror := make([]int, len(xs))
	for i, x := range xs {
		mirror[i] = -x
	}
	return mirror
}

func listed(xs, ys []int) string {
	left, top := slices.Min(xs), slices.Min(ys)
	cells := make([]int, len(xs))
	for i := range cells {
		cells[i] = (ys[i]-top)<<16 | (xs[i] - left)
	}
	slices.Sort(cells)
	return fmt.Sprint(cells)
}
