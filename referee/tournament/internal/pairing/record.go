package pairing

import "cmp"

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
