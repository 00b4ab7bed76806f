package misere

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/budget"
)

// A boardID stands for a board that has a move: the index of its rule, then its size in the low
// bits. Zero is no board.
type boardID uint32

const (
	sizeBits = 11 // enough for maxTokens

	// withNext marks the first part of a split in a list of options. The other part follows it.
	withNext boardID = 1 << 31

	// Estimates of memory, for the bounds.
	entryBytes = 56 // of a map entry, without what its key or value points to
	idBytes    = 4
)

// A memo is what is known about the sums of some boards, and of what they can become.
type memo struct {
	rules   []game.Rule
	indexes map[game.Rule]int     // in rules
	options map[boardID][]boardID // what each move leaves of a board
	won     verdicts
	bytes   int
}

func newMemo(rules []game.Rule) *memo {
	m := &memo{indexes: map[game.Rule]int{}, options: map[boardID][]boardID{}, won: newVerdicts()}
	for _, rule := range rules {
		m.index(rule)
	}
	return m
}

func (m *memo) Bytes() int { return m.bytes }

// index numbers the rules as they turn up, for a move may change a board's rule.
func (m *memo) index(rule game.Rule) int {
	i, known := m.indexes[rule]
	if !known {
		i = len(m.rules)
		m.rules, m.indexes[rule] = append(m.rules, rule), i
		m.bytes += 2 * entryBytes
	}
	return i
}

func (m *memo) id(b game.Board) boardID {
	if b.Rule == nil || !b.HasMove() {
		return 0
	}
	known := len(m.rules)
	index := m.index(b.Rule)
	if index == known { // a rule that holds a shape is about as large as its notation
		m.bytes += len(b.Rule.Write(b))
	}
	return boardID(int64(index)<<sizeBits | b.Size)
}

func (m *memo) optionsOf(id boardID) []boardID {
	if options := m.options[id]; options != nil {
		return options
	}
	return m.listOptions(id)
}

func (m *memo) listOptions(id boardID) (options []boardID) {
	b := game.Board{Size: int64(id) % (1 << sizeBits), Rule: m.rules[id>>sizeBits]}
	for move := range b.Moves() {
		stays, splitOff := b.Rule.Play(b, move)
		if options = append(options, m.id(stays)); splitOff.Size > 0 {
			options = append(options, m.id(splitOff)|withNext)
		}
	}
	// Large takes come first: they lead to small positions, which settle soonest.
	slices.Reverse(options)
	m.options[id] = options
	m.bytes += entryBytes + cap(options)*idBytes
	return options
}

// wins reports whether the player to move wins the sum of boards, which are
// ascending. It gives up when the memo passes a number of bytes.
func (m *memo) wins(ctx context.Context, boards []boardID, limit int) (bool, error) {
	if won, known := m.won.get(boards); known {
		return won, nil
	}
	if m.bytes > limit {
		return false, budget.ErrTooLarge
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	won, err := m.decide(ctx, boards, limit)
	if err == nil {
		m.won.put(boards, won)
		m.bytes += entryBytes + len(m.won.encode(boards))
	}
	return won, err
}

// decide looks for a move that leaves the opponent lost.
func (m *memo) decide(ctx context.Context, boards []boardID, limit int) (bool, error) {
	next := make([]boardID, 0, 32) // a constant room stays on the stack, and few sums outgrow it
	for i, id := range boards {
		if i > 0 && id == boards[i-1] {
			continue
		}
		for options := m.optionsOf(id); len(options) > 0; options = options[1:] {
			next = append(append(next[:0], boards[:i]...), boards[i+1:]...)
			if options[0]&withNext != 0 {
				next, options = insert(next, options[0]&^withNext), options[1:]
			}
			next = insert(next, options[0])
			if won, err := m.wins(ctx, next, limit); err != nil || !won {
				return err == nil, err
			}
		}
	}
	return len(boards) == 0, nil
}

// insert adds id to ascending boards, unless it is no board.
func insert(boards []boardID, id boardID) []boardID {
	if id == 0 {
		return boards
	}
	boards = append(boards, id)
	for i := len(boards) - 1; i > 0 && boards[i-1] > id; i-- {
		boards[i-1], boards[i] = id, boards[i-1]
	}
	return boards
}
