package matching

import "slices"

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// A level is a blossom's place in the tree. Its value is the direction in which the blossom's price moves.
type level int

const (
	free  level = 0  // not in the tree
	outer level = 1  // an even number of edges from the root
	inner level = -1 // an odd number
)

// A blossom is one vertex, or an odd cycle of smaller blossoms. All its vertices but the base are matched within it.
type blossom struct {
	vertices []int
	base     int
	cycle    []*blossom // the first holds the base
	links    []edge     // from each of the cycle to the next. Those with an odd index are matched
	price    int64      // never negative for a cycle
	level    level
	up       edge // to its parent in the tree
}

func (b *blossom) hang(l level, up edge) { b.level, b.up = l, up }

// orient returns where in the cycle a vertex is, after reversing the cycle if that makes the index even.
func (b *blossom) orient(v int) int {
	at := slices.IndexFunc(b.cycle, func(part *blossom) bool { return slices.Contains(part.vertices, v) })
	if at%2 == 0 {
		return at
	}
	slices.Reverse(b.cycle[1:])
	slices.Reverse(b.links)
	for i, link := range b.links {
		b.links[i] = link.reversed()
	}
	return len(b.cycle) - at
}

// rebase matches a blossom's vertices anew, so that v is the one left over.
func (s *search) rebase(b *blossom, v int) {
	if b.base == v {
		return
	}
	at := b.orient(v)
	s.rebase(b.cycle[at], v)
	for i := 0; i < at; i += 2 {
		s.pair(b.links[i], b.cycle[i], b.cycle[i+1])
	}
	b.base = v
	b.cycle = slices.Concat(b.cycle[at:], b.cycle[:at])
	b.links = slices.Concat(b.links[at:], b.links[:at])
}

// shrink makes a blossom of the cycle that an edge between two outer blossoms closes.
func (s *search) shrink(e edge) {
	left, right := s.descent(e.from), s.descent(e.to)
	var fork *blossom
	for len(left) > 0 && len(right) > 0 && left[0] == right[0] {
		fork, left, right = left[0], left[1:], right[1:]
	}
	b := &blossom{base: fork.base, cycle: []*blossom{fork}, level: outer, up: fork.up}
	for _, part := range left {
		b.cycle, b.links = append(b.cycle, part), append(b.links, part.up.reversed())
	}
	b.links = append(b.links, e)
	for _, part := range slices.Backward(right) {
		b.cycle, b.links = append(b.cycle, part), append(b.links, part.up)
	}
	for _, part := range b.cycle {
		b.vertices = append(b.vertices, part.vertices...)
	}
	s.surface(b)
}

// descent returns the blossoms from the tree's root down to a vertex.
func (s *search) descent(v int) (path []*blossom) {
	for ; v != unmatched; v = s.top[v].up.to {
		path = append(path, s.top[v])
	}
	slices.Reverse(path)
	return path
}

// expand breaks up an inner blossom. The tree keeps the even way round the cycle, from where it enters to the base.
func (s *search) expand(b *blossom) {
	for _, part := range b.cycle {
		part.level = free
		s.surface(part)
	}
	at := b.orient(b.up.from)
	b.cycle[at].hang(inner, b.up)
	for i := 0; i < at; i += 2 {
		b.cycle[i].hang(inner, b.links[i])
		b.cycle[i+1].hang(outer, b.links[i+1])
	}
}

// surface makes a blossom the outermost around its vertices.
func (s *search) surface(b *blossom) {
	for _, v := range b.vertices {
		s.top[v] = b
	}
}
