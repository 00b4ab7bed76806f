package wythoff

import (
	"context"
	"math"
	"math/bits"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// easyPile is the largest pile whose values take only a moment.
const easyPile = 1023

const (
	step = 128  // tables grow by this many sizes, so that similar questions share one
	side = 4096 // of the largest square table; a narrower one may hold as many values
)

// tableOf returns the values of two piles, and on all smaller ones.
func tableOf(ctx context.Context, ts *grundy.Tables, a, b int64) (*table, error) {
	r := rowCount(step * (min(a, b)/step + 1))
	if most := r.mostColumns() - 1; max(a, b) > most {
		return nil, &grundy.FullError{Max: max(most, side-1)}
	}
	return grundy.Cover[*table](ctx, ts, r, max(a, b))
}

// rowCount is the source of the values of the boards whose smaller pile is below a number.
type rowCount int64

func (r rowCount) Start() grundy.Sequence { return &table{rows: int64(r)} }

func (r rowCount) Easy() int64 {
	if r > easyPile+1 {
		return -1
	}
	return easyPile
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

func (t *table) Length() int64       { return int64(len(t.values)) / t.rows }
func (t *table) Bytes() int          { return 2*len(t.values) + 64 }
func (t *table) Covers(n int64) bool { return n < t.Length() }

// Extended starts afresh. It keeps the values in each row, column and diagonal as a set of bits,
// so a mex tries 64 candidates at a time.
func (t *table) Extended(ctx context.Context, n int64) grundy.Sequence {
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
