package explain

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// ProofValues is how many values the search for a period may use: few enough to leave it no
// real share of a time limit. A sentence names the number.
const ProofValues = 10_000

const (
	maxCharts    = 3  // in one picture
	roomyColumns = 24 // as many as can each have their size printed
	maxColumns   = 36 // before bars get too thin for their values
)

// A chart is what the values view shows of one rule.
type chart struct {
	rule    game.Rule
	group   games.Group
	period  strategy.Period // the zero Period unless one is proved
	boards  []chartBoard
	columns []picture.Column
}

// A chartBoard is a board of the position. It is drawn at its size or, when that
// is far off, at the size that has the same place in the first period.
type chartBoard struct {
	letter          string
	size, at, value int64
}

// planCharts returns the charts of the first rules of heaps in a position, and the letters of the heaps under other rules.
func planCharts(ctx context.Context, engine *strategy.Engine, a strategy.Analysis) (charts []chart, leftOut []string, err error) {
	for _, group := range games.GroupByRule(a.Position) {
		switch c := (chart{rule: a.Position.Board(group[0]).Rule, group: group}); {
		case !c.rule.Game().Sized:
		case len(charts) == maxCharts:
			leftOut = append(leftOut, group.Letters()...)
		default:
			if err := c.fill(ctx, engine, a); err != nil {
				return nil, nil, err
			}
			charts = append(charts, c)
		}
	}
	return charts, leftOut, nil
}

// fill works out the period, the boards' places and the columns.
func (c *chart) fill(ctx context.Context, engine *strategy.Engine, a strategy.Analysis) error {
	period, proved, err := engine.Period(ctx, c.rule, ProofValues)
	if err != nil {
		return err
	}
	if proved {
		c.period = period
	}
	for _, i := range c.group {
		size := a.Position.Board(i).Size
		b := chartBoard{game.Letter(i), size, size, a.Values[i]}
		if proved && size >= max(maxColumns, period.Preperiod) {
			b.at = period.Preperiod + (size-period.Preperiod)%period.Length
		}
		c.boards = append(c.boards, b)
	}
	for i, run := range c.spans() {
		if i > 0 {
			c.columns = append(c.columns, picture.Column{Gap: true})
		}
		for size := run.from; size <= run.to; size++ {
			column, err := columnFor(ctx, engine, a.Position, game.Board{Size: size, Rule: c.rule})
			if err != nil {
				return err
			}
			c.columns = append(c.columns, column)
		}
	}
	for _, b := range c.boards {
		column := &c.columns[c.column(b.at)]
		column.Boards = append(column.Boards, b.letter)
	}
	return nil
}

// columnFor asks the engine for a board's value, and whether that board alone is lost under p's ending.
// Where misère play needs a search, no size is marked as lost.
func columnFor(ctx context.Context, engine *strategy.Engine, p game.Position, board game.Board) (picture.Column, error) {
	value, err := engine.Value(ctx, board)
	if err != nil || !p.Misere() || misereBySearch(p) {
		return picture.Column{Size: board.Size, Value: value, Lost: !p.Misere() && value == 0}, err
	}
	alone, _ := game.New([]game.Board{board}, true) // any size makes a heap
	won, err := engine.Wins(ctx, alone)
	return picture.Column{Size: board.Size, Value: value, Lost: !won}, err
}

// misereBySearch reports whether a position is misère play that its boards' values do not decide.
func misereBySearch(p game.Position) bool {
	return p.Misere() && slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return !b.Rule.Game().Sized || games.TraitsOf(b.Rule).MisereBySearch })
}

func (c *chart) periodic() bool { return c.period.Length > 0 }

// A span is a run of sizes.
type span struct{ from, to int64 }

// spans chooses the sizes to draw: all from 0 if they fit, and otherwise
// windows round 0, the boards and both ends of the first period. A period that starts far beyond small boards is left out.
func (c *chart) spans() []span {
	anchors := []int64{0}
	for _, b := range c.boards {
		anchors = append(anchors, b.at)
	}
	if c.periodic() && (c.period.Preperiod < maxColumns || slices.Max(anchors) >= maxColumns) {
		anchors = append(anchors, c.period.Preperiod, c.period.Preperiod+c.period.Length-1)
	}
	slices.Sort(anchors)
	if last := anchors[len(anchors)-1]; last < maxColumns {
		secondPeriod := min(c.period.Preperiod+2*c.period.Length, roomyColumns-1)
		return []span{{to: max(last, secondPeriod, face.MinColumns-1)}}
	}
	for radius := int64(roomyColumns); ; radius-- {
		if spans, columns := windows(anchors, radius); columns <= roomyColumns || radius == 0 {
			return spans
		}
	}
}

// windows returns the sizes within radius of the ascending anchors, and how many columns they take with their gaps.
func windows(anchors []int64, radius int64) (spans []span, columns int64) {
	for _, anchor := range anchors {
		from, to := max(anchor-radius, 0), min(anchor+radius, game.MaxSize)
		if n := len(spans); n > 0 && from <= spans[n-1].to+2 { // a gap would save nothing
			spans[n-1].to = to
		} else {
			spans = append(spans, span{from, to})
		}
	}
	for _, run := range spans {
		columns += run.to - run.from + 2
	}
	return spans, columns - 1
}

// column returns the index of a size that is drawn, or else -1.
func (c *chart) column(size int64) int {
	return slices.IndexFunc(c.columns, func(column picture.Column) bool { return !column.Gap && column.Size == size })
}

// maxPlots is how many plots one picture holds.
const maxPlots = 2

// planPlots plots the first shapes of a position, and returns the letters of the others.
func planPlots(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis) (plots []face.Plot, leftOut []string) {
	ctx, cancel := withHalfTheTime(ctx)
	defer cancel()
	for i, board := range a.Position.Boards() {
		switch g, s := subjectOf(v, engine, a, i); {
		case board.Rule.Game().Sized:
		case len(plots) == maxPlots:
			leftOut = append(leftOut, game.Letter(i))
		default:
			p := g.Working.Plot(ctx, s)
			key := "shape.board"
			if s.Value == game.Unknown {
				key = "shape.board-unknown"
			}
			p.Heading = v.Say(key, words.With{"Board": game.Letter(i), "Notation": ui.Code(ui.Clip(board.String(), face.MaxPlotTitle)), "Value": face.ValueText(s.Value)})
			plots = append(plots, p)
		}
	}
	return plots, leftOut
}
