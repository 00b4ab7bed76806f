package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

const (
	maxLessons    = 4  // rules that the working derives
	maxMexMoves   = 8  // moves that a mex step lists one by one
	maxMexRows    = 14 // the same in the table for a rule that splits
	sampleRows    = 4  // of that table, when there are more
	maxReductions = 3  // boards of one rule that are brought into the first period
	maxTableSize  = 23 // the last size in a table of values
	// periodSearch is how many values may be computed just to name a period. It is small,
	// so that the search is a matter of milliseconds for any rule.
	periodSearch = 1 << 14
)

// A lesson derives the values of the boards that share a rule.
type lesson struct{ heading, table, reasoning string }

// lessonOn teaches a rule on the largest of its boards.
func lessonOn(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, group []int) (lesson, error) {
	if !a.Position.Board(group[0]).Rule.Game().Sized {
		return shapeLesson(ctx, v, engine, a, group), nil
	}
	largest := slices.MaxFunc(group, func(i, j int) int { return cmp.Compare(a.Position.Board(i).Size, a.Position.Board(j).Size) })
	board := a.Position.Board(largest)
	reasoning, err := kindOf(board.Rule).derive(ctx, v, engine, a, group, largest)
	if err != nil {
		return lesson{}, err
	}
	values, err := engine.Values(ctx, board.Rule, int(min(board.Size, kindOf(board.Rule).tableSize)))
	if err != nil {
		return lesson{}, err
	}
	return lesson{
		heading:   ruleLine(v, board.Rule, group...),
		table:     sizeTable(v, values),
		reasoning: reasoning,
	}, nil
}

// sizeTable sets sizes, from 0, above their values, in rows that fit a phone.
func sizeTable(v words.Voice, values []int64) string {
	const cell = 3
	sizeLabel, valueLabel := v.Say("summary.size", nil), v.Say("summary.value", nil)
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
	return ui.Block([]string{ui.Paragraphs(rows...)})
}

// deriveNim derives the value of the largest board, and says that in Nim it is always the size.
func deriveNim(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, _ []int, largest int) (string, error) {
	step, err := mexStep(ctx, v, engine, a.Position.Board(largest), a.Values[largest])
	return step + " " + v.Say("working.nim", nil), err
}

// deriveByPeriod names the period, uses it to shrink the boards that are past the table, and derives the value of the largest.
func deriveByPeriod(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, group []int, largest int) (string, error) {
	board, value := a.Position.Board(largest), a.Values[largest]
	period, proved, err := engine.Period(ctx, board.Rule, periodSearch)
	if err != nil || !proved { // the working stands without a period
		step, err := mexStep(ctx, v, engine, board, value)
		return v.Say("working.no-period", nil) + " " + step, err
	}
	sentences := []string{v.Say(kindOf(board.Rule).period, periodValues(period))}
	for _, i := range group {
		size := a.Position.Board(i).Size
		periods := (size - period.Preperiod) / period.Length
		if size <= maxTableSize || periods < 1 || len(sentences) >= maxReductions && i != largest {
			continue
		}
		reduced := size - periods*period.Length
		sentences = append(sentences, v.Say("working.same-as", words.With{
			"Board": game.Letter(i), "Size": words.Number(size), "Times": words.Number(periods), "Period": words.Number(period.Length), "Small": words.Number(reduced),
		}))
		if i == largest {
			board.Size = reduced
		}
	}
	if len(sentences) == 1 && period.Preperiod > board.Size { // it would be of no use here
		sentences = nil
	}
	step, err := mexStep(ctx, v, engine, board, value)
	return strings.Join(append(sentences, step), " "), err
}

// mexStep derives a board's value as the mex: the smallest value that none of its moves reaches.
func mexStep(ctx context.Context, v words.Voice, engine *strategy.Engine, board game.Board, value int64) (string, error) {
	alone, err := game.New([]game.Board{board}, false)
	if err != nil {
		return "", err
	}
	moves := firstMoves(alone, maxMexRows+1)
	tabled := slices.ContainsFunc(moves, words.Splits)
	many := len(moves) > maxMexRows || !tabled && len(moves) > maxMexMoves
	if many {
		moves = moves[:sampleRows]
	}
	var sizes, values []string
	for _, m := range moves {
		parts, sum, err := valuesLeft(ctx, engine, board, m)
		if err != nil {
			return "", err
		}
		sizes, values = append(sizes, words.LeftBy(m, board.Size)), append(values, xorOf(parts, sum, 0))
	}
	facts := words.With{"Size": words.Number(board.Size), "Value": words.Number(value), "Sizes": strings.Join(sizes, ", "), "Values": strings.Join(values, ", ")}
	var table string
	if tabled {
		rows := alignColumns(slices.Insert(sizes, 0, v.Say("working.leaves", nil)), slices.Insert(values, 0, v.Say("summary.value", nil)))
		if many {
			rows = append(rows, "…")
		}
		table = v.Say("working.mex-table", facts) + "\n" + ui.Block(rows) + "\n"
	}
	var key string
	switch {
	case len(moves) == 0:
		key = "working.mex-stuck"
	case many && value == 0:
		key = "working.mex-many-zero"
	case many:
		key = "working.mex-many"
	case tabled:
		key = "working.mex-missing"
	case len(moves) == 1:
		key = "working.mex-one"
	default:
		key = "working.mex-few"
	}
	return table + v.Say(key, facts), nil
}

// valuesLeft returns the value of each part that a move leaves of a board, and their XOR.
func valuesLeft(ctx context.Context, engine *strategy.Engine, board game.Board, m game.Move) (values []int64, sum int64, err error) {
	sizes := []int64{board.Size - heap.MoveOf(m).Take}
	if words.Splits(m) {
		sizes = []int64{heap.MoveOf(m).Leave, sizes[0] - heap.MoveOf(m).Leave}
	}
	for _, size := range sizes {
		value, err := engine.Value(ctx, game.Board{Size: size, Rule: board.Rule})
		if err != nil {
			return nil, 0, err
		}
		values, sum = append(values, value), sum^value
	}
	return values, sum, nil
}
