package fibnim

import (
	"context"
	"fmt"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// A Pile is a board of the game: its tokens, and the most of them that the next move may take.
type Pile struct{ Tokens, Most int64 }

func newPile(tokens, most int64) Pile { return Pile{tokens, min(most, tokens)} }

func (f Pile) board() game.Board { return game.Board{Size: f.Tokens, Rule: f} }

func (Pile) Game() *game.Definition                     { return &Game }
func (Pile) String() string                             { return gameName }
func (f Pile) Holds(size int64) bool                    { return size == f.Tokens }
func (Pile) WriteMove(m game.Move) string               { return heap.NimRule.WriteMove(m) }
func (Pile) ReadMove(r *scan.Reader) (game.Move, error) { return heap.NimRule.ReadMove(r) }

func (f Pile) Write(game.Board) string {
	text := gameName + " " + numeral.Decimal(f.Tokens)
	if f.Most == max(f.Tokens-1, 0) { // as on the first move
		return text
	}
	return text + " max " + numeral.Decimal(f.Most)
}

func (f Pile) EachMove(_ game.Board, yield func(game.Move) bool) {
	for take := int64(1); take <= f.Most && yield(heap.Move{Take: take}.On(0)); {
		take++
	}
}

func (f Pile) Check(_ game.Board, move game.Move) game.MoveFault {
	m := heap.MoveOf(move)
	switch {
	case f.Tokens == 0:
		return game.EmptyBoard
	case m.Take < 1:
		return game.NothingTaken
	case m.Take > f.Most:
		return OverTheMost
	case m.Leave != 0:
		return heap.IllegalSplit
	}
	return ""
}

func (f Pile) Play(_ game.Board, move game.Move) (stays, splitOff game.Board) {
	take := heap.MoveOf(move).Take
	return newPile(f.Tokens-take, 2*take).board(), game.Board{}
}

func (f Pile) Longest(game.Board) int64 {
	if f.Most == 0 {
		return 0
	}
	return f.Tokens
}

func (f Pile) Reach(game.Board) (boards, moves float64) {
	n := float64(f.Tokens)
	return n*(n+1)/2 + 1, n
}

func (f Pile) Solve(ctx context.Context, tables *grundy.Tables, _ game.Board) (game.Values, error) {
	if f.Most == 0 { // however many tokens are left
		return zeckendorf{}, nil
	}
	t, err := tableOf(ctx, tables, f.Tokens)
	return values{t}, err
}

type values struct{ table *table }

func (values) CountMoves(b game.Board) int64 { return b.Rule.(Pile).Most }

func (v values) Value(b game.Board) int64 { return v.table.Value(b.Size, b.Rule.(Pile).Most) }

func (v values) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	for take, most := int64(1), v.CountMoves(b); take <= most; take++ {
		if v.table.Value(b.Size-take, 2*take) == target {
			dst = append(dst, heap.Move{Take: take}.On(0))
		}
	}
	return dst
}

func (f Pile) Canonical(game.Board) string {
	return fmt.Sprintf("%s [%d %d]", gameName, f.Tokens, f.Most)
}
