package words

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// repeatingRule has a clause for each distinct digit of a code that never ends.
func (v Voice) repeatingRule(rule game.Rule) string {
	var clauses []string
	if heap.Of(rule).Ways(0) != 0 {
		clauses = append(clauses, v.Say("octal.split", nil))
	}
	digits := heap.Of(rule).Digits()[1:]
	for i, digit := range digits {
		if digit != '0' && strings.IndexRune(digits, digit) == i {
			clauses = append(clauses, v.Say("octal.digit-"+string(digit), With{"Takes": v.takesWith(rule, digit)}))
		}
	}
	return strings.Join(clauses, "; "+v.Say("octal.or", nil)+" ")
}

// takesWith lists the takes that have one digit of a repeating code: "1 or 3", "2 or more" or "2, 4, 6, …".
func (v Voice) takesWith(rule game.Rule, digit rune) string {
	cycle := heap.Of(rule).Repeating()
	// Dots need three takes before them to show a pattern, and at least two rounds of it.
	more := 1
	if len(cycle) == 1 {
		more = 0
	} else if strings.Count(cycle, string(digit)) == 1 {
		more = 2
	}
	var takes []string
	for i, d := range heap.Of(rule).Digits()[1:] + strings.Repeat(cycle, more) {
		if d == digit {
			takes = append(takes, Number(i+1))
		}
	}
	switch last := len(takes) - 1; {
	case cycle == string(digit):
		return v.Say("choices.or-more", With{"Takes": strings.Join(takes, ", ")})
	case strings.ContainsRune(cycle, digit):
		return strings.Join(takes, ", ") + ", …"
	case last == 0:
		return takes[0]
	default:
		return v.Say("choices.or", With{"Others": strings.Join(takes[:last], ", "), "Last": takes[last]})
	}
}

// octalKey says how to read the codes of a position.
func (v Voice) octalKey(p game.Position) string {
	if slices.ContainsFunc(p.Boards(), func(b game.Board) bool {
		return heap.Of(b.Rule).Kind() == heap.Octal && heap.Of(b.Rule).Repeating() != ""
	}) {
		return v.Say("octal.key", nil) + " " + v.Say("octal.key-repeating", nil)
	}
	return v.Say("octal.key", nil)
}
