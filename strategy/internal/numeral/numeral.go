// Package numeral reads and writes the numbers in boards and moves.
package numeral

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// TooLarge refuses a number above [game.MaxSize].
func TooLarge(text string) error {
	return &game.SyntaxError{Fault: game.TooLarge, Text: text, Limit: game.MaxSize}
}

// CommaUse says what a comma between digits can be. Among takes it is the notation's own
// separator, so "take 2,100" is two takes; "2,100" as sizes may as well be one board.
type CommaUse bool

// The uses of a comma.
const (
	CommaMayGroup CommaUse = true
	CommaLists    CommaUse = false
)

var (
	commaThousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)
	otherThousands = regexp.MustCompile(`^[1-9]\d{0,2}([.` + scan.ThinSpace + `]\d{3})+$`)
	paddedGroup    = regexp.MustCompile(`[, ` + scan.ThinSpace + `]0\d\d`) // nobody lists 0 as 000
	plainNumber    = regexp.MustCompile(`^(\d+|\d{1,3}([_']\d{3})+)$`)
	powerNumber    = regexp.MustCompile(`^(?:([1-9]\d*)e|([2-9]|[1-9]\d+)\^)(\d+)$`)
)

// Read returns the numbers in a numeral token.
func Read(text string, comma CommaUse) ([]int64, error) {
	if n, err := strconv.ParseUint(text, 10, 63); err == nil && int64(n) <= game.MaxSize { // mere digits
		return []int64{int64(n)}, nil
	}
	if paddedGroup.MatchString(text) || otherThousands.MatchString(text) ||
		comma == CommaMayGroup && commaThousands.MatchString(text) {
		return nil, &game.SyntaxError{Fault: game.AmbiguousNumber, Text: text, Suggestion: digits(text)}
	}
	separators := "," + scan.ThinSpace
	if strings.Count(text, "/") > 1 { // 3/4/5 is no fraction
		separators += "/"
	}
	var values []int64
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		value, err := readNumber(part)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// readNumber reads one number from 0 to game.MaxSize: "1000", "1_000", "1'000", "1e3" or "10^3".
func readNumber(text string) (int64, error) {
	factor, base, exponent := digits(text), "10", "0"
	switch power := powerNumber.FindStringSubmatch(text); {
	case plainNumber.MatchString(text):
	case power != nil && power[1] != "":
		factor, exponent = power[1], power[3]
	case power != nil:
		factor, base, exponent = "1", power[2], power[3]
	case strings.ContainsAny(text, "./"):
		return 0, &game.SyntaxError{Fault: game.NotWhole, Text: text}
	default:
		return 0, &game.SyntaxError{Fault: game.Unexpected, Text: text}
	}
	value, b := saturated(factor), saturated(base)
	for range saturated(exponent) {
		if value > game.MaxSize/b {
			return 0, TooLarge(text)
		}
		value *= b
	}
	if value > game.MaxSize {
		return 0, TooLarge(text)
	}
	return value, nil
}

// saturated reads decimal digits. Past the range of int64 it returns the largest one.
func saturated(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

func digits(text string) string {
	return string(slices.DeleteFunc([]rune(text), func(r rune) bool { return !unicode.IsDigit(r) }))
}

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
func WritePair(m game.Move) string { return ":" + Decimal(m.First()) + "," + Decimal(m.Second()) }

// ReadPair reads a move that is a letter and two numbers, or at least the given count of them.
// It allows no words but "and": they could put the numbers in another order.
func ReadPair(r *scan.Reader, least int) (game.Move, error) {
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
			return game.Move{}, game.Unreadable(r)
		}
	}
	if len(numbers) < least || len(numbers) > 2 {
		return game.Move{}, game.Unreadable(r)
	}
	numbers = append(numbers, 0)
	return game.Pack(board, numbers[0], numbers[1]), nil
}

// MaxRow is the most steps or coins that a row may have. It bounds the moves that a search must list.
const MaxRow = 200
