// Package grundy computes the Grundy values of single boards and proves their
// periods, in bounded memory and for no longer than a context allows.
package grundy

import (
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// MaxListed is how many moves of one board a [View] lists before it may stop.
// No board of a match has as many to one value.
const MaxListed = 512

// A View answers at once about a range of board sizes under one rule.
type View interface {
	// Value is the Grundy value of a board.
	Value(size int64) int64
	// Moves counts a board's legal moves.
	Moves(size int64) int64
	// AppendMoves appends the moves that give a board the target value, in the
	// order of [game.Rule.Moves]. Their Board is left for the caller to fill in.
	AppendMoves(dst []game.Move, size, target int64) []game.Move
}

// upTo is the rule "take 1-k" in closed form. Nim is the case where no board
// is larger than k.
type upTo int64

func (k upTo) Value(size int64) int64 {
	if size <= int64(k) {
		return size
	}
	return size % (int64(k) + 1)
}

func (k upTo) Moves(size int64) int64 { return min(size, int64(k)) }

func (k upTo) AppendMoves(dst []game.Move, size, target int64) []game.Move {
	take := k.Value(size) - target
	if take < 0 {
		take += int64(k) + 1
	}
	if target > int64(k) || take == 0 || take > size {
		return dst
	}
	return append(dst, game.Move{Take: take})
}

// span holds a subtraction game's values for consecutive sizes.
type span struct {
	takes  takes
	from   int64
	values []value
}

func (s *span) Value(size int64) int64 { return int64(s.values[size-s.from]) }

func (s *span) Moves(size int64) int64 {
	n, _ := slices.BinarySearch(s.takes, size+1)
	return int64(n)
}

func (s *span) AppendMoves(dst []game.Move, size, target int64) []game.Move {
	limit := len(dst) + MaxListed
	for _, take := range s.takes {
		if take > size || len(dst) == limit {
			break
		}
		if s.Value(size-take) == target {
			dst = append(dst, game.Move{Take: take})
		}
	}
	return dst
}
