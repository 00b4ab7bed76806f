package search

import (
	"math/bits"
	"sync/atomic"
)

// sharedSquares is the least size of a part that a worker marks as busy, for the others to put off.
const sharedSquares = 16

// batchSize is how many moves are looked up at once.
const batchSize = 6

// A search is one worker. Once it is stopped its answers mean nothing, and it records none.
type search struct {
	*region
	table *table
	stop  *atomic.Bool
	team  bool

	// Stacks, with a stretch for each part that is being searched.
	dominoes []uint64
	options  []option
}

// An option is what a move leaves: its largest part, and the value that part must have.
type option struct {
	part, key uint64
	cost      int32 // a guess at the work of deciding it
	wanted    uint8
}

// split returns the largest connected part of a set, and the XOR of the other parts' values.
func (s *search) split(set uint64) (largest uint64, others uint8) {
	set = s.tidy(set)
	largest = s.firstPart(set)
	for set &^= largest; set != 0; {
		part := s.firstPart(set)
		if set &^= part; bits.OnesCount64(part) > bits.OnesCount64(largest) {
			part, largest = largest, part
		}
		others ^= s.value(part)
	}
	return largest, others
}

func (s *search) keyOf(part uint64) uint64 {
	var m images
	s.toggle(&m, part)
	return s.key(part, &m)
}

// value returns the value of a connected part.
func (s *search) value(part uint64) uint8 {
	if squares := bits.OnesCount64(part); squares < 4 {
		return uint8(squares / 2)
	}
	key := s.keyOf(part)
	if key == lost {
		return 0
	}
	e := s.entry(key)
	for e != nil && !s.stop.Load() {
		possible := e.possible()
		least := uint8(bits.TrailingZeros64(possible))
		if possible == 1<<least {
			return least
		}
		s.test(part, e, least)
	}
	return 0
}

// entry returns the entry of a key, or stops the search if there is no room for it.
func (s *search) entry(key uint64) *entry {
	e := s.table.entry(key)
	if e == nil {
		s.stop.Store(true)
	}
	return e
}

// holds reports whether an option's part has the wanted value: no move leads to that value, and
// some move leads to each smaller one.
func (s *search) holds(o option) bool {
	if o.key == lost {
		return o.wanted == 0
	}
	e, wanted := s.entry(o.key), uint64(1)<<o.wanted
	if e == nil {
		return false
	}
	if s.team && bits.OnesCount64(o.part) >= sharedSquares {
		e.facts.Or(busy)
		defer e.facts.And(^uint64(busy))
	}
	for !s.stop.Load() {
		possible := e.possible()
		if possible == wanted || possible&wanted == 0 {
			return possible == wanted
		}
		// The wanted value comes first: that halves the search, for it is usually refuted.
		k := uint8(bits.TrailingZeros64(possible))
		if possible > 2*wanted {
			k = o.wanted
		}
		s.test(o.part, e, k)
	}
	return false
}

// test finds out whether a move in a part leads to value k. If one does, the part's value is not k.
// If none does, it is at most k.
func (s *search) test(part uint64, e *entry, k uint8) {
	first := len(s.options)
	reached := s.expand(part, k)
	if reached>>k&1 == 0 && s.anyHolds(first, e, k) {
		reached |= 1 << k
	}
	s.options = s.options[:first]
	if reached>>k&1 == 0 {
		reached |= anyValue &^ (2<<k - 1)
	}
	if !s.stop.Load() {
		e.facts.Or(reached)
	}
}

// expand looks every move of a part up before any is searched, and stacks those that may lead to
// value k. It returns a bit for each value that a move is known to reach, and stops once k is one.
func (s *search) expand(part uint64, k uint8) (reached uint64) {
	var whole images
	s.toggle(&whole, part)
	first := len(s.dominoes)
	s.dominoes = s.appendDominoes(s.dominoes, part)
	for rest := s.dominoes[first:]; len(rest) > 0 && reached>>k&1 == 0; {
		var (
			batch [batchSize]option
			homes [batchSize]int
		)
		count := min(len(rest), batchSize)
		for i, domino := range rest[:count] {
			largest, others := s.split(part &^ domino)
			m := whole
			s.toggle(&m, part&^largest)
			key := s.key(largest, &m)
			batch[i], homes[i] = option{part: largest, key: key, wanted: k ^ others}, s.table.home(key)
		}
		for _, home := range homes[:count] {
			s.table.entries[home].key.Load() // only to fetch them from memory together
		}
		for i, o := range batch[:count] {
			if possible := anyValue &^ s.table.factsFrom(homes[i], o.key); possible&(possible-1) == 0 {
				reached |= 1 << (o.wanted ^ k ^ uint8(bits.TrailingZeros64(possible)))
			} else if possible>>o.wanted&1 != 0 {
				o.cost = s.cost(o, possible)
				s.options = append(s.options, o)
			}
		}
		rest = rest[count:]
	}
	s.dominoes = s.dominoes[:first]
	return reached
}

// cost puts small parts first, and those with few values left to rule out. Its weights were tuned
// by counting the parts searched.
func (s *search) cost(o option, possible uint64) int32 {
	open := bits.OnesCount64(possible & (2<<o.wanted - 1))
	return int32(bits.OnesCount64(o.part) + s.moves(o.part) + 4*open - 2*int(o.wanted))
}

// putOff is added to the cost of an option that another worker is searching.
const putOff = 1 << 20

// anyHolds searches the options from first on, the cheapest first, until one leads to value k.
func (s *search) anyHolds(first int, e *entry, k uint8) bool {
	for len(s.options) > first && !s.stop.Load() {
		if e.possible()>>k&1 == 0 { // another worker has ruled k out
			return true
		}
		options, best := s.options[first:], 0
		for i := range options {
			if options[i].cost < options[best].cost {
				best = i
			}
		}
		o := options[best]
		if s.team && o.cost < putOff && bits.OnesCount64(o.part) >= sharedSquares && s.table.facts(o.key)&busy != 0 {
			options[best].cost += putOff
			continue
		}
		options[best], s.options = options[len(options)-1], s.options[:len(s.options)-1]
		if s.holds(o) {
			return true
		}
	}
	return false
}

// movesTo returns the dominoes that give a set the target value.
func (s *search) movesTo(set uint64, target uint8) (found []uint64) {
	dominoes := s.appendDominoes(nil, set)
	for i, count := 0, len(dominoes); i < len(dominoes); i++ {
		largest, others := s.split(set &^ dominoes[i])
		o := option{part: largest, key: s.keyOf(largest), wanted: target ^ others}
		if i < count && s.table.facts(o.key)&busy != 0 {
			dominoes = append(dominoes, dominoes[i])
		} else if s.holds(o) {
			found = append(found, dominoes[i])
		}
	}
	return found
}
