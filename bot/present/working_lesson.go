package present

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

const (
	maxLessons   = 4  // rules that the working derives
	maxMexMoves  = 6  // moves that a mex step lists one by one
	maxTableSize = 23 // the last size in a table of values
	maxNimTable  = 7  // the same for Nim, where one row shows the pattern
	// periodSearch is how many values may be computed just to name a period. It is small,
	// so that the search is a matter of milliseconds for any rule.
	periodSearch = 1 << 14
)

// A lesson derives the values of the boards that share a rule.
type lesson struct{ heading, table, reasoning string }

// groupByRule returns the indexes of the boards that share each rule.
func groupByRule(p game.Position) [][]int {
	var groups [][]int
	for i, board := range p.Boards() {
		g := slices.IndexFunc(groups, func(group []int) bool { return p.Board(group[0]).Rule == board.Rule })
		if g < 0 {
			g, groups = len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}

// lesson teaches a rule on the largest of its boards.
func (v Voice) lesson(ctx context.Context, engine *strategy.Engine, a strategy.Analysis, group []int) (lesson, error) {
	largest := slices.MaxFunc(group, func(i, j int) int { return cmp.Compare(a.Position.Board(i).Size, a.Position.Board(j).Size) })
	board := a.Position.Board(largest)
	step, err := v.mexStep(ctx, engine, a, largest)
	if err != nil {
		return lesson{}, err
	}
	last := min(board.Size, maxTableSize)
	if board.Rule.Kind() == game.Nim {
		last = min(last, maxNimTable)
	}
	values, err := engine.Values(ctx, board.Rule, int(last))
	if err != nil {
		return lesson{}, err
	}
	letters := make([]string, len(group))
	for i, index := range group {
		letters[i] = game.Letter(index)
	}
	return lesson{
		heading:   v.say("working.rule", with{"Boards": strings.Join(letters, ", "), "Rule": v.Rule(board.Rule)}),
		table:     v.sizeTable(values),
		reasoning: step + " " + v.pattern(ctx, engine, board),
	}, nil
}

// sizeTable sets sizes, from 0, above their values, in rows that fit a phone.
func (v Voice) sizeTable(values []int64) string {
	const cell = 3
	sizeLabel, valueLabel := v.say("summary.size", nil), v.say("summary.value", nil)
	margin := max(utf8.RuneCountInString(sizeLabel), utf8.RuneCountInString(valueLabel))
	var rows []string
	size := 0
	for row := range slices.Chunk(values, min(8, (phoneColumns-margin)/cell)) {
		above, below := fmt.Appendf(nil, "%-*s", margin, sizeLabel), fmt.Appendf(nil, "%-*s", margin, valueLabel)
		for _, value := range row {
			above, below = fmt.Appendf(above, "%*d", cell, size), fmt.Appendf(below, "%*d", cell, value)
			size++
		}
		rows = append(rows, string(above)+"\n"+string(below))
	}
	return block([]string{joinParts(rows...)})
}

// mexStep derives one board's value from the values that its moves reach.
func (v Voice) mexStep(ctx context.Context, engine *strategy.Engine, a strategy.Analysis, index int) (string, error) {
	board, value := a.Position.Board(index), a.Values[index]
	alone, err := game.New([]game.Board{board}, false)
	if err != nil {
		return "", err
	}
	facts := with{"Board": game.Letter(index), "Size": number(board.Size), "Value": number(value)}
	moves := firstMoves(alone, maxMexMoves+1)
	switch {
	case len(moves) == 0:
		return v.say("working.mex-stuck", facts), nil
	case len(moves) > maxMexMoves && value == 0:
		return v.say("working.mex-many-zero", facts), nil
	case len(moves) > maxMexMoves:
		return v.say("working.mex-many", facts), nil
	}
	var sizes, values []string
	for _, m := range moves {
		reached, err := valueLeft(ctx, engine, alone, m)
		if err != nil {
			return "", err
		}
		sizes, values = append(sizes, sizesLeft(alone, m)), append(values, number(reached))
	}
	facts["Sizes"], facts["Values"] = strings.Join(sizes, ", "), strings.Join(values, ", ")
	if len(moves) == 1 {
		return v.say("working.mex-one", facts), nil
	}
	return v.say("working.mex-few", facts), nil
}

// valueLeft returns the value of what a move leaves of its board.
func valueLeft(ctx context.Context, engine *strategy.Engine, p game.Position, m game.Move) (int64, error) {
	var sum int64
	for _, size := range p.Leaves(m) {
		value, err := engine.Value(ctx, game.Board{Size: size, Rule: p.Board(m.Board).Rule})
		if err != nil {
			return 0, err
		}
		sum ^= value
	}
	return sum, nil
}

// pattern gives the short cut to a board's value, if one is proved.
func (v Voice) pattern(ctx context.Context, engine *strategy.Engine, board game.Board) string {
	if board.Rule.Kind() == game.Nim {
		return v.say("working.nim", nil)
	}
	if k, ok := board.Rule.UpTo(); ok {
		return v.say("working.remainder", with{"Period": number(k + 1)})
	}
	period, proved, err := engine.Period(ctx, board.Rule, periodSearch)
	if err != nil || !proved { // the working stands without a period
		return v.say("working.no-period", nil)
	}
	text := v.say("working.period", with{"Period": number(period.Length), "Preperiod": number(period.Preperiod)})
	if board.Size < period.Preperiod+period.Length {
		return text
	}
	small := period.Preperiod + (board.Size-period.Preperiod)%period.Length
	return text + " " + v.say("working.same-as", with{"Size": number(board.Size), "Small": number(small)})
}
