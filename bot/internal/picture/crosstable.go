package picture

import (
	"strconv"
)

// The measures of a cross table, in pixels.
const (
	tableTop     = chartMargin + 2*chartLine + 10 // below the title and the headings
	tableRow     = 56
	placeRoom    = 50
	totalRoom    = 72
	resultsRoom  = 430 // for all the results of a row
	widestResult = 120
	phoneRows    = 16 // a longer table has to be zoomed anyway, so it takes more room for names and results
)

// A CrossTable is a tournament's results, a row for each player. In a round robin it has a column for each player,
// headed by their number, and in a Swiss one for each round.
type CrossTable struct {
	Title   string
	Columns []string // the headings of the results: at least one, and at most twelve
	Totals  []string // short headings, for the points and then up to two tie-breaks
	Rows    []Row
	Notes   []string // a line each, to explain headings and signs
}

// A Row is a player's line in a [CrossTable].
type Row struct {
	Place             int
	Player            Player
	Winner, Withdrawn bool
	Results           []Result // one for each of the table's Columns
	Totals            []string // one for each of the table's Totals
}

// A Result is a cell of a [CrossTable]. The zero value is blank.
type Result struct {
	Text     string // a sign or two, such as the points scored
	Opponent int    // their number, in a Swiss; otherwise 0
	Shade    Shade  // such as Blue for a win, and Grey where a player would meet themselves
}

// PNG draws the table.
func (t CrossTable) PNG() []byte {
	bottom := float64(tableTop + len(t.Rows)*tableRow)
	width, room := float64(chartWidth), float64(resultsRoom)
	if len(t.Rows) > phoneRows {
		width, room = 1.5*width, 1.4*room
	}
	c := newPage(t.Title, width, bottom+labelGap, t.Notes)

	cell := min(widestResult, room/float64(len(t.Columns)))
	totalsLeft := chartMargin + width - float64(len(t.Totals)*totalRoom)
	resultsLeft := totalsLeft - cell*float64(len(t.Columns))
	cells := func(texts []string, left, pitch, y float64, first style) {
		for i, text := range texts {
			c.write(text, first, left+(float64(i)+0.5)*pitch, y, pitch-labelGap, centred)
			first.font = regularType
		}
	}
	c.write("#", numberStyle, chartMargin+placeRoom+numberRoom-12, tableTop-24, anyWidth, flushRight)
	cells(t.Columns, resultsLeft, cell, tableTop-24, regular(legibleSize, ink))
	cells(t.Totals, totalsLeft, totalRoom, tableTop-24, bold(legibleSize, ink))
	for i, row := range t.Rows {
		top := float64(tableTop + i*tableRow)
		row.drawPlayer(c, top+tableRow/2, resultsLeft-labelGap)
		for column, result := range row.Results {
			result.draw(c, resultsLeft+float64(column)*cell, top, cell)
		}
		cells(row.Totals, totalsLeft, totalRoom, top+tableRow/2, bold(legibleSize, ink))
		c.Box(chartMargin, top+tableRow-1, width, 2, faintInk)
	}
	for column := range len(t.Columns) + 1 {
		c.Box(resultsLeft+float64(column)*cell-1, tableTop, 2, bottom-tableTop, faintInk)
	}
	c.Box(chartMargin, tableTop-1, width, 3, ink)
	return c.encode()
}

func (r Row) drawPlayer(c Canvas, y, right float64) {
	name := regular(legibleSize, ink)
	if r.Winner {
		name = bold(legibleSize, markOrange)
	} else if r.Withdrawn {
		name.colour = softInk
	}
	c.write(strconv.Itoa(r.Place)+".", bold(legibleSize, name.colour), chartMargin+placeRoom-labelGap, y, anyWidth, flushRight)
	c.player(r.Player, name, chartMargin+placeRoom, y, right-chartMargin-placeRoom)
}

// draw puts the text in the middle of the cell or, beside an opponent's number, in its right half.
func (r Result) draw(c Canvas, left, top, width float64) {
	y := top + tableRow/2
	if r.Opponent > 0 {
		width /= 2
		c.write(strconv.Itoa(r.Opponent), numberStyle, left+width/2+1, y, width-labelGap, centred)
		left += width
	}
	c.Box(left, top, width, tableRow, shades[r.Shade].fill)
	c.Text(r.Text, left+width/2, y, legibleSize+2, width-labelGap, shades[r.Shade].lettering)
}
