package words

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

const (
	maxChoices  = 8   // items that a list of takes shows before it skips to its last
	maxGlossary = 450 // the length of the words for several octal codes
)

// Rule says in a few plain words what a board allows: "take 1 to 4", "take 1, 3 or 4".
// The middle of a long list is left out.
func (v Voice) Rule(rule game.Rule) string {
	if !rule.Game().Sized {
		return v.aboutKind(rule, "rule")
	}
	switch heap.Of(rule).Kind() {
	case heap.Nim, heap.Squares, heap.Primes, heap.Fibonacci, heap.Grundy, heap.Half, heap.Divisors, heap.Lasker: // each kind is one rule
		return v.Say("rule."+strings.TrimPrefix(rule.String(), "take "), nil)
	case heap.Octal:
		return v.octalRule(rule)
	case heap.Subtraction:
	}
	takes := heap.Of(rule).Spans(game.MaxSize)
	if len(takes) == 1 && takes[0].From == takes[0].To {
		return v.Say("rule.only", With{"Take": Number(takes[0].From)})
	}
	return v.Say("rule.takes", With{"Takes": v.takeChoices(takes)})
}

// octalRule has a clause for each distinct digit of a code, with all the takes that share it.
func (v Voice) octalRule(rule game.Rule) string {
	if heap.Of(rule).Repeating() != "" {
		return v.repeatingRule(rule)
	}
	var order []heap.Ways
	takes := map[heap.Ways]heap.Spans{}
	for take := int64(1); take <= heap.MaxDigits; take++ {
		ways := heap.Of(rule).Ways(take)
		switch spans := takes[ways]; {
		case ways == 0:
		case len(spans) == 0:
			order, takes[ways] = append(order, ways), heap.Spans{{From: take, To: take}}
		case spans[len(spans)-1].To == take-1:
			spans[len(spans)-1].To = take
		default:
			takes[ways] = append(spans, heap.Span{From: take, To: take})
		}
	}
	var clauses []string
	if heap.Of(rule).Ways(0) != 0 {
		clauses = append(clauses, v.Say("octal.split", nil))
	}
	for _, ways := range order {
		clauses = append(clauses, v.Say("octal.digit-"+Number(int(ways)), With{"Takes": v.takeChoices(takes[ways])}))
	}
	return strings.Join(clauses, "; "+v.Say("octal.or", nil)+" ")
}

// Coded reports whether a rule is an octal code or Grundy's game, and so more than a set of takes.
func Coded(rule game.Rule) bool { return heap.Of(rule).Digits() != "" }

// RuleTag names a rule where there is one line for it. What a coded rule or a named game means is left to [Voice.Glossary].
func (v Voice) RuleTag(rule game.Rule) string {
	if !rule.Game().Sized {
		return v.aboutKind(rule, "name")
	}
	if Coded(rule) {
		return rule.String()
	}
	return v.Rule(rule)
}

// Glossary words a position's named games and coded rules. If that takes too long, it says how to read a code.
func (v Voice) Glossary(p game.Position) string {
	var named, codes []string
	for _, group := range GroupByRule(p) {
		rule := p.Board(group[0]).Rule
		if !rule.Game().Sized {
			if line := v.RuleTag(rule) + ": " + v.Rule(rule) + "."; !slices.Contains(named, line) {
				named = append(named, line)
			}
			continue
		}
		if !Coded(rule) {
			continue
		}
		if line := ui.Code(rule.String()) + ": " + v.Rule(rule) + "."; strings.Contains(rule.String(), ".") {
			codes = append(codes, line)
		} else {
			named = append(named, line)
		}
	}
	if ui.Length(strings.Join(slices.Concat(named, codes), "\n")) > maxGlossary && len(codes) > 0 {
		codes = []string{v.octalKey(p)}
	}
	return strings.Join(slices.Concat(named, codes), "\n")
}

// takeChoices lists at least one take as alternatives: "1 to 3, 7 or 9".
func (v Voice) takeChoices(takes heap.Spans) string {
	var items []string
	for _, span := range takes {
		switch from, to := Number(span.From), Number(span.To); span.To - span.From {
		case 0:
			items = append(items, from)
		case 1:
			items = append(items, from, to)
		default:
			items = append(items, v.Say("choices.range", With{"From": from, "To": to}))
		}
	}
	others, last := items[:len(items)-1], items[len(items)-1]
	if len(others) == 0 {
		return last
	}
	if len(items) > maxChoices {
		others = append(others[:maxChoices-2], "…")
	}
	return v.Say("choices.or", With{"Others": strings.Join(others, ", "), "Last": last})
}

// Rules says how one moves in a position, and who wins.
func (v Voice) Rules(p game.Position) string { return v.HowToMove(p) + " " + v.Goal(p.Misere()) }

// HowToMove says how one moves in a position.
func (v Voice) HowToMove(p game.Position) string {
	rule, shared := SharedRule(p)
	if !shared {
		return strings.TrimSpace(v.Glossary(p) + "\n" + v.Say("board.rule_each", nil))
	}
	key := "board.rule_shared"
	if p.Len() == 1 {
		key = "board.rule_single"
	}
	return v.Say(key, With{"Rule": v.Rule(rule)})
}

// HowToWin tells the player to move what to aim for. It speaks of the last token only if any
// token can be taken alone, since otherwise the game may end with some left.
func (v Voice) HowToWin(p game.Position) string {
	const anywhere = heap.LeaveNone | heap.LeaveOne
	key := "aim.token"
	if slices.ContainsFunc(p.Boards(), func(b game.Board) bool {
		return !b.Rule.Game().Sized || b.Size > 0 && heap.Of(b.Rule).Ways(1)&anywhere != anywhere
	}) {
		key = "aim.move"
	}
	if p.Misere() {
		key += "_misere"
	}
	return v.Say(key, nil)
}

// Goal says who wins.
func (v Voice) Goal(misere bool) string {
	if misere {
		return v.Say("board.goal_misere", nil)
	}
	return v.Say("board.goal", nil)
}

// Deal describes a game whose sizes are still to be dealt.
func (v Voice) Deal(s notation.Setup) string {
	if s.Mixed() {
		return v.Say("challenge.deal_mixed", nil)
	}
	if !s.Rule().Game().Sized {
		return v.Say("kinds.deal", With{"Name": v.RuleTag(s.Rule()), "Rule": v.Rule(s.Rule())})
	}
	return v.Say("challenge.deal", With{"Rule": v.Rule(s.Rule())})
}

// Sizes prints a position without its rules.
func Sizes(p game.Position) string {
	all := make([]string, p.Len())
	for i := range all {
		all[i] = Left(p.Board(i))
	}
	return ui.Clip(strings.Join(all, " "), 2*game.MaxBoards+8)
}

// SharedRule returns the rule of all boards, or false if they differ in more than shape.
func SharedRule(p game.Position) (game.Rule, bool) {
	first := p.Board(0).Rule
	return first, !slices.ContainsFunc(p.Boards(), func(b game.Board) bool {
		return b.Rule.Game() != first.Game() || first.Game().Sized && b.Rule != first
	})
}

// GroupByRule returns the indexes of the boards that share each rule.
func GroupByRule(p game.Position) [][]int {
	var groups [][]int
	for i, board := range p.Boards() {
		g := slices.IndexFunc(groups, func(group []int) bool { return p.Board(group[0]).Rule == board.Rule })
		if g < 0 {
			g, groups = len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}
