package wythoff

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// easyPile is the largest pile whose values take only a moment.
const easyPile = 1023

const (
	step = 128  // tables grow by this many sizes, so that similar questions share one
	side = 4096 // of the largest square table; a narrower one may hold as many values
)

// rowCount is the source of the values of the boards whose smaller pile is below a number.
type rowCount int64

func (r rowCount) Start() *table { return &table{rows: int64(r)} }

func (r rowCount) Limits() (easy, most int64) {
	if r > easyPile+1 {
		return -1, r.mostColumns() - 1
	}
	return easyPile, r.mostColumns() - 1
}

// mostColumns also keeps the values, which never exceed the sum of the piles, within 16 bits.
func (r rowCount) mostColumns() int64 {
	return min(side*side/int64(r), math.MaxUint16-int64(r))
}

// A table has a row for each smaller pile and a column for each larger one.
type table struct {
	rows   int64
	values []uint16 // column by column
}

// Value returns the value of two piles.
func (t *table) Value(a, b int64) int64 { return int64(t.values[max(a, b)*t.rows+min(a, b)]) }

func (t *table) Length() int64 { return int64(len(t.values)) / t.rows }
func (t *table) Bytes() int    { return 2*len(t.values) + 64 }

// Extend starts afresh. It keeps the values in each row, column and diagonal as a set of bits,
// so a mex tries 64 candidates at a time.
func (t *table) Extend(ctx context.Context, n int64) *table {
	rows, columns := t.rows, min(step*(n/step+1), rowCount(t.rows).mostColumns())
	words := (rows+columns)/64 + 1
	inRows, inDiagonals, inColumn := make([]uint64, rows*words), make([]uint64, rows*words), make([]uint64, words)
	full := make([]int64, rows) // how many of a row's first words have every bit set
	values := make([]uint16, 0, rows*columns)
	for column := int64(0); column < columns && ctx.Err() == nil; column++ {
		clear(inColumn)
		clear(inDiagonals[column%rows*words:][:words]) // the diagonal that starts here replaces one that has ended
		for row := range rows {
			inRow, inDiagonal := inRows[row*words:], inDiagonals[(column+rows-row)%rows*words:]
			for inRow[full[row]] == math.MaxUint64 {
				full[row]++
			}
			w := full[row]
			for inRow[w]|inColumn[w]|inDiagonal[w] == math.MaxUint64 {
				w++
			}
			bit := bits.TrailingZeros64(^(inRow[w] | inColumn[w] | inDiagonal[w]))
			inRow[w] |= 1 << bit
			inColumn[w] |= 1 << bit
			inDiagonal[w] |= 1 << bit
			values = append(values, uint16(64*w)+uint16(bit))
		}
	}
	if len(values) < cap(values) {
		return t
	}
	return &table{rows, values}
}

func (w Piles) Outcomes() game.Values {
	if max(w.First, w.Second) <= easyPile {
		return nil
	}
	return lostPairs{}
}

// lostPairs knows Wythoff's theorem: the lost piles are ⌊kφ⌋ and ⌊kφ⌋ + k, where φ is the golden ratio.
type lostPairs struct{}

// timesPhi returns ⌊kφ⌋ as ⌊(k + √(5k²)) / 2⌋. With float64 it is wrong from k = 102,334,155 on.
func timesPhi(k int64) int64 {
	n := big.NewInt(k)
	n.Mul(n, n).Mul(n, big.NewInt(5))
	return (k + n.Sqrt(n).Int64()) / 2
}

// partner returns the only pile that is lost beside a given one.
func partner(pile int64) int64 {
	k := timesPhi(pile+1) - (pile + 1) // ⌊(pile+1)/φ⌋ counts the pairs whose smaller pile is from 1 to this one
	if timesPhi(k) == pile {
		return pile + k
	}
	return k
}

func (lostPairs) CountMoves(b game.Board) int64 { return b.Rule.(Piles).countMoves() }

func (lostPairs) Value(b game.Board) int64 {
	w := b.Rule.(Piles)
	return game.Outcome(partner(w.First) == w.Second)
}

// AppendMoves tries the one lost pair that keeps the first pile, the second, or their difference.
func (lostPairs) AppendMoves(dst []game.Move, b game.Board, _ int64) []game.Move {
	w := b.Rule.(Piles)
	smaller := min(w.First, w.Second)
	both := smaller - timesPhi(max(w.First, w.Second)-smaller)
	moves := []Move{{0, w.Second - partner(w.First)}, {w.First - partner(w.Second), 0}, {both, both}}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(a.FromFirst, b.FromFirst) })
	for _, m := range moves {
		if w.Check(b, m.On(0)) == "" {
			dst = append(dst, m.On(0))
		}
	}
	return dst
}
