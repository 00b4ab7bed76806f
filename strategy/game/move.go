package game

import (
	"regexp"
	"slices"
	"strings"
)

// A Move takes tokens from one board, splits it, or both.
type Move struct {
	Board int   // counting from 0
	Take  int64 // tokens removed
	Leave int64 // when the move splits the board, the tokens that stay on it; otherwise 0
}

// Letter returns a board's name: "A" for board 0, "Z" for board 25 and "?" for any beyond.
func Letter(board int) string {
	if board < 0 || board >= MaxBoards {
		return "?"
	}
	return string(rune('A' + board))
}

// String returns the canonical notation: "C3" takes 3 from C, and "A2/4" takes 2 and leaves 4.
func (m Move) String() string {
	text := Letter(m.Board) + decimal(m.Take)
	if m.Leave != 0 {
		text += "/" + decimal(m.Leave)
	}
	return text
}

// moveShape matches a move's tokens, with L for a letter and N for a numeral.
var moveShape = regexp.MustCompile(`^(LN(/N)?|N(/N)?L|NL/N|L/N)$`)

// ParseMove reads a move such as "C3", "c 3", "C-3", "take 3 from C", "A2/4" or
// "take 2 from A, leave 4". "A/4" and "split A, leave 4" take nothing. Whether it is legal
// is for [Position.Play] to say. An error is a [*SyntaxError].
func ParseMove(text string) (Move, error) {
	var (
		move     Move
		shape    strings.Builder
		numerals []string
	)
	tokens := scan(text)
	for at, t := range tokens {
		switch {
		case t.kind == numeral:
			for i, part := range strings.Split(t.text, "/") {
				if i > 0 {
					shape.WriteByte('/')
				}
				shape.WriteByte('N')
				numerals = append(numerals, part)
			}
		case t.kind == word && len(t.text) == 1:
			shape.WriteByte('L')
			move.Board = int(t.text[0] - 'a')
		case t.text == "/", t.text == "leave", t.text == "leaving", t.text == "keep":
			shape.WriteByte('/')
		case t.text == ">" && at > 0 && tokens[at-1].kind == dash: // "C->3" may mean "leave 3"
			shape.WriteByte('?')
		case t.kind == word && !isMoveFiller(t.text), t.kind == stray:
			shape.WriteByte('?')
		}
	}
	notAMove := &SyntaxError{Problem: NotAMove, Text: strings.TrimSpace(text)}
	if !moveShape.MatchString(shape.String()) {
		return Move{}, notAMove
	}
	fields := []*int64{&move.Take, &move.Leave}
	if shape.String() == "L/N" {
		// In words, "A leave 4" may as well ask for a take that leaves 4.
		if !slices.ContainsFunc(tokens, func(t token) bool { return t.text == "/" || t.text == "split" }) {
			return Move{}, notAMove
		}
		fields = fields[1:]
	}
	for i, text := range numerals {
		values, err := readNumeral(text, commaMayGroup)
		if err != nil {
			return Move{}, err
		}
		if len(values) != 1 {
			return Move{}, notAMove
		}
		*fields[i] = values[0]
	}
	return move, nil
}

func isMoveFiller(word string) bool {
	switch word {
	case wordTake, "remove", "from", "board", "heap", "pile", "row", "token", "tokens", "split", "and", "there":
		return true
	}
	return false
}
