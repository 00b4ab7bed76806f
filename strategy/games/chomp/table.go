package chomp

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/strategy/internal/budget"
)

// easyShapes is more than any bar of a match can become.
const easyShapes = 1 << 16

// shapes counts the shapes that fit in the bar, the empty one included.
func (c Bar) shapes() float64 {
	ways := slices.Repeat([]float64{1}, int(c[0])+1)
	for row := len(c) - 1; row >= 0; row-- {
		addRow(ways, int(c[row]))
	}
	return ways[c[0]]
}

// addRow puts a row of a length above some others. Before and after, ways[n] counts the ways to
// fill the rows with none longer than n.
func addRow[T int32 | float64](ways []T, length int) {
	for n := 1; n < len(ways); n++ {
		if n > length {
			ways[n] = 0
		}
		ways[n] += ways[n-1]
	}
}

// A table has the value of every shape that fits in a bar. Once solved, it never changes.
type table struct {
	bar Bar
	// A shape's number is the sum of before[length*len(bar)+row] over its rows: the ways to fill that
	// row and the later ones, with that row shorter.
	before []int32
	values []uint16 // those found so far, by number
	shape  []byte   // the next to be solved
}

// solve returns the table of a bar. The error is [budget.ErrTooLarge], which comes at once, or the
// context's. The next call goes on from where a cancelled one stopped.
func solve(ctx context.Context, memory *budget.Budget, bar Bar) (*table, error) {
	name := "chomp " + string(bar)
	end, err := memory.Await(ctx, name)
	if err != nil {
		return nil, err
	}
	defer end()
	if t, ok := memory.Get(name).(*table); ok && t.solved() {
		return t, nil
	}
	shapes := int(min(bar.shapes(), budget.Most))
	release, err := memory.Reserve(ctx, bytesOf(bar, shapes), shapes > easyShapes)
	if err != nil {
		return nil, err
	}
	t, ok := memory.Take(name).(*table)
	if !ok {
		t = newTable(bar, shapes)
	}
	defer memory.Keep(name, t)
	defer release()
	return t, t.fill(ctx)
}

func bytesOf(bar Bar, shapes int) int { return 512 + 4*len(bar)*(int(bar[0])+1) + 2*shapes }

// Bytes is the memory that the table holds.
func (t *table) Bytes() int { return bytesOf(t.bar, cap(t.values)) }

func (t *table) solved() bool { return len(t.values) == cap(t.values) }

func newTable(bar Bar, shapes int) *table {
	rows, columns := len(bar), int(bar[0])
	// The first two shapes, nothing and the poison alone, have no move.
	t := &table{bar, make([]int32, rows*(columns+1)), make([]uint16, 2, shapes), make([]byte, rows)}
	ways := slices.Repeat([]int32{1}, columns+1)
	for row := rows - 1; row >= 0; row-- {
		addRow(ways, int(bar[row]))
		for length := 1; length <= columns; length++ {
			t.before[length*rows+row] = ways[length-1]
		}
	}
	t.shape[0] = 1
	return t
}

// advance moves on to the next shape in dictionary order.
func (t *table) advance() {
	row := len(t.shape) - 1
	for row > 0 && t.shape[row] == min(t.bar[row], t.shape[row-1]) {
		row--
	}
	t.shape[row]++
	clear(t.shape[row+1:])
}

func (t *table) fill(ctx context.Context) error {
	const checkEvery = 1 << 10
	rows := len(t.bar)
	reached := make([]int32, rows*int(t.bar[0])+1) // by value, the last shape that had a move to it
	own := make([]int32, rows)                     // what each row adds to the shape's number
	for !t.solved() {
		number := int32(len(t.values))
		if number%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		t.advance()
		for row, length := range t.shape {
			own[row] = t.before[int(length)*rows+row]
		}
		t.markBites(number, own, reached)
		value := 0
		for reached[value] == number {
			value++
		}
		t.values = append(t.values, uint16(value))
	}
	return nil
}

// markBites marks the values that the bites leave of the shape. Going up a column, each bite
// shortens one row more than the last, so its number takes one subtraction.
func (t *table) markBites(number int32, own, reached []int32) {
	values, height := t.values, len(own)
	for column := range int(t.shape[0]) {
		for int(t.shape[height-1]) <= column {
			height--
		}
		top := 0
		if column == 0 {
			top = 1 // the poison
		}
		long := own[top:height]
		cut := t.before[column*len(own)+top:][:len(long)]
		left := number
		for row := len(long) - 1; row >= 0; row-- { //nolint:modernize // the innermost loop: an iterator would cost time
			left -= long[row] - cut[row]
			reached[values[left]] = number
		}
	}
}

// Value returns the value of what is left of a shape when its rows from one on are cut to a length.
// With a row past its last, that is the shape's own value.
func (t *table) Value(shape Bar, row, length int) int64 {
	var number int32
	for i := range len(shape) {
		left := int(shape[i])
		if i >= row {
			left = min(left, length)
		}
		number += t.before[left*len(t.bar)+i]
	}
	return int64(t.values[number])
}
