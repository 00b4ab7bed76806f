package words

import (
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// Splits reports whether a move leaves two boards in place of one.
func Splits(m game.Move) bool { return heap.MoveOf(m).Leave > 0 }

// MoveSuffix ends the key of a message that depends on whether a move takes, splits or does both.
func MoveSuffix(m game.Move) string {
	switch {
	case !Splits(m):
		return ""
	case heap.MoveOf(m).Take == 0:
		return "_split"
	}
	return "_both"
}

// Move says what a move does to a board of the given size: "take 2 from A (7 → 5)".
func (v Voice) Move(m game.Move, size int64) string {
	return v.Say("move_in_words.take"+MoveSuffix(m), MoveValues(m, size))
}

// LeftBy prints what a move leaves of a board of the given size: "0", "7" or "2 + 4".
func LeftBy(m game.Move, size int64) string {
	if Splits(m) {
		return Number(heap.MoveOf(m).Leave) + " + " + Number(size-heap.MoveOf(m).Take-heap.MoveOf(m).Leave)
	}
	return Number(size - heap.MoveOf(m).Take)
}

// MoveValues fills the placeholders that describe a move on a board of the given size.
func MoveValues(m game.Move, size int64) With {
	return With{"Move": heap.Format(m), "Board": game.Letter(m.Board), "Take": Number(heap.MoveOf(m).Take), "Size": Number(size), "Left": LeftBy(m, size)}
}
