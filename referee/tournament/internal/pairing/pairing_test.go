package pairing_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/referee/tournament/internal/pairing"
)

type (
	seed  = pairing.Seed
	round = []pairing.Pairing
)

func start(format pairing.Format, players int) pairing.Tournament {
	return pairing.Tournament{Format: format, Players: players, Length: format.Rounds(players), Withdrawn: map[seed]bool{}}
}

// play fills in a round, with the first player's points from score, and adds it to the tournament.
func play(event *pairing.Tournament, next round, score func(pairing.Pairing) int) {
	for i, p := range next {
		if p.Contested() {
			won := score(p)
			next[i].Points = [2]int{won, 2 - won}
			if event.Format == pairing.Knockout {
				next[i].Through = next[i].Decide([2]bool{}, [2]time.Duration{})
			}
		}
	}
	event.Rounds = append(event.Rounds, next)
}

func favouriteWins(p pairing.Pairing) int {
	if p.Players[0] < p.Players[1] {
		return 2
	}
	return 0
}

// simulate plays a tournament at random, and shows check each round before it is played.
// Before each, one player in churn withdraws or, in a Swiss, comes back or joins. With 0, nobody does.
func simulate(format pairing.Format, players, churn int, dice *rand.Rand, check func(pairing.Tournament, round)) pairing.Tournament {
	event := start(format, players)
	for {
		open := format == pairing.Swiss && 2*len(event.Rounds) < event.Length
		for s := seed(1); int(s) <= players && churn > 0 && len(event.Rounds) > 0; s++ {
			if dice.IntN(churn) == 0 {
				event.Withdrawn[s] = !open || !event.Withdrawn[s]
			}
			if open && event.Players < 64 && dice.IntN(churn) == 0 {
				event.Players++
			}
		}
		next := event.Next()
		if next == nil {
			return event
		}
		check(event, next)
		play(&event, next, func(pairing.Pairing) int { return dice.IntN(3) })
	}
}

func present(event pairing.Tournament) (seeds []seed) {
	for s := seed(1); int(s) <= event.Players; s++ {
		if !event.Withdrawn[s] {
			seeds = append(seeds, s)
		}
	}
	return seeds
}

// seated returns everyone in a round, in order of seed.
func seated(r round) (seeds []seed) {
	for _, p := range r {
		seeds = append(seeds, p.Players[:]...)
	}
	slices.Sort(seeds)
	return slices.DeleteFunc(seeds, func(s seed) bool { return s == pairing.Nobody })
}

func pair(a, b seed) [2]seed { return [2]seed{min(a, b), max(a, b)} }

// meetings counts how often each pair was paired. A bye is a pair with Nobody.
func meetings(event pairing.Tournament) map[[2]seed]int {
	met := map[[2]seed]int{}
	for _, p := range slices.Concat(event.Rounds...) {
		met[pair(p.Players[0], p.Players[1])]++
	}
	return met
}

// extraStarts counts how many more sets each player started than their opponents did.
func extraStarts(event pairing.Tournament) map[seed]int {
	extra := map[seed]int{}
	for _, p := range slices.Concat(event.Rounds...) {
		if p.Contested() {
			extra[p.Players[0]]++
			extra[p.Players[1]]--
		}
	}
	return extra
}

func TestRounds(t *testing.T) {
	for players, want := range map[int][3]int{2: {1, 1, 1}, 3: {3, 2, 2}, 4: {3, 2, 2}, 5: {5, 3, 3}, 12: {11, 4, 4}, 33: {33, 6, 6}, 64: {63, 6, 6}} {
		if got := [3]int{pairing.RoundRobin.Rounds(players), pairing.Swiss.Rounds(players), pairing.Knockout.Rounds(players)}; got != want {
			t.Errorf("%d players: %v rounds, want %v", players, got, want)
		}
	}
}

func TestEveryRoundIsPlayable(t *testing.T) {
	for _, format := range []pairing.Format{pairing.RoundRobin, pairing.Swiss, pairing.Knockout} {
		for players := 2; players <= 64; players++ {
			event := simulate(format, players, 2+players/4, rand.New(rand.NewPCG(1, uint64(players))), func(event pairing.Tournament, next round) {
				where := fmt.Sprintf("%s of %d, round %d", format, players, len(event.Rounds)+1)
				if all := seated(next); len(slices.Compact(slices.Clone(all))) != len(all) {
					t.Errorf("%s: someone plays twice in %v", where, next)
				}
				extra := extraStarts(event)
				for _, p := range next {
					out := [2]bool{event.Withdrawn[p.Players[0]], event.Withdrawn[p.Players[1]]}
					if p.Contested() != (!p.Bye() && out == [2]bool{}) {
						t.Errorf("%s: %+v, with %v withdrawn", where, p, out)
					}
					for side, s := range p.Players {
						want := 0
						if s != pairing.Nobody && !out[side] && (p.Forfeit || p.Bye() && format == pairing.Swiss) {
							want = 2
						}
						if p.Points[side] != want {
							t.Errorf("%s: %+v gives %d the wrong points", where, p, s)
						}
					}
					if format != pairing.RoundRobin && p.Contested() && extra[p.Players[0]] > extra[p.Players[1]] {
						t.Errorf("%s: %d starts again before %d", where, p.Players[0], p.Players[1])
					}
				}
			})
			if len(event.Rounds) < event.Length && format != pairing.Knockout && len(present(event)) > 1 {
				t.Errorf("%s of %d ends after %d rounds", format, players, len(event.Rounds))
			}
		}
	}
}

func TestRoundRobinMeetsEveryPairOnce(t *testing.T) {
	for players := 2; players <= 64; players++ {
		for _, churn := range []int{0, 4 * players} {
			event := simulate(pairing.RoundRobin, players, churn, rand.New(rand.NewPCG(2, uint64(players))), func(pairing.Tournament, round) {})
			if len(present(event)) < 2 {
				continue
			}
			met, extra := meetings(event), extraStarts(event)
			for a := seed(1); int(a) <= players; a++ {
				if byes := met[pair(a, pairing.Nobody)]; byes != players%2 {
					t.Errorf("of %d, %d has %d byes", players, a, byes)
				}
				for b := seed(1); b < a; b++ {
					if met[pair(a, b)] != 1 {
						t.Errorf("of %d, %d and %d meet %d times", players, a, b, met[pair(a, b)])
					}
				}
				if churn == 0 && max(extra[a], -extra[a]) > 1 {
					t.Errorf("of %d, %d has %d extra starts", players, a, extra[a])
				}
			}
			if last := event.Rounds[event.Length-1]; !slices.ContainsFunc(last, func(p pairing.Pairing) bool { return p.Players == [2]seed{1, 2} }) {
				t.Errorf("of %d, the favourites do not meet in the last round: %v", players, last)
			}
		}
	}
}

func TestLastPlayerLeftWins(t *testing.T) {
	for _, format := range []pairing.Format{pairing.RoundRobin, pairing.Swiss, pairing.Knockout} {
		event := start(format, 8)
		play(&event, event.Next(), favouriteWins)
		for s := range seed(9) {
			event.Withdrawn[s] = s != 3
		}
		if next, winners := event.Next(), event.Winners(); next != nil || !slices.Equal(winners, []seed{3}) {
			t.Errorf("%s: next %v, winners %v", format, next, winners)
		}
		if event.Withdrawn[3] = true; event.Winners() != nil {
			t.Errorf("%s: %v win after everyone has left", format, event.Winners())
		}
	}
}

func TestKnockoutKeepsTopSeedsApart(t *testing.T) {
	for players := 2; players <= 64; players++ {
		event := start(pairing.Knockout, players)
		for next := event.Next(); next != nil; next = event.Next() {
			places := 1 << (event.Length - len(event.Rounds))
			if diff := cmp.Diff(present(start(pairing.Knockout, min(players, places))), seated(next)); diff != "" {
				t.Fatalf("of %d, the last %d are not the top seeds:\n%s", players, places, diff)
			}
			for _, p := range next {
				if p.Bye() != (int(p.Players[0]) <= places-players) {
					t.Errorf("of %d, the byes do not go to the top seeds: %+v", players, p)
				}
			}
			play(&event, next, favouriteWins)
		}
		if winners := event.Winners(); len(event.Rounds) != event.Length || !slices.Equal(winners, []seed{1}) {
			t.Errorf("of %d, %v win after %d rounds", players, winners, len(event.Rounds))
		}
	}
}

func TestKnockoutPairsOnlyThoseWhoCameThrough(t *testing.T) {
	for players := 3; players <= 64; players++ {
		event := simulate(pairing.Knockout, players, 4, rand.New(rand.NewPCG(3, uint64(players))), func(event pairing.Tournament, next round) {
			for i := 0; i < len(next) && len(event.Rounds) > 0; i++ {
				before := event.Rounds[len(event.Rounds)-1]
				if p := next[i]; pair(p.Players[0], p.Players[1]) != pair(before[2*i].Through, before[2*i+1].Through) || event.Withdrawn[p.Through] {
					t.Errorf("of %d, %+v follows %+v", players, p, before[2*i:2*i+2])
				}
			}
		})
		var unbeaten []seed
		for _, p := range event.Rounds[len(event.Rounds)-1] {
			if p.Through != pairing.Nobody && !event.Withdrawn[p.Through] {
				unbeaten = append(unbeaten, p.Through)
			}
		}
		if len(unbeaten) > 1 || !slices.Equal(event.Winners(), unbeaten) {
			t.Errorf("of %d, %v win and %v are unbeaten", players, event.Winners(), unbeaten)
		}
	}
}

func TestWhoGoesOn(t *testing.T) {
	for name, test := range map[string]struct {
		points   [2]int
		left     [2]bool
		thinking [2]time.Duration
		want     seed
	}{
		"more games":      {points: [2]int{2, 0}, thinking: [2]time.Duration{9, 1}, want: 5},
		"fewer games":     {points: [2]int{0, 2}, thinking: [2]time.Duration{1, 9}, want: 4},
		"quicker":         {points: [2]int{1, 1}, thinking: [2]time.Duration{1, 2}, want: 5},
		"slower":          {points: [2]int{1, 1}, thinking: [2]time.Duration{2, 1}, want: 4},
		"better seed":     {points: [2]int{1, 1}, want: 4},
		"quicker, left":   {points: [2]int{1, 1}, left: [2]bool{false, true}, thinking: [2]time.Duration{2, 1}, want: 5},
		"both are absent": {left: [2]bool{true, true}, want: pairing.Nobody},
	} {
		if got := (pairing.Pairing{Players: [2]seed{5, 4}, Points: test.points}).Decide(test.left, test.thinking); got != test.want {
			t.Errorf("%s: %d goes on, want %d", name, got, test.want)
		}
	}
}
