package heap

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/heap"
)

const (
	maxMexRows    = 14 // moves that a mex step lists in the table for a rule that splits
	sampleRows    = 4  // of that table, when there are more
	maxReductions = 3  // boards of one rule that are brought into the first period
	maxTableSize  = 23 // the last size in a table of values
	// periodSearch is how many values may be computed just to name a period. It is small,
	// so that the search is a matter of milliseconds for any rule.
	periodSearch = 1 << 14
)

// derive teaches a rule on the largest of its boards.
func derive(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, group []int) (table, reasoning string, err error) {
	largest := slices.MaxFunc(group, func(i, j int) int { return cmp.Compare(a.Position.Board(i).Size, a.Position.Board(j).Size) })
	board, lastSize := a.Position.Board(largest), int64(maxTableSize)
	switch kind := rules.Of(board.Rule).Kind(); {
	case kind == rules.Nim:
		reasoning, err = mexStep(ctx, v, engine, board, a.Values[largest])
		reasoning, lastSize = reasoning+" "+v.Say("working.nim", nil), 7 // one row shows the pattern
	case formulas[kind] != "":
		reasoning, lastSize = byFormula(v, kind, a, group, largest), 15
	default:
		reasoning, err = deriveByPeriod(ctx, v, engine, a, group, largest)
	}
	if err != nil {
		return "", "", err
	}
	values, err := engine.Values(ctx, board.Rule, int(min(board.Size, lastSize)))
	return sizeTable(v, values), reasoning, err
}

func noPeriod(v words.Voice, rule game.Rule) string {
	key := "values.no-proof"
	switch h := rules.Of(rule); {
	case h.Kind() == rules.Nim:
		key = "values.never-repeats"
	case formulas[h.Kind()] != "":
		key = formulas[h.Kind()] + "-values"
	case h.Repeating() != "":
		key = "formula.repeating-values"
	case traits(rule).PeriodProvable:
		key = "values.no-period"
	}
	return v.Say(key, nil)
}

// sizeTable sets sizes, from 0, above their values, in rows that fit a phone.
func sizeTable(v words.Voice, values []int64) string {
	const cell = 3
	sizeLabel, valueLabel := v.Say("summary.size", nil), v.Say("summary.value", nil)
	margin := max(utf8.RuneCountInString(sizeLabel), utf8.RuneCountInString(valueLabel))
	var rows []string
	size := 0
	for row := range slices.Chunk(values, min(8, (face.PhoneColumns-margin)/cell)) {
		above, below := fmt.Appendf(nil, "%-*s", margin, sizeLabel), fmt.Appendf(nil, "%-*s", margin, valueLabel)
		for _, value := range row {
			above, below = fmt.Appendf(above, "%*d", cell, size), fmt.Appendf(below, "%*d", cell, value)
			size++
		}
		rows = append(rows, string(above)+"\n"+string(below))
	}
	return ui.Block([]string{ui.Paragraphs(rows...)})
}

// deriveByPeriod names the period, uses it to shrink the boards that are past the table, and derives the value of the largest.
func deriveByPeriod(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, group []int, largest int) (string, error) {
	board, value := a.Position.Board(largest), a.Values[largest]
	period, proved, err := engine.Period(ctx, board.Rule, periodSearch)
	if err != nil || !proved { // the working stands without a period
		step, err := mexStep(ctx, v, engine, board, value)
		return v.Say("working.no-period", nil) + " " + step, err
	}
	periodKey := "working.period"
	if _, ok := rules.Of(board.Rule).UpTo(); ok {
		periodKey = "working.remainder"
	}
	sentences := []string{v.Say(periodKey, face.PeriodValues(period))}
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
	moves := face.FirstMoves(face.Alone(board), maxMexRows+1)
	tabled := slices.ContainsFunc(moves, func(m game.Move) bool { return face.Splits(board, m) })
	many := len(moves) > maxMexRows || !tabled && len(moves) > face.MaxMexMoves
	if many {
		moves = moves[:sampleRows]
	}
	var sizes, values []string
	for _, m := range moves {
		value, err := face.XorOfParts(ctx, engine, board, m)
		if err != nil {
			return "", err
		}
		sizes, values = append(sizes, face.LeftBy(board, m)), append(values, value)
	}
	facts := words.With{"Size": words.Number(board.Size), "Value": words.Number(value), "Sizes": strings.Join(sizes, ", "), "Values": strings.Join(values, ", ")}
	var table string
	if tabled {
		rows := face.AlignColumns(slices.Insert(sizes, 0, v.Say("working.leaves", nil)), slices.Insert(values, 0, v.Say("summary.value", nil)))
		if many {
			rows = append(rows, "…")
		}
		table = v.Say("working.mex-table", facts) + "\n" + ui.Block(rows) + "\n"
	}
	key := "working.mex-few"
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
	}
	return table + v.Say(key, facts), nil
}
