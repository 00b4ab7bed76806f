package table

import (
	"math"
	"math/bits"
	"slices"
)

// A value never exceeds the number of takes, of which a finite set has at most 256.
type value = uint16

// noBoard stands for the value of a negative size. No mex ever reaches it, so
// small boards need no special case.
const noBoard value = math.MaxUint16

// takes is a finite subtraction set, ascending.
type takes []int64

// width is the largest take: that many consecutive values, a window, decide
// all later ones. The window at n holds the values of sizes n-width to n-1.
func (t takes) width() int { return int(t[len(t)-1]) }

// fill computes the rest of buf from the window at its start.
func (t takes) fill(buf []value) {
	for n := t.width(); n < len(buf); n++ {
		// One pass looks at 64 candidates; most rules never need a second.
		for base := value(0); ; base += 64 {
			var seen uint64
			for _, take := range t {
				seen |= 1 << (buf[n-int(take)] - base)
			}
			if seen != math.MaxUint64 {
				buf[n] = base + value(bits.TrailingZeros64(^seen))
				break
			}
		}
	}
}

// A finder looks for one window in a stream of values, by Rabin and Karp's
// rolling hash. A match is always confirmed value by value.
type finder struct {
	want    []value
	target  uint64 // the hash of want
	current uint64 // the hash of the stream's latest window
	oldest  uint64 // the weight of a value as it leaves the window
}

const multiplier = 0x9e3779b97f4a7c15

func newFinder(want, latest []value) finder {
	f := finder{want: want, oldest: 1}
	for i := range want {
		f.target = f.target*multiplier + uint64(want[i])
		f.current = f.current*multiplier + uint64(latest[i])
		f.oldest *= multiplier
	}
	return f
}

// find reads buf, which starts with the stream's latest window, and reports
// after how many more values the wanted window first appears.
func (f *finder) find(buf []value) (after int, ok bool) {
	width, hash := len(f.want), f.current
	for i, v := range buf[width:] {
		hash = hash*multiplier + (uint64(v) - f.oldest*uint64(buf[i]))
		if hash == f.target && slices.Equal(buf[i+1:i+1+width], f.want) {
			return i + 1, true
		}
	}
	f.current = hash
	return 0, false
}
