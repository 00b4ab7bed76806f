package heap

import (
	"context"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/table"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// infinite is a rule that takes the members of an infinite set.
type infinite table.Infinite

// infiniteNames has the word for each set, which follows "take".
var infiniteNames = [...]string{table.Squares: "squares", table.Primes: "primes", table.Fibonacci: "fibonacci"}

// readInfinite reads the name of a set, in the singular too, if one comes next.
func readInfinite(r *scan.Reader) (infinite, bool) {
	for set, name := range infiniteNames {
		if r.Skip(name) || r.Skip(strings.TrimSuffix(name, "s")) || r.Skip(name+"s") {
			_ = r.Skip("numbers") || r.Skip("number")
			return infinite(set), true
		}
	}
	return 0, false
}

func (s infinite) Kind() Kind     { return Kind(infiniteNames[s]) }
func (s infinite) String() string { return WordTake + " " + infiniteNames[s] }

func (s infinite) after(size, take int64) int64 {
	if size = min(size, game.MaxSize); take < size {
		if next := table.Infinite(s).After(max(take, 0)); next <= size {
			return next
		}
	}
	return noTake
}

func (s infinite) Range(ctx context.Context, tables *grundy.Tables, _, hi int64) (game.Values, error) {
	values, err := table.OfInfinite(ctx, tables, table.Infinite(s), hi)
	return takeValues{values}, err
}
