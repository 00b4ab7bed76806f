package pairing

import (
	"slices"

	"github.com/nimbot/nimbot/referee/tournament/internal/pairing/matching"
)

// What a Swiss round avoids, worst first. With up to 64 players, one unit of each outweighs a whole round's worth
// of those below it.
const (
	repeatCost = 1 << 44 // for each time that a pair has met before, or that a player has had the bye
	byeCost    = 1 << 36 // for each point of the player who gets the bye
	gapCost    = 1 << 20 // times the square of the difference in points
	orderCost  = 1       // times the square of the distance from the customary opponent
)

// swiss returns the cheapest of all possible rounds, the leaders' set first and a bye last.
//
// So it repeats no pair and no bye if that can be done at all. If so many have withdrawn that it cannot,
// the round has as few repeats as possible.
func (t Tournament) swiss() (round []Pairing) {
	records, field := t.records(), t.remaining()
	slices.SortStableFunc(field, func(a, b Seed) int { return records[b].points - records[a].points })
	level := map[int]int{} // how many have each score
	for _, seed := range field {
		level[records[seed].points]++
	}
	if len(field)%2 == 1 {
		field = append(field, Nobody)
	}
	partners := matching.Cheapest(len(field), func(i, j int) int64 {
		upper, lower := records[field[i]], records[field[j]]
		cost := repeatCost * int64(upper.meetings(field[j]))
		// By custom the last player gets the bye, and the last on one score meets the first on the next.
		// Among equals, the upper half meets the lower half in order.
		distance := j - i
		switch gap := upper.points - lower.points; {
		case field[j] == Nobody:
			cost += byeCost * int64(upper.points)
		case gap > 0:
			cost += gapCost * int64(gap*gap)
		default:
			distance -= level[upper.points] / 2
		}
		return cost + orderCost*int64(distance*distance)
	})
	var bye []Pairing
	for i, j := range partners {
		if field[j] == Nobody {
			bye = append(bye, t.meet(field[i], Nobody))
		} else if i < j {
			round = append(round, t.meet(inTurn(records, field[i], field[j])))
		}
	}
	return append(round, bye...)
}
