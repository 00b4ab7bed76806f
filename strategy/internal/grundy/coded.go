package grundy

import (
	"context"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/octal"
)

// coded is what is known of an octal game or of Grundy's game.
type coded struct {
	*octal.Table
	rule game.Rule
}

func newCoded(rule game.Rule) coded {
	return coded{octal.New(octal.Rule{Digits: rule.Digits(), Unequal: rule.Kind() == game.Grundy}), rule}
}

func (c coded) length() int64       { return c.Len() }
func (c coded) covers(n int64) bool { return c.Covers(n) }
func (c coded) bytes() int          { return c.Bytes() + chunk }

func (c coded) extended(ctx context.Context, n int64) sequence {
	return coded{c.Extend(ctx, n), c.rule}
}

func (c coded) Moves(size int64) (moves int64) {
	for take := range c.rule.Takes(size) {
		whole, splits := c.rule.Options(size, take)
		if moves += splits; whole {
			moves++
		}
	}
	return moves
}

func (c coded) AppendMoves(dst []game.Move, size, target int64) []game.Move {
	if target == c.Value(size) { // by the definition of a mex
		return dst
	}
	limit := len(dst) + MaxListed
	for take := range c.rule.Takes(size) {
		whole, splits := c.rule.Options(size, take)
		if whole && c.Value(size-take) == target {
			dst = append(dst, game.Move{Take: take})
		}
		dst = c.appendSplits(dst, limit, take, size-take, splits, target)
	}
	return dst
}

// appendSplits appends, until dst has limit moves, the splits of rest that
// have the target value and a smaller part of at most most.
func (c coded) appendSplits(dst []game.Move, limit int, take, rest, most, target int64) []game.Move {
	// Once the smaller part is past the preperiod so is the larger, and the
	// splits repeat with the period: one round shows them all.
	searched := most
	preperiod, period, proved := c.Period()
	if preperiod = max(preperiod, 1); proved {
		searched = min(most, preperiod+period-1)
	}
	repeating := len(dst)
	for part := int64(1); part <= searched && len(dst) < limit; part++ {
		if c.Value(part)^c.Value(rest-part) == target {
			if dst = append(dst, game.Move{Take: take, Leave: part}); part < preperiod {
				repeating++
			}
		}
	}
	for i := repeating; proved && i < len(dst) && len(dst) < limit && dst[i].Leave+period <= most; i++ {
		dst = append(dst, game.Move{Take: take, Leave: dst[i].Leave + period})
	}
	return dst
}
