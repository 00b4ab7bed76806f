package heap

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/heap"
)

// maxChoices is how many items a list of takes shows before it skips to its last.
const maxChoices = 8

// inWords says in a few plain words what a board allows: "take 1 to 4", "take 1, 3 or 4".
// The middle of a long list is left out.
func inWords(v words.Voice, rule game.Rule) string {
	switch rules.Of(rule).Kind() {
	case rules.Nim, rules.Squares, rules.Primes, rules.Fibonacci, rules.Grundy, rules.Half, rules.Divisors, rules.Lasker: // each kind is one rule
		return v.Say("rule."+strings.TrimPrefix(rule.String(), "take "), nil)
	case rules.Octal:
		return octalRule(v, rule)
	case rules.Subtraction:
	}
	takes := rules.Of(rule).Spans(game.MaxSize)
	if len(takes) == 1 && takes[0].From == takes[0].To {
		return v.Say("rule.only", words.With{"Take": words.Number(takes[0].From)})
	}
	return v.Say("rule.takes", words.With{"Takes": takeChoices(v, takes)})
}

// octalRule has a clause for each distinct digit of a code, with all the takes that share it.
func octalRule(v words.Voice, rule game.Rule) string {
	if rules.Of(rule).Repeating() != "" {
		return repeatingRule(v, rule)
	}
	var order []rules.Ways
	takes := map[rules.Ways]rules.Spans{}
	for take := int64(1); take <= rules.MaxDigits; take++ {
		ways := rules.Of(rule).Ways(take)
		switch spans := takes[ways]; {
		case ways == 0:
		case len(spans) == 0:
			order, takes[ways] = append(order, ways), rules.Spans{{From: take, To: take}}
		case spans[len(spans)-1].To == take-1:
			spans[len(spans)-1].To = take
		default:
			takes[ways] = append(spans, rules.Span{From: take, To: take})
		}
	}
	var clauses []string
	if rules.Of(rule).Ways(0) != 0 {
		clauses = append(clauses, v.Say("octal.split", nil))
	}
	for _, ways := range order {
		clauses = append(clauses, v.Say("octal.digit-"+words.Number(int(ways)), words.With{"Takes": takeChoices(v, takes[ways])}))
	}
	return strings.Join(clauses, "; "+v.Say("octal.or", nil)+" ")
}

// takeChoices lists at least one take as alternatives: "1 to 3, 7 or 9".
func takeChoices(v words.Voice, takes rules.Spans) string {
	var items []string
	for _, span := range takes {
		switch from, to := words.Number(span.From), words.Number(span.To); span.To - span.From {
		case 0:
			items = append(items, from)
		case 1:
			items = append(items, from, to)
		default:
			items = append(items, v.Say("choices.range", words.With{"From": from, "To": to}))
		}
	}
	others, last := items[:len(items)-1], items[len(items)-1]
	if len(others) == 0 {
		return last
	}
	if len(items) > maxChoices {
		others = append(others[:maxChoices-2], "…")
	}
	return v.Say("choices.or", words.With{"Others": strings.Join(others, ", "), "Last": last})
}

// repeatingRule has a clause for each distinct digit of a code that never ends.
func repeatingRule(v words.Voice, rule game.Rule) string {
	var clauses []string
	if rules.Of(rule).Ways(0) != 0 {
		clauses = append(clauses, v.Say("octal.split", nil))
	}
	digits := rules.Of(rule).Digits()[1:]
	for i, digit := range digits {
		if digit != '0' && strings.IndexRune(digits, digit) == i {
			clauses = append(clauses, v.Say("octal.digit-"+string(digit), words.With{"Takes": takesWith(v, rule, digit)}))
		}
	}
	return strings.Join(clauses, "; "+v.Say("octal.or", nil)+" ")
}

// takesWith lists the takes that have one digit of a repeating code: "1 or 3", "2 or more" or "2, 4, 6, …".
func takesWith(v words.Voice, rule game.Rule, digit rune) string {
	cycle := rules.Of(rule).Repeating()
	// Dots need three takes before them to show a pattern, and at least two rounds of it.
	more := 1
	if len(cycle) == 1 {
		more = 0
	} else if strings.Count(cycle, string(digit)) == 1 {
		more = 2
	}
	var takes []string
	for i, d := range rules.Of(rule).Digits()[1:] + strings.Repeat(cycle, more) {
		if d == digit {
			takes = append(takes, words.Number(i+1))
		}
	}
	switch last := len(takes) - 1; {
	case cycle == string(digit):
		return v.Say("choices.or-more", words.With{"Takes": strings.Join(takes, ", ")})
	case strings.ContainsRune(cycle, digit):
		return strings.Join(takes, ", ") + ", …"
	case last == 0:
		return takes[0]
	default:
		return v.Say("choices.or", words.With{"Others": strings.Join(takes[:last], ", "), "Last": takes[last]})
	}
}

// octalKey says how to read the codes of a position.
func octalKey(v words.Voice, p game.Position) string {
	if slices.ContainsFunc(p.Boards(), func(b game.Board) bool {
		return rules.Of(b.Rule).Kind() == rules.Octal && rules.Of(b.Rule).Repeating() != ""
	}) {
		return v.Say("octal.key", nil) + " " + v.Say("octal.key-repeating", nil)
	}
	return v.Say("octal.key", nil)
}
