package table

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

const (
	// chunk is how many values are computed between looks at the context. It
	// also covers every board of a match, so those are plain look-ups.
	chunk = 1024

	// A table keeps at most this many checkpoints, in at most this many bytes.
	maxCheckpoints  = 4096
	checkpointBytes = 4 << 20

	valueBytes  = 2
	headerBytes = 24 // of a slice
)

// A Table is what is known of one subtraction game. A period can be a hundred
// million values long, so it stores only evenly spaced windows and recomputes
// what lies between. A table never changes: Extend returns a new one.
type Table struct {
	takes takes
	head  *Span // the first chunk

	scanned int64   // how many values have been computed
	latest  []value // the window at scanned

	stride      int64
	checkpoints [][]value // the windows at 0, stride, 2*stride...

	// Brent's cycle detection: each window is compared with the anchor, which
	// moves up whenever scanned has doubled. The first repeat gives the least
	// period, because equal windows have equal futures.
	anchorAt int64
	anchor   []value
	period   int64 // 0 until proved
}

func newTable(t takes) *Table {
	width := t.width()
	buf := slices.Repeat([]value{noBoard}, width+chunk)
	t.fill(buf)
	first, latest := buf[:width], buf[chunk:]
	return &Table{
		takes:   t,
		head:    &Span{Takes: t, Values: buf[width:]},
		scanned: chunk, latest: latest,
		stride: chunk, checkpoints: [][]value{first, latest},
		anchorAt: chunk, anchor: latest,
	}
}

// Bytes estimates from above the memory that t holds.
func (t *Table) Bytes() int {
	const spareWindows = 4 // the head's, the latest, the anchor, and t itself
	return (len(t.checkpoints)+spareWindows)*t.windowBytes() + chunk*valueBytes + 8*len(t.takes)
}

func (t *Table) windowBytes() int { return t.takes.width()*valueBytes + 2*headerBytes }

func (t *Table) Length() int64 {
	if t.period != 0 {
		return math.MaxInt64
	}
	return t.scanned
}

// Extend computes values until the table covers n or ctx ends. Either way it
// returns all that it learnt.
func (t *Table) Extend(ctx context.Context, n int64) *Table {
	next := *t
	next.checkpoints = slices.Clone(t.checkpoints)
	buf := slices.Concat(t.latest, make([]value, chunk))
	window := buf[:len(t.latest)]
	search := newFinder(next.anchor, window)
	for next.Length() <= n && ctx.Err() == nil {
		t.takes.fill(buf)
		if after, ok := search.find(buf); ok {
			next.period = next.scanned + int64(after) - next.anchorAt
		}
		copy(window, buf[chunk:])
		next.scanned += chunk
		if next.scanned%next.stride == 0 {
			next.keep(slices.Clone(window))
		}
		if next.period == 0 && next.scanned == 2*next.anchorAt {
			next.anchorAt, next.anchor = next.scanned, slices.Clone(window)
			search = newFinder(next.anchor, window)
		}
	}
	next.latest = slices.Clone(window)
	return &next
}

// keep adds a checkpoint, and drops every other one when there are too many.
func (t *Table) keep(window []value) {
	t.checkpoints = append(t.checkpoints, window)
	if len(t.checkpoints) <= min(maxCheckpoints, checkpointBytes/t.windowBytes()) {
		return
	}
	thinned := make([][]value, (len(t.checkpoints)+1)/2)
	for i := range thinned {
		thinned[i] = t.checkpoints[2*i]
	}
	t.checkpoints, t.stride = thinned, 2*t.stride
}

// replay returns the window at n, which the table must cover, followed by the
// values of the count sizes from n on. They mean nothing if it is [Table.interrupted].
func (t *Table) replay(ctx context.Context, n int64, count int) []value {
	if t.period != 0 && n > t.anchorAt {
		n = t.anchorAt + (n-t.anchorAt)%t.period
	}
	width := t.takes.width()
	skip := n % t.stride
	buf := make([]value, width+max(int(min(skip, chunk)), count))
	copy(buf, t.checkpoints[n/t.stride])
	for ; skip > 0 && ctx.Err() == nil; skip -= chunk {
		step := int(min(skip, chunk))
		t.takes.fill(buf[:width+step])
		copy(buf, buf[step:width+step])
	}
	for done := 0; done < count && ctx.Err() == nil; done += chunk {
		t.takes.fill(buf[done : width+min(done+chunk, count)])
	}
	return buf[:width+count]
}

func (t *Table) interrupted(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return &grundy.ShortError{Length: t.scanned, Err: err}
	}
	return nil
}

// preperiod finds the least size from which the proved period holds. Once a
// window recurs a period later all later ones do, so it can bisect.
func (t *Table) preperiod(ctx context.Context) int64 {
	width := t.takes.width()
	return int64(sort.Search(int(t.anchorAt)-width, func(from int) bool {
		n := int64(from + width)
		return slices.Equal(t.replay(ctx, n, 0), t.replay(ctx, n+t.period, 0))
	}))
}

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
