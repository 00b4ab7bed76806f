// Package turtles is Turning Turtles: turn a head to a tail, and perhaps one coin to its left.
package turtles

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const gameName = "turtles"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"turtles THHTH"},
	EdgeCases: []string{"turtles HHH", "turtles HTTHT"},
	Read:      read,
	Notation: game.Notation{
		Form:    "turtles THHTH",
		Phrases: map[string]string{"turtles": `(|turning) turtle, turning turtles, żółwie, (odwracanie|obracanie|przewracanie) żółwi, želvy, (otáčení|obracení|převracení) želv`},
		Stems:   "turtle zolw zelv",
		Letters: "ht",
	},
	Deal:  deal,
	Deals: []string{gameName},
	Puzzles: game.Puzzles{
		Practice: map[int]game.Draw{4: func(d game.Dice) string { return "turtles " + d.Marks(d.Between(5, 7), "HT") + "H" }},
		Main:     []game.Draw{func(d game.Dice) string { return "turtles " + d.Marks(d.Between(3, 4), "HT") + "H" }},
	},
}

// What the game refuses in a board and in a move.
const (
	NotCoins     game.Fault     = "not-coins"    // "turtles HXT"
	SeveralRows  game.Fault     = "several-rows" // "turtles TTH/THT"
	NoSuchCoin   game.MoveFault = "no-such-coin"
	NotAHead     game.MoveFault = "not-a-head"      // the coin on the right shows tails
	NotToTheLeft game.MoveFault = "not-to-the-left" // the other coin is not left of the head
)

// A Move turns a head, counting from 1, and one other coin unless that is 0.
type Move struct{ Head, Other int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) Move { return Move{m.First(), m.Second()} }

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.Head, m.Other) }

// read reads coins in one word, in several, or as "heads, tails".
func read(word string, r *scan.Reader) (game.Reading, error) {
	for r.Peek(0).Is("game", "of", "tokens", "nim", "a", "heap", ":", ",", "=", `"`) || r.Peek(0).Opens() || r.Peek(0).Kind == scan.Star || r.Peek(0).Kind == scan.Dash {
		r.Next()
	}
	var runs, gaps []string // of coins, and the marks after each
	start, end := r.Offset(), r.Offset()
	for t := r.Peek(0); !t.EndsBoard(); t = r.Peek(0) {
		switch r.Next(); {
		case t.Is("head", "heads", "tail", "tails"):
			t.Text = t.Text[:1]
			fallthrough
		case t.Kind == scan.Word && strings.Trim(t.Text, "ht") == "":
			runs, gaps, end = append(runs, strings.ToUpper(t.Text)), append(gaps, ""), r.Offset()
		case t.Kind == scan.Word, t.Kind == scan.Numeral, t.Kind == scan.Stray, t.Kind == scan.Dots:
			return game.Reading{}, &game.SyntaxError{Fault: NotCoins, Text: t.Typed}
		case len(gaps) > 0:
			gaps[len(gaps)-1] += t.Text
		}
	}
	r.Rewind(start)
	typed, coins := r.Ahead(end-start).Text, strings.Join(runs, "")
	// One row is one run, or single coins that are all parted alike.
	if len(runs) > 1 && (len(coins) > len(runs) || len(slices.Compact(gaps[:len(gaps)-1])) > 1) {
		refusal := &game.SyntaxError{Fault: SeveralRows, Text: strings.ToUpper(typed), Example: word + " " + coins}
		if len(coins) > len(runs) && !slices.ContainsFunc(runs, func(run string) bool { return len(run) == 1 }) {
			refusal.Suggestion = word + " " + strings.Join(runs, "; "+word+" ")
		}
		return game.Reading{}, refusal
	}
	if len(coins) > numeral.MaxRow {
		return game.Reading{}, &game.SyntaxError{Fault: game.RowTooLong, Limit: numeral.MaxRow}
	}
	reading := game.Reading{Name: word, Rule: Row(coins)}
	if len(coins) > 0 {
		reading.Sizes = []int64{int64(len(coins))}
	}
	return reading, nil
}

func deal(_ game.Rule, _ int, rng *rand.Rand) []game.Board {
	coins := []byte("HHHHTTTTT"[:7+rng.IntN(3)])
	rng.Shuffle(len(coins), func(i, j int) { coins[i], coins[j] = coins[j], coins[i] })
	return []game.Board{(Row(coins) + "H").board()}
}

const maxMatchTurtles = 20

// A Row is a board of the game: an H for each head and a T for each tail.
type Row string

func (t Row) board() game.Board { return game.Board{Size: int64(len(t)), Rule: t} }

// heads yields their places.
func (t Row) heads(yield func(int64) bool) {
	for i := range len(t) {
		if t[i] == 'H' && !yield(int64(i+1)) {
			return
		}
	}
}

func (Row) Game() *game.Definition    { return &Game }
func (Row) String() string            { return gameName }
func (t Row) Holds(size int64) bool   { return t != "" && size == int64(len(t)) }
func (t Row) Write(game.Board) string { return gameName + " " + string(t) }

func (t Row) MatchLimits() []game.MatchLimit {
	return []game.MatchLimit{{Measure: "coins", Has: int64(len(t)), Max: maxMatchTurtles}}
}

// Coins returns 1 for each head and 0 for each tail.
func (t Row) Coins() []int64 {
	coins := make([]int64, len(t))
	for head := range t.heads {
		coins[head-1] = 1
	}
	return coins
}

func (Row) WriteMove(move game.Move) string {
	m := MoveOf(move)
	if m.Other == 0 {
		return ":" + numeral.Decimal(m.Head)
	}
	return numeral.WritePair(move)
}

// ReadMove takes the coins in either order, since the head is always the one on the right.
func (Row) ReadMove(r *scan.Reader) (game.Move, error) {
	m, err := numeral.ReadPair(r, 1)
	return Move{max(m.First(), m.Second()), min(m.First(), m.Second())}.On(m.Board), err
}

func (t Row) EachMove(_ game.Board, yield func(game.Move) bool) {
	for head := range t.heads {
		for other := range head {
			if !yield(Move{Head: head, Other: other}.On(0)) {
				return
			}
		}
	}
}

func (t Row) Check(b game.Board, move game.Move) game.MoveFault {
	switch m := MoveOf(move); {
	case m.Head < 1 || m.Head > b.Size || m.Other < 0:
		return NoSuchCoin
	case t[m.Head-1] != 'H':
		return NotAHead
	case m.Other >= m.Head:
		return NotToTheLeft
	}
	return ""
}

func (t Row) Play(_ game.Board, move game.Move) (stays, splitOff game.Board) {
	m := MoveOf(move)
	coins := []byte(t)
	if coins[m.Head-1] = 'T'; m.Other > 0 {
		coins[m.Other-1] ^= 'H' ^ 'T'
	}
	return Row(coins).board(), game.Board{}
}

// Longest moves each head left one place at a time.
func (t Row) Longest(game.Board) (moves int64) {
	for head := range t.heads {
		moves += head
	}
	return moves
}

// Reach reads the row as a binary number with its lowest digit first. Every move lowers that.
func (t Row) Reach(game.Board) (boards, moves float64) {
	for head := range t.heads {
		boards, moves = boards+math.Ldexp(1, int(head-1)), float64(head*(head+1)/2)
	}
	return boards + 1, moves
}

func (Row) Solve(context.Context, *grundy.Tables, game.Board) (game.Values, error) {
	return headHeaps{}, nil
}

// headHeaps knows that a head at place n is a Nim heap of n.
type headHeaps struct{}

// CountMoves is the sum of the places of the heads, as is the longest game.
func (headHeaps) CountMoves(b game.Board) int64 { return b.Rule.Longest(b) }

func (headHeaps) Value(b game.Board) (value int64) {
	for head := range b.Rule.(Row).heads {
		value ^= head
	}
	return value
}

func (v headHeaps) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	change := v.Value(b) ^ target
	for head := range b.Rule.(Row).heads {
		if other := head ^ change; 0 <= other && other < head {
			dst = append(dst, Move{Head: head, Other: other}.On(0))
		}
	}
	return dst
}

func (t Row) Canonical(game.Board) string {
	return fmt.Sprint(gameName, " ", t.Coins()[:strings.LastIndexByte(string(t), 'H')+1])
}
