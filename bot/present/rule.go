package present

import (
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
)

// maxChoices is how many items a list of takes shows before it skips to its last.
const maxChoices = 8

// Rule says in a few plain words what a board allows: "take 1 to 4", "take 1, 3 or 4".
// The middle of a long list is left out.
func (v Voice) Rule(rule game.Rule) string {
	if rule.Kind() == game.Nim {
		return v.say("rule.nim", nil)
	}
	takes := rule.Spans(game.MaxSize)
	if len(takes) == 1 && takes[0].From == takes[0].To {
		return v.say("rule.only", with{"Take": number(takes[0].From)})
	}
	return v.say("rule.takes", with{"Takes": v.takeChoices(takes)})
}

// takeChoices lists at least one take as alternatives: "1 to 3, 7 or 9".
func (v Voice) takeChoices(takes game.Spans) string {
	var items []string
	for _, span := range takes {
		switch from, to := number(span.From), number(span.To); span.To - span.From {
		case 0:
			items = append(items, from)
		case 1:
			items = append(items, from, to)
		default:
			items = append(items, v.say("choices.range", with{"From": from, "To": to}))
		}
	}
	others, last := items[:len(items)-1], items[len(items)-1]
	if len(others) == 0 {
		return last
	}
	if len(items) > maxChoices {
		others = append(others[:maxChoices-2], "…")
	}
	return v.say("choices.or", with{"Others": strings.Join(others, ", "), "Last": last})
}
