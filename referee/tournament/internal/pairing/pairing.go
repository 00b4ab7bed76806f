// Package pairing decides who meets whom in a tournament, and who is ahead.
//
// Describe what has happened so far in a [Tournament]. Its Next method pairs the coming round, and Standings and
// Winners read the results. All three are pure functions, so anyone who has the results can check them.
//
// Players are known by their [Seed]. A pairing is a set of two games, and a game won is a point.
package pairing

import (
	"cmp"
	"math/bits"
	"slices"
	"time"
)

// A Format is a way to pair a tournament.
type Format string

// The formats.
const (
	RoundRobin Format = "round-robin"
	Swiss      Format = "swiss"
	Knockout   Format = "knockout"
)

// Rounds returns how many rounds a field of at least two players needs.
func (f Format) Rounds(players int) int {
	if f == RoundRobin {
		return players - 1 + players%2
	}
	return bits.Len(uint(players - 1))
}

// A Seed is a player's number, from 1 for the favourite. Whoever joins a Swiss late takes the next one.
type Seed int

// Nobody stands where there is no player.
const Nobody Seed = 0

// setPoints is what a whole set is worth.
const setPoints = 2

// A Tournament is a field of players and their results so far.
type Tournament struct {
	Format    Format
	Players   int           // their seeds are 1 to Players. Only a Swiss may gain any after the start
	Withdrawn map[Seed]bool // who is out at present. Only in a Swiss may they come back
	Length    int           // how many rounds are planned: see [Format.Rounds]
	Rounds    [][]Pairing   // as Next paired them, with their results filled in
}

// A Pairing is two players' set, or one player's bye.
type Pairing struct {
	// Players[0] starts the first game. In a bye Players[1] is Nobody, and in an empty place of a bracket both are.
	Players [2]Seed
	Points  [2]int // the games won, also by forfeit. A bye is worth two in a Swiss, and otherwise none
	Forfeit bool   // a player was withdrawn beforehand, did not turn up, or was removed
	Through Seed   // who goes on in a knockout
}

// Bye reports whether the pairing lacks an opponent.
func (p Pairing) Bye() bool { return p.Players[1] == Nobody }

// Contested reports whether the set is decided by play. Of a pairing fresh from Next, it says whether it needs a match.
func (p Pairing) Contested() bool { return !p.Bye() && !p.Forfeit }

// Decide returns who goes on from a knockout set that is over. Whoever left during it does not. Otherwise it is
// who won more games, then who thought for less time, and then the better seed.
func (p Pairing) Decide(left [2]bool, thinking [2]time.Duration) Seed {
	better := func(first bool) Seed {
		if first {
			return p.Players[0]
		}
		return p.Players[1]
	}
	switch {
	case left[0] && left[1]:
		return Nobody
	case left[0] != left[1]:
		return better(left[1])
	case p.Points[0] != p.Points[1]:
		return better(p.Points[0] > p.Points[1])
	case thinking[0] != thinking[1]:
		return better(thinking[0] < thinking[1])
	}
	return min(p.Players[0], p.Players[1])
}

// Next pairs the coming round, once every set so far is over. It returns nil if the tournament is over too:
// all its rounds are played, or fewer than two players are left in it.
//
// Byes and forfeits come with their results. After withdrawals, a round may hold nothing else.
func (t Tournament) Next() []Pairing {
	if t.Over() {
		return nil
	}
	switch t.Format {
	case RoundRobin:
		return t.roundRobin()
	case Swiss:
		return t.swiss()
	case Knockout:
		return t.knockout()
	}
	return nil
}

// Over reports whether there is no round to come, without the work of pairing one.
func (t Tournament) Over() bool { return len(t.Rounds) >= t.Length || t.Remaining() < 2 }

// Remaining returns how many players are neither withdrawn nor knocked out.
func (t Tournament) Remaining() int { return len(t.remaining()) }

// remaining returns who is neither withdrawn nor knocked out, best seed first.
func (t Tournament) remaining() (seeds []Seed) {
	records := t.records()
	for seed := Seed(1); int(seed) <= t.Players; seed++ {
		if !t.Withdrawn[seed] && (t.Format != Knockout || records[seed].survived == len(t.Rounds)) {
			seeds = append(seeds, seed)
		}
	}
	return seeds
}

// Done reports whether a player has no set to come in a later round. In a knockout, the present one must be over.
func (t Tournament) Done(seed Seed) bool {
	remaining, own := t.remaining(), t.records()[seed]
	unmet := func(other Seed) bool { return other != seed && own.meetings(other) == 0 }
	return t.Over() || !slices.Contains(remaining, seed) || t.Format == RoundRobin && !slices.ContainsFunc(remaining, unmet)
}

// meet pairs two players whom the schedule brings together, whether or not they are still there.
func (t Tournament) meet(first, second Seed) Pairing {
	if first == Nobody {
		first, second = second, first
	}
	p := Pairing{Players: [2]Seed{first, second}}
	p.Forfeit = !p.Bye() && (t.Withdrawn[first] || t.Withdrawn[second])
	for side, seed := range p.Players {
		if p.Contested() || t.Withdrawn[seed] || seed == Nobody {
			continue
		}
		if p.Forfeit || t.Format == Swiss {
			p.Points[side] = setPoints
		}
		if t.Format == Knockout {
			p.Through = seed
		}
	}
	return p
}

// A record is one player's part in the rounds so far.
type record struct {
	results  []result // one for each round
	points   int
	survived int // rounds of a knockout
	starts   int // how many more contested sets they started than their opponents did
	lastSide int // 1 if they started their latest contested set, -1 if the opponent did
}

// A result is a round as one player saw it.
type result struct {
	paired, contested bool
	opponent          Seed
	points            int
}

// records returns everyone's record, indexed by seed.
func (t Tournament) records() []record {
	records := make([]record, t.Players+1)
	for seed := range records {
		records[seed].results = make([]result, len(t.Rounds))
	}
	for round, pairings := range t.Rounds {
		for _, p := range pairings {
			for side, seed := range p.Players {
				if seed == Nobody {
					continue
				}
				r := &records[seed]
				r.results[round] = result{paired: true, contested: p.Contested(), opponent: p.Players[1-side], points: p.Points[side]}
				r.points += p.Points[side]
				if p.Through == seed {
					r.survived++
				}
				if p.Contested() {
					r.lastSide = 1 - 2*side
					r.starts += r.lastSide
				}
			}
		}
	}
	return records
}

// meetings counts the player's pairings with an opponent, or with Nobody their byes.
func (r record) meetings(opponent Seed) (n int) {
	for _, result := range r.results {
		if result.paired && result.opponent == opponent {
			n++
		}
	}
	return n
}

// inTurn puts first the player who is due to start: who has started less often, or else did not start last time.
// If they are level, the better seed starts in odd rounds.
func inTurn(records []record, a, b Seed) (first, second Seed) {
	bySeed := cmp.Compare(a, b)
	if len(records[a].results)%2 == 1 {
		bySeed = -bySeed
	}
	if cmp.Or(records[a].starts-records[b].starts, records[a].lastSide-records[b].lastSide, bySeed) < 0 {
		return a, b
	}
	return b, a
}
