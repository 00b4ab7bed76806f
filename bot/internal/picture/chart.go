package picture

import (
	"slices"
	"strconv"
)

// The measures of the values picture, in pixels.
const (
	chartMargin  = 30
	chartWidth   = pictureWidth - 2*chartMargin
	chartLine    = 46  // a line of text
	chartHeading = 80  // a chart's title and the space above it
	bracketRoom  = 70  // the period's bracket and its label
	tallestBar   = 200 // of the largest value
	tallestStep  = 50  // from one value to the next
	valueRoom    = 60  // above the tallest bar, for its mark and value
	sizeRoom     = 58  // below the axis, for the sizes
	labelGap     = 6   // between neighbouring numbers
	maxTagStack  = 3   // letters under one column
)

// Charts are bar charts of value against size, one above the other, below a heading and a legend.
type Charts struct {
	Heading           string
	LostKey, BoardKey string // the legend's words for the mark of a lost size, and for that of a board
	Charts            []Chart
	Footnotes         []string
}

// A Chart has a bar for each of at least one column.
type Chart struct {
	Title   string
	Columns []Column
	Period  Bracket // none if it has no label
	Notes   []string
}

// A Column is a size and its value, or else a gap that stands for the sizes between its neighbours.
type Column struct {
	Size, Value int64
	Lost, Gap   bool
	Boards      []string // the letters of those that stand here
}

// A Bracket spans the columns with the indexes First to Last.
type Bracket struct {
	Label       string
	First, Last int
}

func (all Charts) draw() Canvas {
	panels := make([]chartPanel, len(all.Charts))
	bottom := float64(chartMargin + 2*chartLine)
	for i, chart := range all.Charts {
		panels[i] = chart.layOut(bottom)
		bottom = panels[i].bottom
	}
	c := newPage(all.Heading, chartWidth, bottom, all.Footnotes)
	const y, keyRoom, secondKey = chartMargin + chartLine + 26, 48, chartWidth * 0.6 // of the legend
	key := regular(legibleSize+2, ink)
	if slices.ContainsFunc(all.Charts, func(c Chart) bool {
		return slices.ContainsFunc(c.Columns, func(column Column) bool { return column.Lost })
	}) {
		c.lostMark(chartMargin+18, y, 17)
		c.write(all.LostKey, key, chartMargin+keyRoom, y, secondKey-keyRoom-labelGap, flushLeft)
	}
	c.boardTag("A", chartMargin+secondKey+18, y, 36)
	c.write(all.BoardKey, key, chartMargin+secondKey+keyRoom, y, chartWidth-secondKey-keyRoom-labelGap, flushLeft)
	for _, p := range panels {
		p.draw(c)
	}
	return c
}

// A chartPanel is a chart with its place in the picture.
type chartPanel struct {
	Chart
	heights           []float64 // of each column's bar
	step              float64   // from one column to the next
	top, axis, bottom float64
}

func (c Chart) layOut(top float64) chartPanel {
	p := chartPanel{Chart: c, heights: c.barHeights(), top: top, step: chartWidth / float64(len(c.Columns))}
	p.axis = top + chartHeading + valueRoom + slices.Max(p.heights)
	if c.Period.Label != "" {
		p.axis += bracketRoom
	}
	stack := 0
	for _, column := range c.Columns {
		stack = max(stack, min(len(column.Boards), maxTagStack))
	}
	p.bottom = p.axis + sizeRoom + float64((stack+len(c.Notes))*chartLine)
	return p
}

// ToScale reports whether the bars are in proportion. If a value of 1 would then be too low to see, they show only the values' order.
func (c Chart) ToScale() bool {
	return !slices.ContainsFunc(c.Columns, func(column Column) bool { return column.Value > tallestBar/2 })
}

func (c Chart) barHeights() (heights []float64) {
	var values []int64
	for _, column := range c.Columns {
		values = append(values, column.Value)
	}
	if !c.ToScale() {
		distinct := slices.Compact(slices.Sorted(slices.Values(values)))
		for i, value := range values {
			values[i] = int64(slices.Index(distinct, value))
		}
	}
	unit := min(tallestStep, tallestBar/float64(max(1, slices.Max(values))))
	for _, value := range values {
		heights = append(heights, unit*float64(value))
	}
	return heights
}

func (p chartPanel) x(column int) float64 { return chartMargin + (float64(column)+0.5)*p.step }

func (p chartPanel) draw(c Canvas) {
	c.Box(chartMargin, p.top+12, chartWidth, 2, faintInk)
	c.write(p.Title, bold(36, ink), chartMargin, p.top+50, chartWidth, flushLeft)
	if p.Period.Label != "" {
		p.drawBracket(c)
	}
	p.drawBars(c)
	p.drawNumbers(c)
	for i, column := range p.Columns {
		letters := column.Boards
		if len(letters) > maxTagStack {
			letters = slices.Concat(letters[:maxTagStack-1], []string{"…"})
		}
		for row, letter := range letters {
			c.boardTag(letter, p.x(i), p.axis+sizeRoom+chartLine*(float64(row)+0.4), min(42, p.step-1))
		}
	}
	c.notes(p.Notes, p.bottom-float64(len(p.Notes)*chartLine))
}

// drawBracket spans the first period.
func (p chartPanel) drawBracket(c Canvas) {
	const thickness, hook = 4, 18
	left := p.x(p.Period.First) - p.step/2
	right := p.x(p.Period.Last) + p.step/2
	y := p.top + chartHeading + bracketRoom - hook
	c.Box(left, y, right-left, thickness, ink)
	c.Box(left, y, thickness, hook, ink)
	c.Box(right-thickness, y, thickness, hook, ink)
	label := regular(legibleSize+2, ink)
	from := startOf(c.measure(p.Period.Label, label, chartWidth), (left+right)/2, chartMargin)
	c.write(p.Period.Label, label, from, y-24, chartWidth, flushLeft)
}

func (p chartPanel) drawBars(c Canvas) {
	width := min(0.74*p.step, 56)
	for i, column := range p.Columns {
		if column.Gap {
			c.Text("…", p.x(i), p.axis-8, legibleSize, p.step, ink)
			continue
		}
		colour := faintInk
		if len(column.Boards) > 0 {
			colour = markOrange
		}
		c.Box(p.x(i)-width/2, p.axis-p.heights[i], width, p.heights[i], colour)
		c.Box(p.x(i)-p.step/2, p.axis, p.step, 3, softInk)
		if column.Lost { // it is no wider than its column, so the next bar cannot hide it
			c.lostMark(p.x(i), p.axis-p.heights[i], min(17, p.step/2))
		}
	}
}

// lostMark draws the diamond of a lost size.
func (c Canvas) lostMark(x, y, radius float64) { c.Piece(x, y, radius, lostBlue, 0, -1, 1, 0, 0, 1) }

// boardTag draws a board's letter on a disc.
func (c Canvas) boardTag(letter string, x, y, diameter float64) {
	c.Disc(x, y, diameter/2, markOrange)
	c.Text(letter, x, y, min(legibleSize, 0.85*diameter), anyWidth, paper)
}

// drawNumbers prints as many sizes and values as fit: those of the boards first, then the lost and the round ones.
func (p chartPanel) drawNumbers(c Canvas) {
	const small = legibleSize - 2
	var sizes, values labelRow
	for _, pass := range []struct {
		wanted func(Column) bool
		style  style
		// The widest size and value to print. A wide number no longer points at one column.
		sizeWidth, valueWidth float64
	}{
		{func(c Column) bool { return len(c.Boards) > 0 }, bold(small, ink), chartWidth, chartWidth},
		{func(c Column) bool { return c.Lost }, bold(small, lostBlue), 3 * p.step, p.step},
		{func(c Column) bool { return c.Size%5 == 0 }, regular(small, ink), 3 * p.step, p.step},
		{func(Column) bool { return true }, regular(small, ink), p.step - labelGap, p.step},
	} {
		for i, column := range p.Columns {
			if column.Gap || !pass.wanted(column) {
				continue
			}
			sizes.write(c, strconv.FormatInt(column.Size, 10), pass.style, p.x(i), p.axis+36, pass.sizeWidth)
			value, y := strconv.FormatInt(column.Value, 10), p.axis-p.heights[i]-20
			if width := c.measure(value, pass.style, anyWidth); width > p.step {
				reach := int(width/p.step/2 + 1) // the bars that the number has to clear
				y = p.axis - slices.Max(p.heights[max(i-reach, 0):min(i+reach+1, len(p.heights))]) - 20
			}
			if column.Lost {
				y -= 16
			}
			values.write(c, value, pass.style, p.x(i), y, pass.valueWidth)
		}
	}
}

// A labelRow holds the stretches of a row that labels have taken.
type labelRow [][2]float64

// write draws a label centred on x, unless it is too wide or would touch an earlier one.
func (r *labelRow) write(c Canvas, text string, s style, x, y, maxWidth float64) {
	width := c.measure(text, s, anyWidth)
	from := startOf(width, x, labelGap)
	touches := func(taken [2]float64) bool { return from < taken[1]+labelGap && taken[0] < from+width+labelGap }
	if width <= maxWidth && !slices.ContainsFunc(*r, touches) {
		*r = append(*r, [2]float64{from, from + width})
		c.write(text, s, from, y, anyWidth, flushLeft)
	}
}

// startOf returns the left end of a text that is centred on x as nearly as the margin allows.
func startOf(width, x, margin float64) float64 {
	return max(margin, min(x-width/2, pictureWidth-margin-width))
}
