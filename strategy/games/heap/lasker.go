package heap

import (
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

const wordLasker = "lasker"

// laskerCode is 4.[3]: take any number, or split in two.
var laskerCode = code{Digits: "43", Cycle: 1}

// lasker is the values of Lasker's Nim. A heap's is its size, except that 3 and 4 change places, as do 7 and 8, and so on.
type lasker struct{}

// laskerShift is what to add to a positive size, by its remainder modulo 4, to get its value.
var laskerShift = [4]int64{-1, 0, 0, 1}

// laskerSwap turns a size into its value, and a value into the only size that has it.
func laskerSwap(n int64) int64 { return max(0, n+laskerShift[n%4]) }

func (lasker) Value(b game.Board) int64 { return laskerSwap(b.Size) }

func (lasker) CountMoves(b game.Board) int64 { return b.Size + b.Size/2 }

func (lasker) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	parts := laskerSplits(b.Size, target)
	for _, part := range parts {
		dst = append(dst, Move{Leave: part}.On(0))
	}
	if left := laskerSwap(target); left < b.Size && len(parts) < game.MaxListed {
		dst = append(dst, Move{Take: b.Size - left}.On(0))
	}
	return dst
}

// laskerSplits returns the smaller parts of the first [MaxListed] splits that have the target value.
//
// The parts have values x and y, whose XOR is the target. The last two bits of x fix both shifts,
// and so x+y. Then x+y = (x XOR y) + 2(x AND y) gives the bits that they share, and each bit of
// the target may go to either.
func laskerSplits(size, target int64) (parts []int64) {
	for low := range int64(4) {
		twice := size - laskerShift[low] - laskerShift[(low^target)&3] - target
		shared, free := twice/2, target&^3
		if twice < 0 || twice%2 != 0 || shared&target != 0 || low&^target != shared&3 {
			continue
		}
		limit := len(parts) + game.MaxListed
		for subset := int64(0); len(parts) < limit; subset = (subset - free) & free { // ascending
			x := shared | subset | low
			if laskerSwap(x) > size/2 {
				break
			}
			if x != 0 && x != target {
				parts = append(parts, laskerSwap(x))
			}
			if subset == free {
				break
			}
		}
	}
	slices.Sort(parts)
	return parts[:min(len(parts), game.MaxListed)]
}
