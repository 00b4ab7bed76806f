package misere

import (
	"context"
	"encoding/binary"
	"math/bits"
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

// verdicts say whether the player to move wins, by the boards of a position, ascending.
// A search spends most of its time here, and a number is found much faster than a string.
type verdicts struct {
	short map[uint64]bool // of the positions that [pack] can take
	long  map[string]bool
	key   []byte // scratch
}

func newVerdicts() verdicts { return verdicts{short: map[uint64]bool{}, long: map[string]bool{}} }

func (v *verdicts) get(boards []boardID) (won, known bool) {
	if key, fits := pack(boards); fits {
		won, known = v.short[key]
	} else {
		won, known = v.long[string(v.encode(boards))]
	}
	return won, known
}

func (v *verdicts) put(boards []boardID, won bool) {
	if key, fits := pack(boards); fits {
		v.short[key] = won
	} else {
		v.long[string(v.encode(boards))] = won
	}
}

// pack gives each id as many bits as the largest needs, and ends with that width.
// No id is 0, so different positions get different keys.
func pack(boards []boardID) (key uint64, fits bool) {
	const widthBits = 5
	if len(boards) == 0 {
		return 0, true
	}
	width := bits.Len32(uint32(boards[len(boards)-1]))
	if width*len(boards) > 64-widthBits {
		return 0, false
	}
	for _, id := range boards {
		key = key<<width | uint64(id)
	}
	return key<<widthBits | uint64(width), true
}

// encode returns the key of any boards. The next call overwrites it.
func (v *verdicts) encode(boards []boardID) []byte {
	key := v.key[:0]
	for _, id := range boards {
		if id >= 1<<15 { // a rare id takes four bytes, and sets the first bit to say so
			key = binary.BigEndian.AppendUint16(key, uint16(id>>16)|1<<15)
		}
		key = binary.BigEndian.AppendUint16(key, uint16(id))
	}
	v.key = key
	return key
}
