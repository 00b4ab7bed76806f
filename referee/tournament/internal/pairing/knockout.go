package pairing

import "slices"

// knockout pairs a round from the top of the bracket down: pairings 2i and 2i+1 feed pairing i of the next round.
func (t Tournament) knockout() (round []Pairing) {
	var places []Seed
	if len(t.Rounds) == 0 {
		places = draw(t.Players)
	} else {
		for _, p := range t.Rounds[len(t.Rounds)-1] {
			places = append(places, p.Through)
		}
	}
	records := t.records()
	for two := range slices.Chunk(places, 2) {
		round = append(round, t.meet(inTurn(records, two[0], two[1])))
	}
	return round
}

// draw fills a bracket so that the top two seeds can meet only in the final, the top four only from the semi-finals
// on, and so forth. The places of seeds that do not exist stay empty, which gives the byes to the top seeds.
func draw(players int) []Seed {
	places := []Seed{1}
	for len(places) < players {
		var doubled []Seed
		for _, seed := range places {
			opponent := Seed(2*len(places)+1) - seed
			if int(opponent) > players {
				opponent = Nobody
			}
			doubled = append(doubled, seed, opponent)
		}
		places = doubled
	}
	return places
}
