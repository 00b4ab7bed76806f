package picture_test

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
)

// shown returns the picture of a position in a view.
func shown(t *testing.T, position string, view ui.View) []byte {
	t.Helper()
	m, err := explain.Show(t.Context(), words.In("en"), strategy.New(), screentest.Analysis(t, position), view)
	if err != nil {
		t.Fatal(err)
	}
	return m.Picture.PNG
}

// barHeight measures the run of a colour that stands on the axis.
func (in *inspection) barHeight(colour color.RGBA, x, axis float64) (height float64) {
	for in.at(x, axis-1-height) == colour {
		height++
	}
	return height
}

func TestChartShowsValuesLostSizesBoardsAndPeriod(t *testing.T) {
	// Under "take 1-4" a value is the size modulo 5. Alone, a board is lost at value 0, and in misère play at value 1.
	for ending, lostValue := range map[string]int{"normal": 0, "misere": 1} {
		t.Run(ending, func(t *testing.T) {
			wantPixels(t, shown(t, "17 18 19 take 1-4 "+strings.TrimPrefix(ending, "normal"), ui.ViewValues), func(in *inspection) {
				const left, step, unit, axis, bracket = 30, 930.0 / 20, 50, 532, 255
				for size := range 20 {
					x, height := left+(float64(size)+0.5)*step, float64(unit*(size%5))
					colour, isBoard := pale, size >= 17
					if isBoard {
						colour = orange
					}
					// The mark of a lost size hides the middle of a bar's top, so the bar is measured at its edge.
					got := in.barHeight(colour, x-16, axis)
					in.want(math.Abs(got-height) <= 2, "size %d has a bar of %v, want %v", size, got, height)
					in.want((in.at(x, axis-height) == blue) == (size%5 == lostValue), "size %d has the wrong mark", size)
					in.want(in.count(black, x, axis+36, 18, 12)+in.count(blue, x, axis+36, 18, 12) > 20, "size %d is not written", size)
					in.want((in.count(orange, x, axis+76, 20, 20) > 500) == isBoard, "size %d has the wrong tag", size)
					in.want((in.at(x, bracket) == black) == (size < 5), "size %d is on the wrong side of the period's bracket", size)
				}
			})
		})
	}
}

func TestChartOfHugeValuesShowsTheirOrder(t *testing.T) {
	chart := picture.Chart{Columns: []picture.Column{{Value: 0}, {Value: 1e18}, {Value: 1}, {Value: 500}}}
	wantPixels(t, picture.Stack{picture.Charts{Charts: []picture.Chart{chart}}}.PNG(), func(in *inspection) {
		const left, step, axis = 30, 930.0 / 4, 412
		for i, want := range []float64{0, 150, 50, 100} {
			got := in.barHeight(pale, left+(float64(i)+0.5)*step-20, axis)
			in.want(got == want, "column %d has a bar of %v, want %v", i, got, want)
		}
	})
}
