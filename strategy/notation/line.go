// Package notation reads positions, rules, deals and moves as people type them.
//
// A position is one line of text: board sizes, then their rule, with a semicolon between groups that
// differ in rule, and "misere" if whoever cannot move wins. Sizes without a rule are Nim.
//
//	3 4 5
//	11 take 1,3,4; 9 take 2,3; 5 nim
//	1 3 5 7 misere
//
// Text is first translated from English, Polish and Czech into the few words of vocabulary.go. The parser
// knows sizes, counts of boards, the marks between groups, "misere" and "mixed". Every other word is offered
// to each of [games.All], and the game that knows it reads on from there. What is left over must be known to
// add nothing where it stands: see gap.go. What could mean two things is refused with a [*game.SyntaxError].
package notation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// These ask for a deal without naming its rule.
const (
	wordMixed    = "mixed"    // each board has its own
	WordSurprise = "surprise" // any of [games.Deals]
)

// leavesRule reports whether a group leaves the rule to the deal.
func (g group) leavesRule() bool { return g.name == wordMixed || g.name == WordSurprise }

// A Line is what was written, before it is known to be a position, a rule or a deal.
type Line struct {
	groups []group // none is blank
	Misere bool
	normal string // the words that asked for normal play
}

// A group is some sizes and the rule that they share. Either may be missing.
type group struct {
	sizes []int64
	rule  game.Rule
	name  string // the word that named the rule
	read  game.Reading
	full  bool // the rule came after sizes, so no more sizes may follow

	separators []string // the gaps between its sizes
}

func (l Line) sized() bool {
	return slices.ContainsFunc(l.groups, func(g group) bool { return len(g.sizes) > 0 })
}

// Named reports whether the line names a rule.
func (l Line) Named() bool {
	return slices.ContainsFunc(l.groups, func(g group) bool { return g.name != "" })
}

// Ending returns "misere" or "normal" if the line says who wins.
func (l Line) Ending() string {
	switch {
	case l.Misere:
		return game.WordMisere
	case l.normal != "":
		return "normal"
	}
	return ""
}

// boards returns the boards of a line that is a position.
func (l Line) boards() ([]game.Board, error) {
	named := l.Named()
	var boards []game.Board
	for _, g := range l.groups {
		switch {
		case len(g.sizes) == 0 && formOf(g.name) != "":
			return nil, &game.SyntaxError{Fault: game.BoardMissing, Text: g.name, Example: formOf(g.name)}
		case len(g.sizes) == 0 && g.rule != heap.NimRule:
			return nil, &game.SyntaxError{Fault: game.NoBoards, Example: "17 18 19 " + g.rule.String()}
		case len(g.sizes) == 0:
			return nil, &game.SyntaxError{Fault: game.NoBoards}
		case g.leavesRule():
			return nil, &game.SyntaxError{Fault: game.MixedWithSizes, Text: g.name}
		case named && g.name == "":
			return nil, &game.SyntaxError{Fault: game.GroupLacksRule, Text: strconv.FormatInt(g.sizes[0], 10)}
		}
		for _, size := range g.sizes {
			boards = append(boards, game.Board{Size: size, Rule: cmp.Or(g.rule, heap.NimRule)})
		}
	}
	return boards, nil
}

// String writes the line in plain notation.
func (l Line) String() string {
	groups := make([]string, len(l.groups))
	for i, g := range l.groups {
		var words []string
		for _, size := range g.sizes {
			words = append(words, strconv.FormatInt(size, 10))
		}
		if g.rule != nil && (g.rule != heap.NimRule || len(l.groups) > 1 || len(g.sizes) == 0) {
			words = append(words, g.rule.String())
		}
		groups[i] = strings.Join(words, " ")
		if g.rule != nil && !g.rule.Game().Sized && len(g.sizes) == 1 && g.rule.Holds(g.sizes[0]) {
			groups[i] = g.rule.Write(game.Board{Size: g.sizes[0], Rule: g.rule})
		}
	}
	if l.Misere {
		return strings.Join(groups, "; ") + " " + game.WordMisere
	}
	return strings.Join(groups, "; ")
}

// ParseRule reads one rule without sizes, such as "nim" or "take 1-3,7".
func ParseRule(text string) (game.Rule, error) {
	line, err := (&parser{ruleOnly: true}).read(text)
	if err != nil {
		return nil, advised(text, err)
	}
	refusal := &game.SyntaxError{Text: strings.TrimSpace(text)}
	switch {
	case len(line.groups) != 1 || line.groups[0].leavesRule():
		refusal.Fault = game.NotARule
	case line.groups[0].name == "":
		refusal.Fault = game.RuleLacksTake
	case line.sized():
		refusal.Fault = game.RuleWithSizes
	case line.Misere:
		refusal.Fault = game.MisereRule
	default:
		return line.groups[0].rule, nil
	}
	return nil, refusal
}

// Parse reads a position.
func Parse(text string) (game.Position, error) {
	line, err := Read(text)
	if err != nil {
		return game.Position{}, err
	}
	return line.position()
}

func (l Line) position() (game.Position, error) {
	boards, err := l.boards()
	if err != nil {
		return game.Position{}, err
	}
	return game.New(boards, l.Misere)
}
