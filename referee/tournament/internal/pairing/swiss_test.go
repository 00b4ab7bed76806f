package pairing_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nimbot/nimbot/referee/tournament/internal/pairing"
)

// flaws are what is wrong with a round, worst first: its repeats, the points of whoever has the bye,
// and the squared differences in points.
type flaws [3]int

// A judge finds the flaws of a Swiss's next round.
type judge struct {
	met    map[[2]seed]int
	points map[seed]int
}

func newJudge(event pairing.Tournament) judge {
	j := judge{meetings(event), map[seed]int{}}
	for _, p := range slices.Concat(event.Rounds...) {
		j.points[p.Players[0]] += p.Points[0]
		j.points[p.Players[1]] += p.Points[1]
	}
	return j
}

func (j judge) add(f flaws, a, b seed) flaws {
	f[0] += j.met[pair(a, b)]
	if gap := j.points[a] - j.points[b]; b == pairing.Nobody {
		f[1] += gap
	} else {
		f[2] += gap * gap
	}
	return f
}

func (j judge) flaws(r round) (f flaws) {
	for _, p := range r {
		f = j.add(f, p.Players[0], p.Players[1])
	}
	return f
}

// fewest tries every way to pair a field.
func (j judge) fewest(field []seed) flaws {
	if len(field) == 0 {
		return flaws{}
	}
	if len(field)%2 == 1 {
		field = append(field, pairing.Nobody)
	}
	var all []flaws
	for i := 1; i < len(field); i++ {
		all = append(all, j.add(j.fewest(slices.Concat(field[1:i], field[i+1:])), field[0], field[i]))
	}
	return slices.MinFunc(all, func(a, b flaws) int { return slices.Compare(a[:], b[:]) })
}

func TestSwissAgreesWithExhaustiveSearch(t *testing.T) {
	dice := rand.New(rand.NewPCG(4, 4))
	checked, forced := 0, 0
	for run := range 900 {
		simulate(pairing.Swiss, 2+run%9, []int{0, 3, 3, 8}[run%4], dice, func(event pairing.Tournament, next round) {
			if field := present(event); len(field) <= 10 {
				j := newJudge(event)
				got, want := j.flaws(next), j.fewest(field)
				if got != want {
					t.Fatalf("after %v, the round %v has flaws %v, want %v", event.Rounds, next, got, want)
				}
				checked++
				forced += min(want[0], 1)
			}
		})
	}
	if t.Logf("%d rounds, of which %d needed a repeat", checked, forced); forced < 10 {
		t.Error("too few rounds needed a repeat to test those")
	}
}

func TestLargeSwissRepeatsNothing(t *testing.T) {
	for players := 2; players <= 64; players++ {
		for _, churn := range []int{0, 6} {
			simulate(pairing.Swiss, players, churn, rand.New(rand.NewPCG(5, uint64(players))), func(event pairing.Tournament, next round) {
				field, j := present(event), newJudge(event)
				if !slices.Equal(seated(next), field) || len(next) != (len(field)+1)/2 {
					t.Fatalf("%v does not pair %v", next, field)
				}
				// By Dirac's theorem, a fresh round exists while everyone has half the field still to meet.
				if (churn == 0 || len(field) >= 2*len(event.Rounds)+2) && j.flaws(next)[0] > 0 {
					t.Errorf("after %v, %v repeats a pair or a bye", event.Rounds, next)
				}
			})
		}
	}
}

func TestSwissOpensWithUpperHalfAgainstLowerHalf(t *testing.T) {
	for players := 2; players <= 64; players++ {
		for i, p := range start(pairing.Swiss, players).Next() {
			want := [2]seed{seed(i + 1), seed(i + 1 + players/2)}
			if i == players/2 {
				want = [2]seed{seed(players), pairing.Nobody}
			}
			if p.Players != want {
				t.Errorf("of %d, pairing %d is %v, want %v", players, i, p.Players, want)
			}
		}
	}
}

// Stored tournaments are checked by pairing them again, so even the choice between equally good rounds must last.
func TestPairingsNeverChange(t *testing.T) {
	const want = "d0f9a209cdde655e"
	sum := sha256.New()
	for _, format := range []pairing.Format{pairing.RoundRobin, pairing.Swiss, pairing.Knockout} {
		for players := 2; players <= 64; players += 3 {
			simulate(format, players, 10, rand.New(rand.NewPCG(6, uint64(players))), func(_ pairing.Tournament, next round) {
				for _, p := range next {
					sum.Write([]byte{byte(p.Players[0]), byte(p.Players[1])})
				}
			})
		}
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
		t.Errorf("the pairings' digest is %s, want %s", got, want)
	}
}

func BenchmarkLastSwissRoundOf64(b *testing.B) {
	var events []pairing.Tournament
	for run := range uint64(20) {
		event := simulate(pairing.Swiss, 64, 0, rand.New(rand.NewPCG(7, run)), func(pairing.Tournament, round) {})
		event.Rounds = event.Rounds[:event.Length-1]
		events = append(events, event)
	}
	for i := 0; b.Loop(); i++ {
		events[i%len(events)].Next()
	}
}
