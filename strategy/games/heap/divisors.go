package heap

import (
	"context"
	"math/bits"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/factor"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// divisors is the rule "take a divisor smaller than the heap". A heap's value is how many times 2 divides it.
type divisors struct{}

func (divisors) Kind() Kind     { return Divisors }
func (divisors) String() string { return WordTake + " " + wordDivisors }

// takes lists all the takes at once, because each call factors the size.
func (divisors) takes(size int64) []int64 {
	if size < 2 {
		return nil
	}
	all := factor.Divisors(size)
	return all[:len(all)-1]
}

func (d divisors) after(size, take int64) int64 {
	if take = max(take, 0); take >= size/2 {
		return noTake
	}
	if size%(take+1) == 0 {
		return take + 1
	}
	takes := d.takes(size)
	if i, _ := slices.BinarySearch(takes, take+1); i < len(takes) {
		return takes[i]
	}
	return noTake
}

func (d divisors) Range(context.Context, *grundy.Tables, int64, int64) (game.Values, error) {
	return d, nil
}

func (divisors) Value(b game.Board) int64 {
	if b.Size == 0 {
		return 0
	}
	return int64(bits.TrailingZeros64(uint64(b.Size)))
}

func (d divisors) CountMoves(b game.Board) int64 { return int64(len(d.takes(b.Size))) }

func (d divisors) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	limit := len(dst) + game.MaxListed
	for _, take := range d.takes(b.Size) {
		if len(dst) < limit && d.Value(game.Board{Size: b.Size - take}) == target {
			dst = append(dst, Move{Take: take}.On(0))
		}
	}
	return dst
}
