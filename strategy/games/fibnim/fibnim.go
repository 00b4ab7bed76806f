// Package fibnim is Fibonacci Nim: take up to twice the last take, but not the whole pile at first.
// Its moves are those of a heap: read one with [heap.MoveOf].
package fibnim

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const gameName = "fibnim"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"fibnim 7"},
	EdgeCases: []string{"fibnim 8", "fibnim 9 max 2"},
	Read:      read,
	Notation: game.Notation{
		AnyWord:        true,
		Form:           "fibnim 20",
		Phrases:        map[string]string{"fibnim": `fib(|-) nim`},
		LetterAnywhere: true,
	},
	Deal:  deal,
	Deals: []string{gameName},
	Puzzles: game.Puzzles{
		Practice: map[int]game.Draw{1: func(d game.Dice) string { return fmt.Sprint("fibnim ", d.Between(8, 24)) }},
		Main:     []game.Draw{func(d game.Dice) string { return fmt.Sprint("fibnim ", d.Between(6, 10)) }},
	},
}

// What the game refuses in a board and in a move.
const (
	NotOnePile  game.Fault     = "not-one-pile"  // "fibnim 17 6"
	OverTheMost game.MoveFault = "over-the-most" // more than this turn allows
)

// read also reads "Fibonacci Nim", and "nim Fibonacciego" once that is translated.
func read(word string, r *scan.Reader) (game.Reading, error) {
	start := r.Offset()
	named := word == gameName || word == "fibonacci" && r.Peek(-2).Text == heap.WordNim
	if r.SkipTitle(); !named && (word != "fibonacci" || r.Peek(-1).Text != heap.WordNim) {
		r.Rewind(start)
		return game.Reading{}, nil
	}
	reading := game.Reading{Name: gameName, Rule: Pile{}}
	sizes, most, err := readMost(r)
	reading.Sizes, reading.Partial = sizes, most != nil
	reading.Shape = func(sizes []int64) (game.Board, error) {
		if len(sizes) != 1 || len(most) > 1 {
			return game.Board{}, &game.SyntaxError{Fault: NotOnePile}
		}
		if most == nil {
			return newPile(sizes[0], max(sizes[0]-1, 0)).board(), nil
		}
		return newPile(sizes[0], most[0]).board(), nil
	}
	return reading, err
}

// readMost reads "17 max 6" or "max 6". If neither comes next, it leaves r alone.
func readMost(r *scan.Reader) (sizes, most []int64, err error) {
	start := r.Offset()
	skipFillers := func() {
		for t := r.Peek(0); t.Opens() || t.Closes() || t.Is(",", ":", `"`, "game", "of", "tokens", "may", heap.WordTake, "="); t = r.Peek(0) {
			r.Next()
		}
	}
	var size string
	if skipFillers(); r.Peek(0).Kind == scan.Numeral {
		size = r.Next().Text
	}
	skipFillers()
	said := r.Skip("most") || r.Skip("upto")
	if skipFillers(); !said || r.Peek(0).Kind != scan.Numeral {
		r.Rewind(start)
		return nil, nil, nil
	}
	if sizes, err = numeral.Read(size, numeral.CommaMayGroup); err == nil {
		most, err = numeral.Read(r.Next().Text, numeral.CommaMayGroup)
	}
	return sizes, most, err
}

func deal(_ game.Rule, _ int, rng *rand.Rand) []game.Board {
	tokens := 14 + rng.Int64N(13) // so that the first move has no more takes than a menu
	return []game.Board{Pile{tokens, tokens - 1}.board()}
}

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
	switch m := heap.MoveOf(move); {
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
	t, err := grundy.Cover(ctx, tables, source{}, f.Tokens)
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
