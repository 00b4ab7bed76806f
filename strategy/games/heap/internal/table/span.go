// Package table computes the Grundy values of heaps and proves their periods: for a finite [Set] of takes,
// an [Infinite] one, an octal [Code] and a [Repeating] one.
package table

// A Span holds a subtraction game's values for consecutive sizes.
type Span struct {
	takes  takes
	from   int64
	values []value
}

// Value returns the Grundy value of a size in the span.
func (s *Span) Value(size int64) int64 { return int64(s.values[size-s.from]) }

// Below returns the values of the sizes in the span that are below one of them. They must not be changed.
func (s *Span) Below(size int64) []uint16 { return s.values[:size-s.from] }

// Takes returns the takes, ascending, at least up to the span's last size. They must not be changed.
func (s *Span) Takes() []int64 { return s.takes }

// Easy is largest for a finite set: under the others a value costs more the larger its heap.
func (Set) Easy() int64       { return 64 * chunk }
func (Infinite) Easy() int64  { return 12 * chunk }
func (Code) Easy() int64      { return 12 * chunk }
func (Repeating) Easy() int64 { return 12 * chunk }
