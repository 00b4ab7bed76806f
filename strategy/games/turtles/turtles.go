// Package turtles is Turning Turtles: turn a head to a tail, and perhaps one coin to its left.
package turtles

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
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
		Words:   []string{gameName},
		Form:    "turtles THHTH",
		Phrases: map[string]string{"turtles": `(|turning) turtle, turning turtles, żółwie, (odwracanie|obracanie|przewracanie) żółwi, želvy, (otáčení|obracení|převracení) želv`},
		Stems:   "turtle zolw zelv",
		Letters: "ht",
	},
	Deal: deal,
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
func MoveOf(m game.Move) (move Move) {
	move.Head, move.Other = m.Unpack()
	return move
}

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.Head, m.Other) }

// read reads coins in one word, in several, or as "heads, tails".
func read(word string, r *scan.Reader) (game.Reading, error) {
	if word != gameName {
		return game.Reading{}, nil
	}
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
