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
		return octalRule(v, rules.Of(rule))
	case rules.Subtraction:
	}
	takes := rules.Of(rule).Spans(game.MaxSize)
	if len(takes) == 1 && takes[0].From == takes[0].To {
		return v.Say("rule.only", words.With{"Take": words.Number(takes[0].From)})
	}
	return v.Say("rule.takes", words.With{"Takes": takeChoices(v, takes)})
}

// octalRule has a clause for each distinct digit of a code, with all the takes that share it.
func octalRule(v words.Voice, rule rules.Rule) string {
	var clauses []string
	if rule.Ways(0) != 0 {
		clauses = append(clauses, v.Say("octal.split", nil))
	}
	digits := rule.Digits()[1:]
	for i, digit := range digits {
		if digit != '0' && strings.IndexRune(digits, digit) == i {
			clauses = append(clauses, v.Say("octal.digit-"+string(digit), words.With{"Takes": takesWith(v, rule, digit)}))
		}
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
	if len(items) > maxChoices {
		items = slices.Replace(items, maxChoices-2, len(items)-1, "…")
	}
	return either(v, items)
}

func either(v words.Voice, items []string) string {
	others, last := items[:len(items)-1], items[len(items)-1]
	if len(others) == 0 {
		return last
	}
	return v.Say("choices.or", words.With{"Others": strings.Join(others, ", "), "Last": last})
}

// takesWith lists the takes that have one digit of a code: "1 or 3" and, if it repeats, "2 or more" or "2, 4, 6, …".
func takesWith(v words.Voice, rule rules.Rule, digit rune) string {
	cycle := rule.Repeating()
	// Dots need three takes before them to show a pattern, and at least two rounds of it.
	more := 1
	if len(cycle) == 1 {
		more = 0
	} else if strings.Count(cycle, string(digit)) == 1 {
		more = 2
	}
	var takes []string
	var spans rules.Spans
	for i, d := range rule.Digits()[1:] + strings.Repeat(cycle, more) {
		switch take, n := int64(i+1), len(spans); {
		case d != digit:
		case n > 0 && spans[n-1].To == take-1:
			takes, spans[n-1].To = append(takes, words.Number(take)), take
		default:
			takes, spans = append(takes, words.Number(take)), append(spans, rules.Span{From: take, To: take})
		}
	}
	switch {
	case cycle == string(digit):
		return v.Say("choices.or-more", words.With{"Takes": strings.Join(takes, ", ")})
	case strings.ContainsRune(cycle, digit):
		return strings.Join(takes, ", ") + ", …"
	case cycle != "":
		return either(v, takes)
	}
	return takeChoices(v, spans)
}

// octalKey says how to read the codes of a position.
func octalKey(v words.Voice, p game.Position) string {
	if slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return rules.Of(b.Rule).Repeating() != "" }) {
		return v.Say("octal.key", nil) + " " + v.Say("octal.key-repeating", nil)
	}
	return v.Say("octal.key", nil)
}
