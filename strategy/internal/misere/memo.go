package misere

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// A heap is a board that has a move: the index of its rule, then its size in
// the low bits. The zero heap is no board.
type heap uint16

const (
	sizeBits = 11 // enough for maxTokens, and leaves enough for game.MaxBoards rules

	// Estimates of memory, for the bounds.
	entryBytes  = 56 // of a map entry, without its key's text
	optionBytes = 4
	sliceBytes  = 24
)

// An option is what one move leaves of a heap.
type option [2]heap

// A memo is what is known about the sums of boards under some rules.
type memo struct {
	rules   []game.Rule
	options [][]option      // by heap; nil until needed
	won     map[string]bool // by the heaps of a position, ascending
	bytes   int
	key     []byte // scratch
}

func newMemo(rules []game.Rule) *memo {
	heaps := len(rules) << sizeBits
	return &memo{rules: rules, options: make([][]option, heaps), won: map[string]bool{}, bytes: heaps * sliceBytes}
}

func (m *memo) heap(b game.Board) heap {
	if !live(b) {
		return 0
	}
	return heap(int64(slices.Index(m.rules, b.Rule))<<sizeBits | b.Size) // see sizeBits
}

func (m *memo) optionsOf(h heap) []option {
	if m.options[h] == nil {
		rule, size := m.rules[h>>sizeBits], int64(h)%(1<<sizeBits)
		part := func(size int64) heap { return m.heap(game.Board{Size: size, Rule: rule}) }
		for move := range rule.Moves(size) {
			m.options[h] = append(m.options[h], option{part(move.Leave), part(size - move.Take - move.Leave)})
		}
		// Large takes come first: they lead to small positions, which settle soonest.
		slices.Reverse(m.options[h])
		m.bytes += cap(m.options[h]) * optionBytes
	}
	return m.options[h]
}

// encode returns the key of some heaps. The next call overwrites it.
func (m *memo) encode(heaps []heap) []byte {
	m.key = m.key[:0]
	for _, h := range heaps {
		m.key = binary.LittleEndian.AppendUint16(m.key, uint16(h))
	}
	return m.key
}

// wins reports whether the player to move wins the sum of heaps, which are
// ascending. It gives up when the memo passes a number of bytes.
func (m *memo) wins(ctx context.Context, heaps []heap, limit int) (bool, error) {
	if won, known := m.won[string(m.encode(heaps))]; known {
		return won, nil
	}
	if m.bytes > limit {
		return false, ErrTooLarge
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	won, err := m.decide(ctx, heaps, limit)
	if err == nil {
		m.won[string(m.encode(heaps))] = won
		m.bytes += entryBytes + len(m.key)
	}
	return won, err
}

// decide looks for a move that leaves the opponent lost.
func (m *memo) decide(ctx context.Context, heaps []heap, limit int) (bool, error) {
	next := make([]heap, 0, len(heaps)+1)
	for i, h := range heaps {
		if i > 0 && h == heaps[i-1] {
			continue
		}
		for _, parts := range m.optionsOf(h) {
			next = append(append(next[:0], heaps[:i]...), heaps[i+1:]...)
			next = insert(insert(next, parts[0]), parts[1])
			if won, err := m.wins(ctx, next, limit); err != nil || !won {
				return err == nil, err
			}
		}
	}
	return len(heaps) == 0, nil
}

// insert adds h to ascending heaps, unless it is no board.
func insert(heaps []heap, h heap) []heap {
	if h == 0 {
		return heaps
	}
	heaps = append(heaps, h)
	for i := len(heaps) - 1; i > 0 && heaps[i-1] > h; i-- {
		heaps[i-1], heaps[i] = h, heaps[i-1]
	}
	return heaps
}
