package heap

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// A Move takes tokens. If it splits the rest, Leave is how many stay; otherwise it is 0.
type Move struct{ Take, Leave int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) Move { return Move{m.First(), m.Second()} }

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.Take, m.Leave) }

// WriteMove returns "3" for a take of 3, and "2/4" for a take of 2 that leaves 4 and splits off the rest.
func (Rule) WriteMove(move game.Move) string {
	m := MoveOf(move)
	if m.Leave == 0 {
		return numeral.Decimal(m.Take)
	}
	return numeral.Decimal(m.Take) + "/" + numeral.Decimal(m.Leave)
}

// Format writes a move on a heap where no position is at hand: "C3", "A2/4".
func Format(m game.Move) string { return game.Letter(m.Board) + NimRule.WriteMove(m) }

// moveShape matches a move's tokens, with L for a letter and N for a numeral.
var moveShape = regexp.MustCompile(`^(LN(/N)?|N(/N)?L|NL/N|L/N)$`)

// moveFillers add nothing to a move.
var moveFillers = []string{WordTake, "remove", "from", "board", "heap", "heaps", "pile", "row", "token", "tokens", "split", "and", "there"}

// ReadMove reads a take or a split as people type it, with the letter before or after.
func (Rule) ReadMove(r *scan.Reader) (game.Move, error) {
	var (
		board     int
		shape     string
		numerals  []string
		saysSplit bool
	)
	for t := r.Next(); t.Kind != scan.End; t = r.Next() {
		saysSplit = saysSplit || t.Is("/", "split")
		switch {
		case t.Kind == scan.Numeral:
			shape += "N" + strings.Repeat("/N", strings.Count(t.Text, "/"))
			numerals = append(numerals, strings.Split(t.Text, "/")...)
		case t.Kind == scan.Word && len(t.Text) == 1:
			shape, board = shape+"L", int(t.Text[0]-'a')
		case t.Is("/", "leave", "leaving", "keep"):
			shape += "/"
		case t.Text == ">" && r.Peek(-2).Kind == scan.Dash, // "C->3" may mean "leave 3"
			t.Kind == scan.Word && !t.Is(moveFillers...), t.Kind == scan.Stray:
			shape += "?"
		}
	}
	// In words, "A leave 4" may as well ask for a take that leaves 4.
	if !moveShape.MatchString(shape) || shape == "L/N" && !saysSplit {
		return game.Move{}, game.Unreadable(r)
	}
	if shape == "L/N" {
		numerals = []string{"0", numerals[0]}
	}
	var numbers [2]int64
	for i, text := range numerals {
		values, err := numeral.Read(text, numeral.CommaMayGroup)
		if err != nil || len(values) != 1 {
			return game.Move{}, cmp.Or(err, game.Unreadable(r))
		}
		numbers[i] = values[0]
	}
	return Move{numbers[0], numbers[1]}.On(board), nil
}
