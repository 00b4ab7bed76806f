package picture

// The measures of a knockout, in pixels.
const (
	sideHeight  = 50 // of one player's half of a box
	setPitch    = 2*sideHeight + 22
	roundGap    = 24 // between columns, for the lines that join them
	scoreRoom   = 44
	phoneRounds = 3   // as many as fit the usual width
	zoomedPitch = 400 // from one column to the next, if there are more
)

// A Knockout is a tournament's bracket, a column for each round.
type Knockout struct {
	Title string
	// Rounds has at least one round, and each has half the sets of the one before.
	// Sets 2i and 2i+1 lead to set i of the next round.
	Rounds []Round
	Notes  []string // a line each, to explain signs
}

// A Round is a column of a [Knockout].
type Round struct {
	Heading string
	Sets    [][2]Contender
}

// A Contender is one side of a set in a [Knockout]. The zero value is an empty place, as in a bye.
type Contender struct {
	Player  Player
	Score   string // a sign or two, such as the games won
	Through bool   // they go on, or win the final
}

// PNG draws the bracket.
func (k Knockout) PNG() []byte {
	pitch := float64(zoomedPitch)
	if len(k.Rounds) <= phoneRounds {
		pitch = float64(chartWidth+roundGap) / float64(len(k.Rounds))
	}
	width := pitch - roundGap
	height := float64(len(k.Rounds[0].Sets) * setPitch)
	c := newPage(k.Title, pitch*float64(len(k.Rounds))-roundGap, tableTop+height, k.Notes)

	for column, round := range k.Rounds {
		left := chartMargin + float64(column)*pitch
		c.write(round.Heading, regular(legibleSize, ink), left+width/2, tableTop-20, width, centred)
		share := height / float64(len(round.Sets))
		for i, set := range round.Sets {
			y := tableTop + (float64(i)+0.5)*share
			if column > 0 {
				c.fork(left, y, share/4)
			}
			c.Box(left-2, y-sideHeight-3, width+4, 2*sideHeight+6, softInk)
			set[0].draw(c, left, y-sideHeight-1, width, column == len(k.Rounds)-1)
			set[1].draw(c, left, y+1, width, column == len(k.Rounds)-1)
		}
	}
	return c.encode()
}

// fork joins the box whose left side is at x, y to the two that lead to it, which lie reach above and below.
func (c Canvas) fork(x, y, reach float64) {
	const half, thickness = roundGap / 2, 4
	c.Box(x-half, y-thickness/2, half, thickness, softInk)
	c.Box(x-half-thickness/2, y-reach-thickness/2, thickness, 2*reach+thickness, softInk)
	c.Box(x-roundGap, y-reach-thickness/2, half, thickness, softInk)
	c.Box(x-roundGap, y+reach-thickness/2, half, thickness, softInk)
}

func (s Contender) draw(c Canvas, left, top, width float64, final bool) {
	c.Box(left, top, width, sideHeight, paper)
	if s.Player.Number == 0 {
		return
	}
	name, fill, lettering := regular(legibleSize, ink), paper, ink
	if s.Through {
		name.font, fill, lettering = boldType, lostBlue, paper
	}
	if s.Through && final {
		name.colour, fill = markOrange, markOrange
	}
	y := top + sideHeight/2
	c.player(s.Player, name, left+4, y, width-scoreRoom-2*4)
	c.Box(left+width-scoreRoom, top, scoreRoom, sideHeight, fill)
	c.Text(s.Score, left+width-scoreRoom/2, y, legibleSize, scoreRoom-labelGap, lettering)
}
