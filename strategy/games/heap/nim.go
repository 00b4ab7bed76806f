package heap

import (
	"context"
	"math"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
)

// WordNim names Nim, and is also what people call all of these games.
const WordNim = "nim"

// NimRule allows any take.
var NimRule game.Rule = Rule{nim{math.MaxInt64}}

// nim is "take 1-k" for a k that no heap reaches.
type nim struct{ upTo }

func (nim) Kind() Kind     { return Nim }
func (nim) String() string { return WordNim }

func (nim) Range(context.Context, *grundy.Tables, int64, int64) (game.Values, error) {
	return upTo(game.MaxSize), nil // a constant costs no allocation
}

// upTo is the rule "take 1-k". It needs no table: a heap's value is its size modulo k+1.
type upTo int64

// UpTo returns k when the rule is exactly "take 1-k".
func (h Rule) UpTo() (int64, bool) {
	k, ok := h.takeRule.(upTo)
	return int64(k), ok
}

func (upTo) Kind() Kind { return Subtraction }

func (k upTo) String() string {
	if k == 1 {
		return WordTake + " 1"
	}
	return WordTake + " 1-" + numeral.Decimal(int64(k))
}

func (k upTo) after(size, take int64) int64 {
	if take = max(take, 0); take < min(size, int64(k)) {
		return take + 1
	}
	return noTake
}

func (k upTo) Range(context.Context, *grundy.Tables, int64, int64) (game.Values, error) {
	return min(k, upTo(game.MaxSize)), nil
}

func (k upTo) Value(b game.Board) int64 {
	if b.Size <= int64(k) {
		return b.Size
	}
	return b.Size % (int64(k) + 1)
}

func (k upTo) CountMoves(b game.Board) int64 { return min(b.Size, int64(k)) }

func (k upTo) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	take := k.Value(b) - target
	if take < 0 {
		take += int64(k) + 1
	}
	if target > int64(k) || take == 0 || take > b.Size {
		return dst
	}
	return append(dst, Move{Take: take}.On(0))
}
