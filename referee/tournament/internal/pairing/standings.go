package pairing

import (
	"cmp"
	"slices"
)

// A Standing is a player's line in the table. Tie-breaks that the format does not use are zero.
type Standing struct {
	Seed      Seed
	Place     int // from 1. Players whom nothing separates share one
	Points    int
	Withdrawn bool

	Survived        int // knockout: the rounds that they came through
	HeadToHead      int // round robin: their points against those who have as many points as they do
	Buchholz        int // Swiss: the sum of their opponents' points
	SonnebornBerger int // round robin and Swiss: for each game that they won, that opponent's points
}

// Standings returns the table, best first, and by seed within a shared place.
//
// A round robin is ordered by points, head-to-head and Sonneborn-Berger, and a Swiss by points, Buchholz and
// Sonneborn-Berger. In both, withdrawn players come last. A knockout is ordered by how far each player came.
//
// In a round robin's tie-breaks a forfeit counts as if played, and a bye not at all. A Swiss follows the chess
// federation FIDE's rules of 2023, so that nobody suffers for a set that they could not play. A player's own bye,
// forfeit or missed round counts as a set against someone with the same points as their own. And each round
// that an opponent missed after withdrawing for good counts as 1-1 for that opponent.
func (t Tournament) Standings() []Standing {
	records := t.records()
	table := make([]Standing, t.Players)
	for i := range table {
		seed := Seed(i + 1)
		r := records[seed]
		s := Standing{Seed: seed, Points: r.points, Withdrawn: t.Withdrawn[seed], Survived: r.survived}
		for _, result := range r.results {
			opponent := records[result.opponent]
			switch t.Format {
			case RoundRobin:
				s.SonnebornBerger += result.points * opponent.points
				if opponent.points == r.points && t.Withdrawn[result.opponent] == s.Withdrawn {
					s.HeadToHead += result.points
				}
			case Swiss:
				strength := r.points
				if result.contested {
					strength = opponent.strength()
				}
				s.Buchholz += strength
				s.SonnebornBerger += result.points * strength
			case Knockout:
			}
		}
		table[i] = s
	}
	slices.SortStableFunc(table, t.compare)
	for i := range table {
		table[i].Place = i + 1
		if i > 0 && t.compare(table[i-1], table[i]) == 0 {
			table[i].Place = table[i-1].Place
		}
	}
	return table
}

// strength is what a player of a Swiss adds to an opponent's tie-breaks.
func (r record) strength() int {
	points := r.points
	for _, result := range slices.Backward(r.results) {
		if result.paired {
			break
		}
		points += setPoints / 2
	}
	return points
}

// compare is negative if a stands above b.
func (t Tournament) compare(a, b Standing) int {
	stayed := 0
	if a.Withdrawn && !b.Withdrawn {
		stayed = 1
	} else if b.Withdrawn && !a.Withdrawn {
		stayed = -1
	}
	if t.Format == Knockout {
		return cmp.Or(b.Survived-a.Survived, stayed)
	}
	return cmp.Or(stayed, b.Points-a.Points, b.HeadToHead-a.HeadToHead, b.Buchholz-a.Buchholz, b.SonnebornBerger-a.SonnebornBerger)
}

// Winners returns who has won a tournament that is over: several if they share first place, and nobody if
// everyone who could have won is withdrawn.
func (t Tournament) Winners() (winners []Seed) {
	remaining := t.remaining()
	for _, s := range t.Standings() {
		if s.Place == 1 && slices.Contains(remaining, s.Seed) {
			winners = append(winners, s.Seed)
		}
	}
	return winners
}
