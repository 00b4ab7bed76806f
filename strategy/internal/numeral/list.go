package numeral

import (
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// Decimal writes a number.
func Decimal(n int64) string { return strconv.FormatInt(n, 10) }

// Write returns the numbers with spaces between them.
func Write(numbers []int64) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = Decimal(n)
	}
	return strings.Join(words, " ")
}

// WritePair returns what follows the letter in a move that [ReadPair] reads.
func WritePair(m game.Move) string {
	first, second := m.Unpack()
	return ":" + Decimal(first) + "," + Decimal(second)
}

// ReadPair reads a move that is a letter and two numbers, or at least the given count of them.
// It allows no words but "and": they could put the numbers in another order.
func ReadPair(r *scan.Reader, least int) (game.Move, error) {
	notAMove := &game.SyntaxError{Fault: game.NotAMove, Text: strings.TrimSpace(r.Text)}
	board := int(r.Next().Text[0] - 'a')
	var numbers []int64
	for t := r.Next(); t.Kind != scan.End; t = r.Next() {
		switch {
		case t.Kind == scan.Numeral:
			read, err := Read(t.Text, CommaLists)
			if err != nil {
				return game.Move{}, err
			}
			numbers = append(numbers, read...)
		case t.Kind == scan.Word && t.Text != "and", t.Kind == scan.Stray, t.Text == ">":
			return game.Move{}, notAMove
		}
	}
	if len(numbers) < least || len(numbers) > 2 {
		return game.Move{}, notAMove
	}
	numbers = append(numbers, 0)
	return game.Pack(board, numbers[0], numbers[1]), nil
}

// MaxRow is the most steps or coins that a row may have. It bounds the moves that a search must list.
const MaxRow = 200
