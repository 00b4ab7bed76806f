package matching_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/nimbot/nimbot/referee/tournament/internal/pairing/matching"
)

// leastCost tries every partner for the first vertex of every subset.
func leastCost(costs [][]int64) int64 {
	least := make([]int64, 1<<len(costs))
	for set := uint(1); set < uint(len(least)); set++ {
		if bits.OnesCount(set)%2 == 1 {
			continue
		}
		least[set] = math.MaxInt64
		for i, j := bits.TrailingZeros(set), len(costs)-1; j > i; j-- {
			if set>>j&1 == 1 {
				least[set] = min(least[set], costs[i][j]+least[set^1<<i^1<<j])
			}
		}
	}
	return least[len(least)-1]
}

// randomCosts are distances on a line, plus noise. Neighbours then form odd clusters, which nest as blossoms.
func randomCosts(dice *rand.Rand, n int) [][]int64 {
	spans := []int64{1, 3, 20, 1000, 1 << 48}
	length, noise := spans[dice.IntN(len(spans))], spans[dice.IntN(len(spans))]
	costs, places := make([][]int64, n), make([]int64, n)
	for j := range n {
		costs[j], places[j] = make([]int64, n), dice.Int64N(length)
		for i := range j {
			costs[i][j] = max(places[i]-places[j], places[j]-places[i]) + dice.Int64N(noise)
			costs[j][i] = costs[i][j]
		}
	}
	return costs
}

// cheapest returns the cost of the matching that is found when the vertices come in an order.
func cheapest(t *testing.T, costs [][]int64, order []int) (total int64) {
	t.Helper()
	partners := matching.Cheapest(len(costs), func(i, j int) int64 { return costs[order[i]][order[j]] })
	for i, j := range partners {
		if i == j || partners[j] != i {
			t.Fatalf("%v is no matching", partners)
		}
		total += costs[order[i]][order[j]]
	}
	return total / 2
}

func TestAgreesWithExhaustiveSearch(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		costs := randomCosts(dice, 2*dice.IntN(8))
		if got, want := cheapest(t, costs, dice.Perm(len(costs))), leastCost(costs); got != want {
			t.Fatalf("cost %d, want %d, for %v", got, want, costs)
		}
	}
}

// Another order leads through other blossoms, so a fault that only large graphs show would change the cost.
func TestOrderOfVerticesDoesNotChangeTheCost(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for range 60 {
		costs := randomCosts(dice, 64)
		if one, other := cheapest(t, costs, dice.Perm(64)), cheapest(t, costs, dice.Perm(64)); one != other {
			t.Fatalf("costs %d and %d for %v", one, other, costs)
		}
	}
}
