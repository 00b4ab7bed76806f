package face

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// AllSized reports whether each board of a position is only a number of tokens.
func AllSized(p game.Position) bool {
	return !slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return !b.Rule.Game().Sized })
}

// Parts returns the size of each part that a move leaves of a board.
func Parts(b game.Board, m game.Move) []int64 {
	stays, splitOff := b.Rule.Play(b, m)
	if splitOff.Rule == nil {
		return []int64{stays.Size}
	}
	return []int64{stays.Size, splitOff.Size}
}

// Splits reports whether a move leaves two boards in place of one.
func Splits(b game.Board, m game.Move) bool {
	_, splitOff := b.Rule.Play(b, m)
	return splitOff.Rule != nil
}

// LeftBy prints the sizes that a move leaves of a board: "0", "7" or "2 + 4".
func LeftBy(b game.Board, m game.Move) string {
	if Splits(b, m) {
		return Join(Parts(b, m), " + ")
	}
	return words.Number(b.Size - Taken(b, m))
}

// Taken returns how many tokens a move takes from a board.
func Taken(b game.Board, m game.Move) int64 {
	stays, splitOff := b.Rule.Play(b, m)
	return b.Size - stays.Size - splitOff.Size
}

// TakeInWords is the [Game.Move] of a game of tokens. Its suffix tells whether a move takes, splits or does both.
func TakeInWords(b game.Board, m game.Move) (suffix string, values words.With) {
	take := Taken(b, m)
	values = words.With{"Move": game.Letter(m.Board) + b.Rule.WriteMove(m), "Board": game.Letter(m.Board), "Take": words.Number(take), "Size": words.Number(b.Size), "Left": LeftBy(b, m)}
	switch {
	case !Splits(b, m):
		return "", values
	case take == 0:
		return "_split", values
	}
	return "_both", values
}

// TakeLabel is the [Game.MoveLabel] of a game of tokens: "A −2", or "A −2 → 3+4" for a split.
func TakeLabel(b game.Board, m game.Move) string {
	label := game.Letter(m.Board) + " −" + words.Number(Taken(b, m))
	if Splits(b, m) {
		label += " → " + Join(Parts(b, m), "+")
	}
	return label
}

// MaxLabel is Discord's limit on a button's label, which is the shortest of a control's texts.
const MaxLabel = 80

// Spoken fits a move in words to a control.
func Spoken(inWords string) string { return ui.Clip(strings.ReplaceAll(inWords, "`", ""), MaxLabel) }

// Alone returns a board of some position as a position of its own, in normal play.
func Alone(b game.Board) game.Position {
	p, _ := game.New([]game.Board{b}, false) // a position held it, so it is valid
	return p
}

// Played returns what a legal move leaves of a board that never splits.
func Played(b game.Board, m game.Move) game.Board {
	m.Board = 0
	after, _ := Alone(b).Play(m) // only a split can fail, and these boards never split
	return after.Board(0)
}

// FirstMoves returns up to limit of a position's moves, of which there may be 10^18.
func FirstMoves(p game.Position, limit int) []game.Move {
	var moves []game.Move
	for m := range p.Moves() {
		if moves = append(moves, m); len(moves) == limit {
			break
		}
	}
	return moves
}
