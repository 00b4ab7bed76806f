package fibnim

import (
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

func (f Pile) Outcomes() game.Values {
	if f.Tokens <= easyPile {
		return nil
	}
	return zeckendorf{}
}

// zeckendorf knows Whinihan's theorem. Write the pile as a sum of Fibonacci numbers, of which no
// two are neighbours: it is lost when the smallest of them is more than may be taken.
type zeckendorf struct{}

// zeckendorfTerms returns that sum, ascending.
func zeckendorfTerms(n int64) (terms []int64) {
	term, next := int64(1), int64(2)
	for next <= n {
		term, next = next, term+next
	}
	for ; n > 0; term, next = next-term, term {
		if term <= n {
			terms, n = append(terms, term), n-term
		}
	}
	slices.Reverse(terms)
	return terms
}

func (zeckendorf) CountMoves(b game.Board) int64 { return b.Rule.(Pile).Most }

func (z zeckendorf) Value(b game.Board) int64 {
	return game.Outcome(b.Size == 0 || zeckendorfTerms(b.Size)[0] > z.CountMoves(b))
}

// AppendMoves takes the smallest few terms, wherever the next one is more than twice their sum.
func (z zeckendorf) AppendMoves(dst []game.Move, b game.Board, _ int64) []game.Move {
	terms := zeckendorfTerms(b.Size)
	var take int64
	for i, term := range terms {
		if take += term; take <= z.CountMoves(b) && (take == b.Size || terms[i+1] > 2*take) {
			dst = append(dst, heap.Move{Take: take}.On(0))
		}
	}
	return dst
}
