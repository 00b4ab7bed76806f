package table

// maxIndexed is how many sizes a primeIndex lists for one value and parity.
const maxIndexed = 1 << 16

// A primeIndex finds the values of "take primes" without trying every prime.
// A value that some move reaches tends to turn up after a few tries, and the
// cost lies in showing that no move reaches the mex. But every prime except 2
// changes a size's parity, and each value keeps almost wholly to one parity, so
// the few sizes that could refute the mex can be tried instead. That pattern is
// not assumed: where it fails, the primes are tried.
type primeIndex struct {
	prime []bool       // by number
	sizes [][2][]int32 // by value, then by parity; complete while shorter than maxIndexed
	takes int          // how many takes prime has marked
}

// mex returns the value of the size after those of s, whose takes must reach that size.
func (x *primeIndex) mex(s *Span) value {
	x.update(s)
	var v value
	for int(v) < len(x.sizes) && x.reaches(s, v) {
		v++
	}
	return v
}

// update indexes what s has gained since the last call.
func (x *primeIndex) update(s *Span) {
	for size := max(len(x.prime)-1, 0); size < len(s.values); size++ {
		v := s.values[size]
		if int(v) == len(x.sizes) { // a mex never skips a value
			x.sizes = append(x.sizes, [2][]int32{})
		}
		if sizes := &x.sizes[v][size%2]; len(*sizes) < maxIndexed {
			*sizes = append(*sizes, int32(size))
		}
	}
	x.prime = append(x.prime, make([]bool, len(s.values)+1-len(x.prime))...)
	for _, take := range s.takes[x.takes:] {
		x.prime[take] = true
	}
	x.takes = len(s.takes)
}

// reaches reports whether a move from the size after those of s leaves the value v.
func (x *primeIndex) reaches(s *Span, v value) bool {
	size := len(s.values)
	if sizes := x.sizes[v][1-size%2]; len(sizes) < min(maxIndexed, len(s.takes)) {
		for _, left := range sizes {
			if x.prime[size-int(left)] {
				return true
			}
		}
		return s.values[size-2] == v
	}
	for _, take := range s.takes {
		if s.values[size-int(take)] == v {
			return true
		}
	}
	return false
}
