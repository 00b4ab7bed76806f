package octal

import (
	"bytes"
	"crypto/subtle"
	"slices"
)

// A search takes splits in blocks that double from the first length to the last.
const (
	firstBlock = 1024
	lastBlock  = 8192
)

// A solver computes one value after another.
type solver struct {
	clears, shrinks, splits []int // the takes that leave no, one and two parts
	unequal                 bool

	values []value
	space  space

	// The values' low bytes, and the same backwards from the end of mirror. The
	// two parts of successive splits then run the same way in memory.
	low, mirror []byte

	ahead   [batch]marks // for the sizes of the current batch
	done    int          // how many of those have their value
	seen    *marks       // for the current size
	missing []value
	sums    [lastBlock]byte
}

// newSolver makes room for the known values, which the caller must then push.
func newSolver(rule Rule, known int) *solver {
	s := &solver{
		clears: rule.takes(leaveNone), shrinks: rule.takes(leaveOne), splits: rule.takes(leaveTwo),
		unequal: rule.Unequal,
	}
	s.space = newSpace(s.splits)
	s.grow(known)
	return s
}

// grow makes room for twice n values, up to MaxLen.
func (s *solver) grow(n int) {
	more := min(2*n, MaxLen) - len(s.values)
	s.values, s.low = slices.Grow(s.values, more), slices.Grow(s.low, more)
	s.mirror = append(make([]byte, more, more+len(s.mirror)), s.mirror...)
}

func (s *solver) push(v value) {
	n := len(s.values)
	if n == len(s.mirror) {
		s.grow(n)
	}
	s.values, s.low = append(s.values, v), append(s.low, byte(v))
	s.mirror[len(s.mirror)-1-n] = byte(v)
	s.space.add(n, v)
}

// step computes the next value, and reports whether it fits.
func (s *solver) step() bool {
	if s.done == 0 {
		s.startBatch()
	}
	s.seen, s.done = &s.ahead[s.done], (s.done+1)%batch
	n := len(s.values)
	var v int
	if s.space.mask == 0 {
		s.markMoves(n, n)
		v = s.seen.next(0)
	} else {
		v = s.sparseMex(n)
	}
	if v == valueLimit {
		return false
	}
	s.push(value(v))
	return true
}

// startBatch marks the splits with a rare part for the next few sizes. Those
// that it leaves out have a part below batch, and sparseMex marks those.
func (s *solver) startBatch() {
	s.space.review(s.values)
	for i := range s.ahead {
		clear(s.ahead[i][:s.space.bound()])
	}
	for _, take := range s.splits {
		left := len(s.values) - take
		markRare(&s.ahead, s.space.rareBelow(left), s.values, left)
	}
}

// lastSplit is the largest smaller part into which left tokens can split.
func (s *solver) lastSplit(left int) int {
	if s.unequal {
		left--
	}
	return left / 2
}

// markMoves marks the moves from size n, but for splits with both parts above upTo.
func (s *solver) markMoves(n, upTo int) {
	if slices.Contains(s.clears, n) {
		s.seen[0] = 1
	}
	for _, take := range s.shrinks {
		if take < n {
			s.seen[s.values[n-take]] = 1
		}
	}
	for _, take := range s.splits {
		left := n - take
		if count := min(upTo, s.lastSplit(left)); count > 0 {
			s.seen.markPairs(s.values[1:1+count], s.values[left-count:left])
		}
	}
}

// sparseMex finds the value of size n. The splits with a rare part settle the
// least common value that no move reaches. That is the answer, unless a rare
// value below it is not reached either.
func (s *solver) sparseMex(n int) int {
	if s.unequal && n%2 == 0 {
		s.seen[0] = 0 // the halves may have marked it; it is rare, so it is searched for
	}
	// Marking is cheaper than searching until the frequent values are found,
	// which takes about as many splits as there are values.
	head := max(batch, s.space.bound()/max(len(s.splits), 1))
	s.markMoves(n, head)

	s.missing = s.missing[:0]
	v := s.seen.next(0)
	for ; v < s.space.bound() && !s.space.common(n, v); v = s.seen.next(v + 1) {
		s.missing = append(s.missing, value(v))
	}
	from, block := head+1, firstBlock
	for len(s.missing) > 0 && from <= n/2 {
		for _, take := range s.splits {
			s.search(n-take, from, block)
		}
		from, block = from+block, min(2*block, lastBlock)
	}
	if len(s.missing) > 0 {
		return int(s.missing[0])
	}
	return v
}

// search drops from missing the values of a block of splits of left tokens,
// whose smaller parts start at from. It compares low bytes, for which the
// standard library has vector code, and confirms each hit in full.
func (s *solver) search(left, from, block int) {
	block = min(block, s.lastSplit(left)+1-from)
	if block <= 0 || len(s.missing) == 0 {
		return
	}
	sums := s.sums[:block]
	subtle.XORBytes(sums, s.low[from:from+block], s.mirror[len(s.mirror)-1-(left-from):])
	s.missing = slices.DeleteFunc(s.missing, func(v value) bool {
		for at := 0; ; at++ {
			skip := bytes.IndexByte(sums[at:], byte(v))
			if skip < 0 {
				return false
			}
			if at += skip; s.values[from+at]^s.values[left-from-at] == v {
				return true
			}
		}
	})
}

// batch is how many successive sizes share one pass over the rare parts.
const batch = 8

// A marks holds 1 for each value that some move is known to reach. Any value
// indexes it without a bounds check. The spare bytes stay 0 to end a scan, and
// spread the marks of a batch over the processor's cache.
type marks [valueLimit + 512]byte

// next returns the least unmarked number from v on.
func (m *marks) next(v int) int { return v + bytes.IndexByte(m[v:], 0) }

// markPairs marks the sums of small, read forwards, and large, read backwards.
func (m *marks) markPairs(small, large []value) {
	for len(small) >= 4 && len(large) >= 4 {
		last := len(large) - 4
		a, b := (*[4]value)(small), (*[4]value)(large[last:])
		m[a[0]^b[3]], m[a[1]^b[2]], m[a[2]^b[1]], m[a[3]^b[0]] = 1, 1, 1, 1
		small, large = small[4:], large[:last]
	}
	for i, v := range small {
		m[v^large[len(large)-1-i]] = 1
	}
}

// markRare marks the splits with one of the given parts, for a batch of sizes
// of which the first leaves left tokens. Their other parts lie side by side.
func markRare(seen *[batch]marks, rare []part, values []value, left int) {
	for _, r := range rare {
		other := left - int(r.size)
		v := (*[batch]value)(values[other : other+batch])
		seen[0][r.value^v[0]] = 1
		seen[1][r.value^v[1]] = 1
		seen[2][r.value^v[2]] = 1
		seen[3][r.value^v[3]] = 1
		seen[4][r.value^v[4]] = 1
		seen[5][r.value^v[5]] = 1
		seen[6][r.value^v[6]] = 1
		seen[7][r.value^v[7]] = 1
	}
}
