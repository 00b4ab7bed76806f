// Package matching splits an even number of vertices into pairs at the least total cost.
//
// It is Edmonds' blossom algorithm ("Maximum matching and a polyhedron with 0,1-vertices", 1965) in its plainest
// form, which takes up to n⁴ steps. Each vertex has a price, and no edge may cost less than the prices of its ends.
// An edge that costs exactly that is tight. Only tight edges are ever matched, which proves the result the cheapest.
//
// From an unmatched vertex a tree of tight edges grows, unmatched and matched in turn, and prices move to make more
// edges tight. When the tree reaches another unmatched vertex, swapping the edges along that path gains a pair.
// An odd cycle met on the way is shrunk to a blossom, which then acts as one vertex.
package matching

import (
	"math"
	"slices"
)

const unmatched = -1

// Cheapest returns the partner of each of n vertices, where n is even. It asks for cost(i, j) once for each i < j.
// Costs must be from 0 to 2⁵⁰. The same costs always give the same answer.
func Cheapest(n int, cost func(i, j int) int64) []int {
	s := search{cost: make([][]int64, n), price: make([]int64, n), partner: slices.Repeat([]int{unmatched}, n)}
	for j := range n {
		s.top = append(s.top, &blossom{vertices: []int{j}, base: j})
		s.cost[j] = make([]int64, n)
		for i := range j {
			s.cost[i][j] = 2 * cost(i, j) // doubled, so that prices stay whole when an edge's slack is halved
			s.cost[j][i] = s.cost[i][j]
		}
	}
	for root := range n {
		if s.partner[root] == unmatched {
			s.match(root)
		}
	}
	return s.partner
}

type search struct {
	cost    [][]int64
	price   []int64 // of each vertex, with the prices of all the blossoms around it
	partner []int
	top     []*blossom // the outermost blossom around each vertex
}

// match grows a tree from an unmatched vertex until it has a partner.
func (s *search) match(root int) {
	for _, b := range s.top {
		b.level = free
	}
	s.top[root].hang(outer, edge{root, unmatched})
	for {
		change, tight, spent := s.nextEvent()
		s.reprice(change)
		if spent != nil {
			s.expand(spent)
			continue
		}
		switch reached := s.top[tight.to]; {
		case reached.level == outer:
			s.shrink(tight)
		case s.partner[reached.base] == unmatched:
			s.augment(tight)
			return
		default:
			partner := s.partner[reached.base]
			reached.hang(inner, tight.reversed())
			s.top[partner].hang(outer, edge{partner, reached.base})
		}
	}
}

// nextEvent returns how far prices can move before an edge from an outer vertex becomes tight, or else
// the price of an inner blossom is spent.
func (s *search) nextEvent() (change int64, tight edge, spent *blossom) {
	change = math.MaxInt64
	for u, from := range s.top {
		if from.level == inner && from.cycle != nil && from.price < change {
			change, spent = from.price, from
		}
		if from.level != outer {
			continue
		}
		for v, to := range s.top {
			if to == from || to.level == inner {
				continue
			}
			slack := s.cost[u][v] - s.price[u] - s.price[v]
			if to.level == outer {
				slack /= 2 // both ends rise
			}
			if slack < change {
				change, tight, spent = slack, edge{u, v}, nil
			}
		}
	}
	return change, tight, spent
}

// reprice raises outer prices and lowers inner ones, which keeps the tree's edges tight.
func (s *search) reprice(change int64) {
	for v, b := range s.top {
		s.price[v] += int64(b.level) * change
		if v == b.base {
			b.price += int64(b.level) * change
		}
	}
}

// augment matches an edge from the tree to an unmatched vertex, and swaps the edges from there up to the root.
func (s *search) augment(e edge) {
	for {
		above := s.top[e.from].up.to
		s.pair(e, s.top[e.from], s.top[e.to])
		if above == unmatched {
			return
		}
		e = s.top[above].up.reversed()
	}
}

// pair matches an edge that leads from one blossom to another.
func (s *search) pair(e edge, from, to *blossom) {
	s.rebase(from, e.from)
	s.rebase(to, e.to)
	s.partner[e.from], s.partner[e.to] = e.to, e.from
}
