package heap

import (
	"regexp"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// A Move takes tokens. If it splits the rest, Leave is how many stay; otherwise it is 0.
type Move struct{ Take, Leave int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) (move Move) {
	move.Take, move.Leave = m.Unpack()
	return move
}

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

// ReadMove reads a take or a split as people type it, with the letter before or after.
func (Rule) ReadMove(r *scan.Reader) (game.Move, error) {
	var (
		move      Move
		board     int
		shape     strings.Builder
		numerals  []string
		saysSplit bool
	)
	for t := r.Next(); t.Kind != scan.End; t = r.Next() {
		saysSplit = saysSplit || t.Text == "/" || t.Text == "split"
		switch {
		case t.Kind == scan.Numeral:
			for i, part := range strings.Split(t.Text, "/") {
				if i > 0 {
					shape.WriteByte('/')
				}
				shape.WriteByte('N')
				numerals = append(numerals, part)
			}
		case t.Kind == scan.Word && len(t.Text) == 1:
			shape.WriteByte('L')
			board = int(t.Text[0] - 'a')
		case t.Text == "/", t.Text == "leave", t.Text == "leaving", t.Text == "keep":
			shape.WriteByte('/')
		case t.Text == ">" && r.Peek(-2).Kind == scan.Dash: // "C->3" may mean "leave 3"
			shape.WriteByte('?')
		case t.Kind == scan.Word && !isMoveFiller(t.Text), t.Kind == scan.Stray:
			shape.WriteByte('?')
		}
	}
	notAMove := &game.SyntaxError{Fault: game.NotAMove, Text: strings.TrimSpace(r.Text)}
	if !moveShape.MatchString(shape.String()) {
		return game.Move{}, notAMove
	}
	fields := []*int64{&move.Take, &move.Leave}
	if shape.String() == "L/N" {
		// In words, "A leave 4" may as well ask for a take that leaves 4.
		if !saysSplit {
			return game.Move{}, notAMove
		}
		fields = fields[1:]
	}
	for i, text := range numerals {
		values, err := numeral.Read(text, numeral.CommaMayGroup)
		if err != nil {
			return game.Move{}, err
		}
		if len(values) != 1 {
			return game.Move{}, notAMove
		}
		*fields[i] = values[0]
	}
	return move.On(board), nil
}

func isMoveFiller(word string) bool {
	switch word {
	case WordTake, "remove", "from", "board", "heap", "heaps", "pile", "row", "token", "tokens", "split", "and", "there":
		return true
	}
	return false
}
