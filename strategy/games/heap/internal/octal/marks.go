package octal

import "bytes"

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
