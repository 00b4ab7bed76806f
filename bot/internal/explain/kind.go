package explain

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// A kind holds all that explanations say differently for one kind of game.
type kind struct {
	// derive shows how the largest of a group of boards with one rule gets its value.
	derive         func(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, group []int, largest int) (string, error)
	tableSize      int64  // the last size in the working's table of values
	period         string // the key of the working's sentence on a proved period
	noPeriod       string // the key of the sentence that says why no period is given
	periodProvable bool   // a run of values could prove a period
	valueIsSize    bool   // so a move's effect on the value goes without saying
	misereBySearch bool   // values do not tell who wins misère play
}

// kindOf is the one place in this package that tells the kinds of heap apart.
func kindOf(rule game.Rule) kind {
	k := kind{derive: deriveByPeriod, tableSize: maxTableSize, period: "working.period", noPeriod: "values.no-proof", misereBySearch: words.Coded(rule)}
	switch heap.Of(rule).Kind() {
	case heap.Nim:
		k.derive, k.noPeriod, k.valueIsSize = deriveNim, "values.never-repeats", true
		k.tableSize = 7 // one row shows the pattern
	case heap.Subtraction, heap.Octal:
		k.noPeriod, k.periodProvable = "values.no-period", true
		if _, ok := heap.Of(rule).UpTo(); ok {
			k.period = "working.remainder"
		}
	}
	return withFormula(k, rule)
}

// misereBySearch reports whether a position is misère play that its boards' values do not decide.
func misereBySearch(p game.Position) bool {
	return p.Misere() && slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return !b.Rule.Game().Sized || kindOf(b.Rule).misereBySearch })
}
