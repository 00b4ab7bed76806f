package pairing_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/referee/tournament/internal/pairing"
)

// The tables here are from Mario Held, "Exercises in Tie-Breaking" (FIDE, revision 2403220900, for the rules C.07 of 2023):
// the cross tables of sections 2.1 and 2.2, and the answers to exercises 9, 12, 14 and 26.
//
// A chess game stands for a set, and a draw for 1-1. So our points and Buchholz are twice the published ones,
// and our Sonneborn-Berger is four times.

// A line is a player of a published table. Each round is a win, draw or loss (+ = -) and the opponent's number,
// with 0 for a bye and F for a forfeit. A dot is a missed round.
type line struct {
	rounds                                        string
	points, headToHead, buchholz, sonnebornBerger float64
	place                                         int // by our order of the tie-breaks
}

func wantPublished(t *testing.T, format pairing.Format, lines []line) {
	t.Helper()
	event := pairing.Tournament{Format: format, Players: len(lines), Rounds: make([]round, 5)}
	var want []pairing.Standing
	for i, l := range lines {
		player := seed(i + 1)
		want = append(want, pairing.Standing{
			Seed: player, Place: l.place, Points: int(2 * l.points),
			HeadToHead: int(2 * l.headToHead), Buchholz: int(2 * l.buchholz), SonnebornBerger: int(4 * l.sonnebornBerger),
		})
		for r, result := range strings.Fields(l.rounds) {
			if result == "." {
				continue
			}
			number, forfeit := strings.CutSuffix(result[1:], "F")
			opponent, err := strconv.Atoi(number)
			if err != nil {
				t.Fatal(err)
			}
			if won := strings.IndexByte("-=+", result[0]); seed(opponent) < player {
				p := pairing.Pairing{Players: [2]seed{player, seed(opponent)}, Points: [2]int{won, 2 - won}, Forfeit: forfeit}
				event.Rounds[r] = append(event.Rounds[r], p)
			}
		}
	}
	slices.SortStableFunc(want, func(a, b pairing.Standing) int { return a.Place - b.Place })
	if diff := cmp.Diff(want, event.Standings()); diff != "" {
		t.Error(diff)
	}
}

func TestPublishedSwiss(t *testing.T) {
	wantPublished(t, pairing.Swiss, []line{
		{"+9  =13 =2   +15  =4", 3.5, 0, 12.5, 8, 4},
		{"+10 +7  =1   +16  =3", 4, 0, 13, 9.5, 1},
		{"=11 +6  +8   =4   =2", 3.5, 0, 15.5, 10.5, 2},
		{"+12 =0  +13  =3   =1", 3.5, 0, 15, 9.75, 3},
		{"-13 -15 +11  =7   +10", 2.5, 0, 8.5, 4.25, 9},
		{"-14 -3  +0   +10  +8", 3, 0, 12, 6.5, 6},
		{"+15 -2  -16  =5   -11", 1.5, 0, 14.5, 3.25, 13},
		{"=16 +14 -3   +13  -6", 2.5, 0, 13.5, 5.25, 8},
		{"-1  -10 =0   -11F +0", 1.5, 0, 9, 2.25, 15},
		{"-2  +9  -15  -6   -5", 1, 0, 13, 1.5, 16},
		{"=3  -16 -5   +9F  +7", 2.5, 0, 13.5, 5.75, 7},
		{"-4  +0  +14F .    .", 2, 0, 11.5, 4, 11},
		{"+5  =1  -4   -8   -14", 1.5, 0, 14, 4.25, 14},
		{"+6  -8  -12F .    +13", 2, 0, 11, 4.5, 12},
		{"-7  +5  +10  -1   -16", 2, 0, 12, 3.5, 10},
		{"=8  +11 +7   -2   +15", 3.5, 0, 12.5, 7.25, 5},
	})
}

func TestPublishedRoundRobin(t *testing.T) {
	wantPublished(t, pairing.RoundRobin, []line{
		{"=5 +2 +3 -4  +6", 3.5, 2, 0, 9.25, 1},
		{"+6 -1 +5 =3  +4", 3.5, 0.5, 0, 6.25, 2},
		{"+4 +6 -1 =2  +5", 3.5, 0.5, 0, 6.25, 2},
		{"-3 -5 =6 +1  -2", 1.5, 0.5, 0, 4.25, 6},
		{"=1 +4 -2 -6F -3", 1.5, 1, 0, 3.25, 5},
		{"-2 -3 =4 +5F -1", 1.5, 1.5, 0, 2.25, 4},
	})
}

func places(event pairing.Tournament) (seedAndPlace [][2]int) {
	for _, s := range event.Standings() {
		seedAndPlace = append(seedAndPlace, [2]int{int(s.Seed), s.Place})
	}
	return seedAndPlace
}

func TestLevelPlayersShareTheTitle(t *testing.T) {
	event := start(pairing.RoundRobin, 2)
	play(&event, event.Next(), func(pairing.Pairing) int { return 1 })
	if winners := event.Winners(); !slices.Equal(winners, []seed{1, 2}) {
		t.Errorf("%v win", winners)
	}
}

func TestWithdrawnLeaderComesLast(t *testing.T) {
	event := start(pairing.RoundRobin, 3)
	for next := event.Next(); next != nil; next = event.Next() {
		play(&event, next, favouriteWins)
	}
	event.Withdrawn[1] = true
	if diff := cmp.Diff([][2]int{{2, 1}, {3, 2}, {1, 3}}, places(event)); diff != "" {
		t.Error(diff)
	}
}

func TestKnockoutPlacesGoByRoundReached(t *testing.T) {
	event := start(pairing.Knockout, 6)
	for next := event.Next(); next != nil; next = event.Next() {
		play(&event, next, favouriteWins)
	}
	if diff := cmp.Diff([][2]int{{1, 1}, {2, 2}, {3, 3}, {4, 3}, {5, 5}, {6, 5}}, places(event)); diff != "" {
		t.Error(diff)
	}
}
