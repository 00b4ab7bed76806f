package pairing

// roundRobin pairs by the circle method. An odd number of players stand in a circle and each meets the one who
// mirrors them, in an axis that turns from round to round. The player on the axis has a bye or, in an even field,
// meets the last seed, who stands outside.
//
// The schedule ignores withdrawals: whoever is due to meet a withdrawn player wins by forfeit.
func (t Tournament) roundRobin() (round []Pairing) {
	circle := RoundRobin.Rounds(t.Players)
	outside := Nobody
	if t.Players > circle {
		outside = Seed(t.Players)
	}
	// The axis ends up between seeds 1 and 2, so that they meet in the last round.
	axis := circle/2 + 2 + len(t.Rounds)
	at := func(place int) Seed { return Seed(place%circle + 1) }
	for step := 1; step <= circle/2; step++ {
		round = append(round, t.meet(byParity(at(axis+step), at(axis+circle-step))))
	}
	return append(round, t.meet(byParity(at(axis), outside)))
}

// byParity has the better seed start if the seeds' sum is odd. So everyone starts half of their sets, give or take one.
func byParity(a, b Seed) (first, second Seed) {
	if (a+b)%2 == 1 {
		return min(a, b), max(a, b)
	}
	return max(a, b), min(a, b)
}
