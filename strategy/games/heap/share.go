package heap

import (
	"math/bits"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/factor"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// The words that follow "take" where the takes depend on the heap's size.
const (
	wordHalf     = "half"
	wordDivisors = "divisors"
)

// readShare reads "divisors", or "half" with any words for "at most". If neither comes next it returns nil.
func readShare(r *scan.Reader) game.Rule {
	if r.Skip(wordDivisors) {
		return Rule{divisors{}}
	}
	start := r.Offset()
	r.Skip("from")
	_ = r.Skip("most") || r.Skip("upto") || r.Skip("1", "to") || r.Skip("1", "upto") || r.Skip("1", "-")
	_ = r.Skip("a") || r.Skip("1")
	if !r.Skip(wordHalf) {
		r.Rewind(start)
		return nil
	}
	r.Skip("most")
	return Rule{half{}}
}

// half is the rule "take at most half". A heap of 2k has value k, and one of 2k+1 the value of k.
//
// The moves from n reach every value up to n/2 but its own. So a heap of value 0 that can move
// can move to value 1, which is all that Ferguson's proof for misère play needs.
type half struct{}

func (half) Kind() Kind     { return Half }
func (half) String() string { return WordTake + " " + wordHalf }

func (half) after(size, take int64) int64 { return upTo(size/2).after(size, take) }

func (half) Value(b game.Board) int64 { return b.Size >> (bits.TrailingZeros64(^uint64(b.Size)) + 1) }

func (half) CountMoves(b game.Board) int64 { return b.Size / 2 }

// AppendMoves tries the sizes of value v, which are 2v, 4v+1, 8v+3 and so on.
func (half) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	for left := 2 * target; left < b.Size; left = 2*left + 1 {
		if take := b.Size - left; take <= b.Size/2 {
			return append(dst, Move{Take: take}.On(0))
		}
	}
	return dst
}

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
