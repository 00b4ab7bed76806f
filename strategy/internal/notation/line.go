// Package notation reads a line of text as boards, a rule or a deal.
//
// It first translates English, Polish and Czech into the few words of vocabulary.go. It knows what
// all games share: sizes, counts of boards, the marks between groups, "misere" and "mixed". Every
// other word is offered to each of [family.All], and the family that knows it reads on from
// there. What is left over must be known to add nothing where it stands: see gap.go.
// Start with [Read]. An error is a [*scan.Error].
package notation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/strategy/internal/family"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// WordMixed asks for a deal in which each board has its own rule.
const WordMixed = "mixed"

// A Line is what was written, before it is known to be a position, a rule or a deal.
type Line struct {
	groups []group // none is blank
	Misere bool
}

// A group is some sizes and the rule that they share. Either may be missing.
type group struct {
	sizes []int64
	rule  family.Rule
	name  string // the word that named the rule
	read  family.Reading
	full  bool // the rule came after sizes, so no more sizes may follow

	separators []string // the gaps between its sizes
}

func (l Line) sized() bool {
	return slices.ContainsFunc(l.groups, func(g group) bool { return len(g.sizes) > 0 })
}

// Boards returns the boards of a line that is a position.
func (l Line) Boards() ([]family.Board, error) {
	named := l.Named()
	var boards []family.Board
	for _, g := range l.groups {
		switch {
		case len(g.sizes) == 0 && family.FormOf(g.name) != "":
			return nil, &scan.Error{Problem: scan.BoardMissing, Text: g.name, Example: family.FormOf(g.name)}
		case len(g.sizes) == 0 && g.rule != family.NimRule:
			return nil, &scan.Error{Problem: scan.NoBoards, Example: "17 18 19 " + g.rule.String()}
		case len(g.sizes) == 0:
			return nil, &scan.Error{Problem: scan.NoBoards}
		case g.name == WordMixed:
			return nil, &scan.Error{Problem: scan.MixedWithSizes}
		case named && g.name == "":
			return nil, &scan.Error{Problem: scan.GroupLacksRule, Text: strconv.FormatInt(g.sizes[0], 10)}
		}
		for _, size := range g.sizes {
			boards = append(boards, family.Board{Size: size, Rule: cmp.Or(g.rule, family.NimRule)})
		}
	}
	return boards, nil
}

// Deal returns what a line without sizes deals: one rule, or mixed ones. It reports false for any other line.
func (l Line) Deal() (rule family.Rule, mixed, ok bool) {
	switch {
	case l.sized() || len(l.groups) > 1:
		return nil, false, false
	case len(l.groups) == 0:
		return family.NimRule, false, true
	}
	return l.groups[0].rule, l.groups[0].name == WordMixed, true
}

// String writes the line in plain notation.
func (l Line) String() string {
	groups := make([]string, len(l.groups))
	for i, g := range l.groups {
		var words []string
		for _, size := range g.sizes {
			words = append(words, strconv.FormatInt(size, 10))
		}
		if g.rule != nil && (g.rule != family.NimRule || len(l.groups) > 1 || len(g.sizes) == 0) {
			words = append(words, g.rule.String())
		}
		groups[i] = strings.Join(words, " ")
		if _, heap := family.AsHeap(g.rule); !heap && g.rule != nil && len(g.sizes) == 1 && g.rule.Holds(g.sizes[0]) {
			groups[i] = g.rule.Write(family.Board{Size: g.sizes[0], Rule: g.rule})
		}
	}
	if l.Misere {
		return strings.Join(groups, "; ") + " " + family.WordMisere
	}
	return strings.Join(groups, "; ")
}

// ReadRule reads one rule without sizes.
func ReadRule(text string) (family.Rule, error) {
	line, err := (&parser{ruleOnly: true}).read(text)
	if err != nil {
		return nil, advised(text, err)
	}
	refusal := &scan.Error{Text: strings.TrimSpace(text)}
	switch {
	case len(line.groups) != 1 || line.groups[0].name == WordMixed:
		refusal.Problem = scan.NotARule
	case line.groups[0].name == "":
		refusal.Problem = scan.RuleLacksTake
	case line.sized():
		refusal.Problem = scan.RuleWithSizes
	case line.Misere:
		refusal.Problem = scan.MisereRule
	default:
		return line.groups[0].rule, nil
	}
	return nil, refusal
}
