package wythoff

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

func (w Piles) Outcomes() game.Values {
	if max(w.First, w.Second) <= easyPile {
		return nil
	}
	return lostPairs{}
}

// lostPairs knows Wythoff's theorem: the lost piles are ⌊kφ⌋ and ⌊kφ⌋ + k, where φ is the golden ratio.
type lostPairs struct{}

// timesPhi returns ⌊kφ⌋ as ⌊(k + √(5k²)) / 2⌋. With float64 it is wrong from k = 102,334,155 on.
func timesPhi(k int64) int64 {
	n := big.NewInt(k)
	n.Mul(n, n).Mul(n, big.NewInt(5))
	return (k + n.Sqrt(n).Int64()) / 2
}

// partner returns the only pile that is lost beside a given one.
func partner(pile int64) int64 {
	k := timesPhi(pile+1) - (pile + 1) // ⌊(pile+1)/φ⌋ counts the pairs whose smaller pile is from 1 to this one
	if timesPhi(k) == pile {
		return pile + k
	}
	return k
}

func (lostPairs) CountMoves(b game.Board) int64 { return b.Rule.(Piles).countMoves() }

func (lostPairs) Value(b game.Board) int64 {
	w := b.Rule.(Piles)
	return game.Outcome(partner(w.First) == w.Second)
}

// AppendMoves tries the one lost pair that keeps the first pile, the second, or their difference.
func (lostPairs) AppendMoves(dst []game.Move, b game.Board, _ int64) []game.Move {
	w := b.Rule.(Piles)
	smaller := min(w.First, w.Second)
	both := smaller - timesPhi(max(w.First, w.Second)-smaller)
	moves := []Move{{0, w.Second - partner(w.First)}, {w.First - partner(w.Second), 0}, {both, both}}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(a.FromFirst, b.FromFirst) })
	for _, m := range moves {
		if w.Check(b, m.On(0)) == "" {
			dst = append(dst, m.On(0))
		}
	}
	return dst
}
