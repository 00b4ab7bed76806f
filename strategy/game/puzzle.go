package game

import "math/rand/v2"

// Puzzles is what a game adds to the puzzles. A puzzle is made anew from its seed, so a change
// here changes the puzzles that are already posted.
type Puzzles struct {
	// Daily and Practice have a board for some of the levels. A puzzle sums those that all games have for its level.
	Daily, Practice map[int]Draw
	// The later rounds of a day sum Main boards, perhaps a Side, and Fillers. A board whose value
	// has no formula must be small enough to work out on paper.
	Main, Side []Draw
	Filler     Draw
}

// A Draw returns the notation of a random board.
type Draw func(Dice) string

// Dice are what a [Draw] throws.
type Dice struct{ *rand.Rand }

// Between draws a number, with both ends included.
func (d Dice) Between(from, to int) int { return from + d.IntN(to-from+1) }

// Marks draws n of the given marks.
func (d Dice) Marks(n int, from string) string {
	drawn := make([]byte, n)
	for i := range drawn {
		drawn[i] = from[d.IntN(len(from))]
	}
	return string(drawn)
}
