package search

import (
	"fmt"
	"math/bits"
)

const (
	wordBits = 64
	maxValue = wordBits / 2 // no value exceeds the length of the game
)

// A region lays some connected squares out in a word, so that any set of them is a uint64.
//
// If its rectangle fits, it is stood upright, and a blank bit ends each row. Squares are then
// neighbours exactly when their bits are 1 or a stride apart, so a shifted set is the same game.
// A sprawling region has no stride: its squares are numbered, and their neighbours listed.
type region struct {
	name    string // equal for regions that can share a table
	all     uint64
	squares [wordBits]int // each bit's place in the grid
	stride  uint
	rows    [wordBits]uint8
	images  [wordBits]images
	near    [wordBits]uint64 // without a stride, each bit's neighbours
}

// images are a set of squares: as it is, turned half round, in the two mirrors, and then those four transposed.
type images [8]uint64

func newRegion(columns int, squares []int) *region {
	top, left, right := squares[0]/columns, columns, 0
	for _, square := range squares {
		left, right = min(left, square%columns), max(right, square%columns)
	}
	height, width := squares[len(squares)-1]/columns-top+1, right-left+1
	turned := width > height
	if turned {
		height, width = width, height
	}
	stride := width + 1
	if height*stride-1 > wordBits {
		return newSprawlingRegion(columns, squares)
	}
	r := &region{stride: uint(stride)}
	bit := func(row, column int) uint64 { return 1 << (row*stride + column) }
	for _, square := range squares {
		y, x := square/columns-top, square%columns-left
		if turned {
			y, x = x, y
		}
		i, farY, farX := y*stride+x, height-1-y, width-1-x
		r.all, r.squares[i], r.rows[i] = r.all|1<<i, square, uint8(y)
		r.images[i] = images{
			bit(y, x), bit(farY, farX), bit(y, farX), bit(farY, x),
			bit(x, y), bit(farX, farY), bit(farX, y), bit(x, farY),
		}
	}
	r.name = fmt.Sprint("cram ", stride, r.all)
	return r
}

func newSprawlingRegion(columns int, squares []int) *region {
	r := &region{all: 1<<len(squares) - 1, name: fmt.Sprint("cram ", columns, squares)}
	copy(r.squares[:], squares)
	for i, a := range squares {
		for j, b := range squares {
			if b == a+columns || b == a+1 && b%columns > 0 {
				r.near[i] |= 1 << j
				r.near[j] |= 1 << i
			}
		}
	}
	return r
}

// free returns the squares of the region that are free in a grid.
func (r *region) free(marks string) (set uint64) {
	for rest := r.all; rest != 0; rest &= rest - 1 {
		if marks[r.squares[bits.TrailingZeros64(rest)]] == Free {
			set |= rest & -rest
		}
	}
	return set
}

// appendDominoes appends the pairs of neighbours in a set.
func (r *region) appendDominoes(dst []uint64, set uint64) []uint64 {
	if r.stride == 0 {
		for ; set != 0; set &= set - 1 {
			for others := r.near[bits.TrailingZeros64(set)] & set; others != 0; others &= others - 1 {
				dst = append(dst, set&-set|others&-others)
			}
		}
		return dst
	}
	for _, step := range [...]uint{r.stride % wordBits, 1} {
		for firsts := set & (set >> step); firsts != 0; firsts &= firsts - 1 {
			dst = append(dst, firsts&-firsts*(1+1<<step))
		}
	}
	return dst
}

// tidy removes the squares that make no difference: those without a neighbour, and all but one of
// the dead ends that share their only neighbour.
func (r *region) tidy(set uint64) uint64 {
	s := r.stride % wordBits
	if s == 0 {
		return set
	}
	west, east, north, south := set<<1, set>>1, set<<s, set>>s // the squares with a neighbour there
	across, down := west|east, north|south
	fromEast, fromWest := (set&west&^(east|down))>>1, (set&east&^(west|down))<<1
	fromSouth, fromNorth := (set&north&^(south|across))>>s, (set&south&^(north|across))<<s
	sideways := fromEast | fromWest
	twins := (fromWest&fromEast)>>1 | (fromSouth&sideways)<<s | (fromNorth&(sideways|fromSouth))>>s
	return set & (across | down) &^ twins
}

// firstPart returns the squares of a set that are connected to its first.
func (r *region) firstPart(set uint64) uint64 {
	part, s := set&-set, r.stride%wordBits
	if s == 0 {
		for edge := part; edge != 0; {
			more := r.near[bits.TrailingZeros64(edge)] & set &^ part
			part, edge = part|more, edge&(edge-1)|more
		}
		return part
	}
	for {
		grown := (part | part<<s | part>>s | part>>1) & set
		grown |= set &^ (set + grown) // the carry runs along a whole row
		grown = (grown | grown<<s | grown>>s | grown>>1) & set
		grown |= set &^ (set + grown)
		if grown == part || grown == set {
			return grown
		}
		part = grown
	}
}

// toggle adds the squares of a set to some images, or takes them away.
func (r *region) toggle(m *images, set uint64) {
	if r.stride == 0 {
		return
	}
	for ; set != 0; set &= set - 1 {
		s := &r.images[bits.TrailingZeros64(set)%wordBits]
		m[0] ^= s[0]
		m[1] ^= s[1]
		m[2] ^= s[2]
		m[3] ^= s[3]
		m[4] ^= s[4]
		m[5] ^= s[5]
		m[6] ^= s[6]
		m[7] ^= s[7]
	}
}

// lost is the key of a part that is known to have value 0 without a search.
const lost = 0

// key returns the least of a part's images, each shifted down as far as it goes.
func (r *region) key(part uint64, m *images) uint64 {
	if r.stride == 0 || part == 0 {
		return part
	}
	upright, halfTurn := lowered(m[0]), lowered(m[1])
	if upright == halfTurn && r.canMirror(upright) {
		return lost
	}
	key := min(upright, halfTurn, lowered(m[2]), lowered(m[3]))
	// Transposed, the part must still leave a blank bit in each row.
	if first, last := bits.TrailingZeros64(part), bits.Len64(part)-1; uint(r.rows[last%wordBits]-r.rows[first%wordBits])+1 < r.stride {
		key = min(key, lowered(m[4]), lowered(m[5]), lowered(m[6]), lowered(m[7]))
	}
	return key
}

func lowered(set uint64) uint64 { return set >> (bits.TrailingZeros64(set) % wordBits) }

// canMirror reports whether, in a lowered set that looks the same turned half round, every move can
// be answered by its image. That wins for the second player.
func (r *region) canMirror(set uint64) bool {
	last := uint(bits.Len64(set) - 1)
	for _, gap := range [...]uint{0, 1, r.stride} { // between a square and its image
		if gap <= last && (last-gap)%2 == 0 && set>>((last-gap)/2)&1 != 0 {
			return false
		}
	}
	return true
}

// moves counts the moves in a set.
func (r *region) moves(set uint64) (count int) {
	if s := r.stride % wordBits; s != 0 {
		return bits.OnesCount64(set&(set>>1)) + bits.OnesCount64(set&(set>>s))
	}
	for ; set != 0; set &= set - 1 {
		count += bits.OnesCount64(r.near[bits.TrailingZeros64(set)] & set)
	}
	return count
}
