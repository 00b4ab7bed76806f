package face

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// How much a passage has room for.
const (
	PhoneColumns   = 33  // of a code block, before a phone wraps its lines
	MaxTitle       = 120 // the length of a position in a heading
	MaxListedMoves = 200 // the length of a list of moves
	MaxKernelList  = 450 // the length of a list of a kernel's positions
	MaxMexMoves    = 8   // moves that a mex step lists one by one
)

// Join prints numbers with a separator between them.
func Join(numbers []int64, separator string) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = words.Number(n)
	}
	return strings.Join(texts, separator)
}

// ListWithin joins as many whole items as fit the room, and marks the rest with an ellipsis.
func ListWithin(items []string, room int) string {
	for i, item := range items {
		if room -= ui.Length(item + ", "); room < 0 {
			return strings.Join(append(items[:i:i], "…"), ", ")
		}
	}
	return strings.Join(items, ", ")
}

// XorOf prints a sum such as "2 XOR 3 XOR 4 = 5": in binary of so many digits, or with 0 digits in decimal.
func XorOf(values []int64, sum int64, digits int) string {
	var terms []string
	for _, value := range slices.Concat(values, []int64{sum}) {
		if digits > 0 {
			terms = append(terms, fmt.Sprintf("%0*b", digits, value))
		} else {
			terms = append(terms, words.Number(value))
		}
	}
	if len(values) == 1 {
		return terms[0]
	}
	return strings.Join(terms[:len(values)], " XOR ") + " = " + terms[len(values)]
}

// XorAll writes out the XOR of some heaps, cut short in the middle if it is long.
func XorAll(heaps []int64) (text string) {
	var sum int64
	for _, heap := range heaps {
		sum ^= heap
	}
	if len(heaps) == 0 {
		return "0"
	}
	if text = XorOf(heaps, sum, 0); len(text) > MaxListedMoves {
		text = Join(heaps[:2], " XOR ") + " XOR … = " + words.Number(sum)
	}
	return text
}

// AlignColumns sets columns of equal height side by side, the first flush left and the others flush right.
func AlignColumns(columns ...[]string) []string {
	lines := make([]string, len(columns[0]))
	for i, column := range columns {
		width := 0
		for _, cell := range column {
			width = max(width, utf8.RuneCountInString(cell))
		}
		format := "  %*s"
		if i == 0 {
			format = "%-*s"
		}
		for row, cell := range column {
			lines[row] += fmt.Sprintf(format, width, cell)
		}
	}
	return lines
}

// PeriodValues fills the placeholders of a sentence on a period.
func PeriodValues(p strategy.Period) words.With {
	return words.With{"Period": words.Number(p.Length), "Preperiod": words.Number(p.Preperiod)}
}

// XorOfParts writes out the value of what a move leaves of a Sized board: "3", or "1 XOR 2 = 3" after a split.
func XorOfParts(ctx context.Context, engine *strategy.Engine, b game.Board, m game.Move) (string, error) {
	var values []int64
	var sum int64
	for _, size := range Parts(b, m) {
		value, err := engine.Value(ctx, game.Board{Size: size, Rule: b.Rule})
		if err != nil {
			return "", err
		}
		values, sum = append(values, value), sum^value
	}
	return XorOf(values, sum, 0), nil
}
