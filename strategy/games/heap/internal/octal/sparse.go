package octal

import (
	"math/bits"
	"slices"
)

// A mask sorts values into common ones, which have an odd number of its bits,
// and rare ones. Two common parts sum to a rare value, so a split with a common
// value has a rare part. That is true of any mask: a poor one only costs time.
type mask uint32

// key is what a mask is applied to: the value, and below it the parity of the
// tokens left by a split. Some games have few rare sizes only with that bit.
func key(v, left int) int { return v<<1 | left&1 }

func (m mask) common(key int) bool { return bits.OnesCount32(uint32(m)&uint32(key))&1 != 0 }

// bestMask returns the mask that leaves the fewest keys rare, and how many,
// given the count of each key. The counts' length must be a power of two.
func bestMask(counts []int32, useParity bool) (best mask, rare int) {
	// The Walsh-Hadamard transform gives rare minus common for every mask.
	excess := slices.Clone(counts)
	for half := 1; half < len(excess); half *= 2 {
		for i := range excess {
			if i&half == 0 {
				a, b := excess[i], excess[i+half]
				excess[i], excess[i+half] = a+b, a-b
			}
		}
	}
	for m, e := range excess {
		if e < excess[best] && (useParity || m&1 == 0) {
			best = mask(m)
		}
	}
	return best, int(excess[0]+excess[best]) / 2
}

// A part is a size with its value.
type part struct {
	size  int32
	value value
}

// A space tracks which sizes are rare, under the best mask for the values so far.
type space struct {
	// The parity of a size helps only if that of every splitting take is the same.
	take      int
	useParity bool

	counts   []int32 // by key
	mask     mask    // 0 while too many sizes are rare for it to pay
	rare     []part  // ascending, from batch on: a batch cannot use smaller ones
	reviewAt int     // the number of values at which to choose the mask again
}

func newSpace(splits []int) space {
	s := space{counts: make([]int32, 2)}
	if len(splits) > 0 {
		s.take = splits[0]
		s.useParity = !slices.ContainsFunc(splits, func(take int) bool { return (take-s.take)%2 != 0 })
	}
	return s
}

// bound is a power of two above every value so far, and so above their sums.
func (s *space) bound() int { return len(s.counts) / 2 }

func (s *space) common(size, v int) bool { return s.mask.common(key(v, size-s.take)) }

func (s *space) add(size int, v value) {
	for int(v) >= s.bound() {
		s.counts = append(s.counts, make([]int32, len(s.counts))...)
	}
	s.counts[key(int(v), size-s.take)]++
	s.list(size, v)
}

func (s *space) list(size int, v value) {
	if s.mask != 0 && size >= batch && !s.common(size, int(v)) {
		s.rare = append(s.rare, part{int32(size), v})
	}
}

func (s *space) rareBelow(size int) []part {
	end := len(s.rare)
	for end > 0 && int(s.rare[end-1].size) >= size {
		end--
	}
	return s.rare[:end]
}

// review chooses the mask again whenever the values have grown by an eighth.
func (s *space) review(values []value) {
	if len(values) < s.reviewAt {
		return
	}
	s.reviewAt = len(values) + len(values)/8 + 64
	best, rare := bestMask(s.counts, s.useParity)
	if rare > len(values)/4 {
		best = 0
	}
	if best != s.mask {
		s.mask, s.rare = best, s.rare[:0]
		for size, v := range values {
			s.list(size, v)
		}
	}
}
