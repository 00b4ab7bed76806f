package family

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const (
	wordTurtles     = "turtles"
	maxMatchTurtles = 20
)

var turtlesFamily = Family{
	Words:    []string{wordTurtles},
	Form:     "turtles THHTH",
	Examples: []string{"turtles THHTH", "turtles HHH", "turtles HTTHT"},
	Read:     readTurtles,
}

// readTurtles reads coins in one word, in several, or as "heads, tails".
func readTurtles(word string, r *scan.Reader) (Reading, error) {
	if word != wordTurtles {
		return Reading{}, nil
	}
	for r.Peek(0).Is("game", "of", "tokens", WordNim, "a", "heap", ":", ",", "=", `"`) || r.Peek(0).Opens() || r.Peek(0).Kind == scan.Star || r.Peek(0).Kind == scan.Dash {
		r.Next()
	}
	var runs, gaps []string // of coins, and the marks after each
	start, end := r.Offset(), r.Offset()
	for t := r.Peek(0); !endsBoard(t); t = r.Peek(0) {
		switch r.Next(); {
		case t.Is("head", "heads", "tail", "tails"):
			t.Text = t.Text[:1]
			fallthrough
		case t.Kind == scan.Word && strings.Trim(t.Text, "ht") == "":
			runs, gaps, end = append(runs, strings.ToUpper(t.Text)), append(gaps, ""), r.Offset()
		case t.Kind == scan.Word, t.Kind == scan.Numeral, t.Kind == scan.Stray, t.Kind == scan.Dots:
			return Reading{}, &scan.Error{Problem: scan.NotCoins, Text: t.Typed}
		case len(gaps) > 0:
			gaps[len(gaps)-1] += t.Text
		}
	}
	r.Rewind(start)
	typed, coins := r.Ahead(end-start).Text, strings.Join(runs, "")
	// One row is one run, or single coins that are all parted alike.
	if len(runs) > 1 && (len(coins) > len(runs) || len(slices.Compact(gaps[:len(gaps)-1])) > 1) {
		refusal := &scan.Error{Problem: scan.SeveralRows, Text: strings.ToUpper(typed), Example: word + " " + coins}
		if len(coins) > len(runs) && !slices.ContainsFunc(runs, func(run string) bool { return len(run) == 1 }) {
			refusal.Suggestion = word + " " + strings.Join(runs, "; "+word+" ")
		}
		return Reading{}, refusal
	}
	if len(coins) > maxRow {
		return Reading{}, &scan.Error{Problem: scan.RowTooLong, Limit: maxRow}
	}
	reading := Reading{Name: word, Rule: turtles(coins)}
	if len(coins) > 0 {
		reading.Sizes = []int64{int64(len(coins))}
	}
	return reading, nil
}

// endsBoard reports whether t ends a group, or says who wins.
func endsBoard(t scan.Token) bool {
	return t.Kind == scan.End || t.Kind == scan.Semicolon || t.Kind == scan.Joiner || t.Is(WordMisere, "normal")
}

// turtles is a row of H and T. A move turns the head at place Take, counting from 1, and the coin
// at place Leave unless that is 0.
type turtles string

func (t turtles) board() Board { return Board{int64(len(t)), t} }

// heads yields their places.
func (t turtles) heads(yield func(int64) bool) {
	for i := range len(t) {
		if t[i] == 'H' && !yield(int64(i+1)) {
			return
		}
	}
}

func (turtles) Kind() Kind              { return Turtles }
func (turtles) String() string          { return wordTurtles }
func (t turtles) Holds(size int64) bool { return t != "" && size == int64(len(t)) }
func (t turtles) Write(Board) string    { return wordTurtles + " " + string(t) }
func (turtles) Tame() bool              { return false }

func (t turtles) MatchLimits() []MatchLimit {
	return []MatchLimit{{Coins, int64(len(t)), maxMatchTurtles}}
}

func (t turtles) Numbers() []int64 {
	coins := make([]int64, len(t))
	for head := range t.heads {
		coins[head-1] = 1
	}
	return coins
}

func (turtles) WriteMove(m Move) string {
	if m.Leave == 0 {
		return ":" + decimal(m.Take)
	}
	return writePair(m)
}

// ReadMove takes the coins in either order, since the head is always the one on the right.
func (turtles) ReadMove(r *scan.Reader) (Move, error) {
	m, err := readPair(r, 1)
	m.Take, m.Leave = max(m.Take, m.Leave), min(m.Take, m.Leave)
	return m, err
}

func (t turtles) EachMove(_ Board, yield func(Move) bool) {
	for head := range t.heads {
		for other := range head {
			if !yield(Move{Take: head, Leave: other}) {
				return
			}
		}
	}
}

func (t turtles) Check(b Board, m Move) MoveProblem {
	switch {
	case m.Take < 1 || m.Take > b.Size || m.Leave < 0:
		return NoSuchCoin
	case t[m.Take-1] != 'H':
		return NotAHead
	case m.Leave >= m.Take:
		return NotToTheLeft
	}
	return ""
}

func (t turtles) Play(_ Board, m Move) (stays, splitOff Board) {
	coins := []byte(t)
	if coins[m.Take-1] = 'T'; m.Leave > 0 {
		coins[m.Leave-1] ^= 'H' ^ 'T'
	}
	return turtles(coins).board(), Board{}
}

// Longest moves each head left one place at a time.
func (t turtles) Longest(Board) (moves int64) {
	for head := range t.heads {
		moves += head
	}
	return moves
}

// Reach reads the row as a binary number with its lowest digit first. Every move lowers that.
func (t turtles) Reach(Board) (boards, moves float64) {
	for head := range t.heads {
		boards, moves = boards+math.Ldexp(1, int(head-1)), float64(head*(head+1)/2)
	}
	return boards + 1, moves
}

func (turtles) Deal(_ int, rng *rand.Rand) []Board {
	coins := []byte("HHHHTTTTT"[:7+rng.IntN(3)])
	rng.Shuffle(len(coins), func(i, j int) { coins[i], coins[j] = coins[j], coins[i] })
	return []Board{(turtles(coins) + "H").board()}
}

func (turtles) Solve(context.Context, *grundy.Tables, Board) (Values, error) { return headHeaps{}, nil }

// headHeaps knows that a head at place n is a Nim heap of n.
type headHeaps struct{}

// CountMoves is the sum of the places of the heads, as is the longest game.
func (headHeaps) CountMoves(b Board) int64 { return b.Rule.Longest(b) }

func (headHeaps) Value(b Board) (value int64) {
	for head := range b.Rule.(turtles).heads {
		value ^= head
	}
	return value
}

func (v headHeaps) AppendMoves(dst []Move, b Board, target int64) []Move {
	change := v.Value(b) ^ target
	for head := range b.Rule.(turtles).heads {
		if other := head ^ change; 0 <= other && other < head {
			dst = append(dst, Move{Take: head, Leave: other})
		}
	}
	return dst
}
