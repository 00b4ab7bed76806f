package game

import (
	"maps"
	"slices"
	"strings"
)

// Parse reads a position. An error is a [*SyntaxError].
func Parse(text string) (Position, error) {
	line, err := read(text)
	if err != nil {
		return Position{}, err
	}
	return line.position()
}

// ParseRule reads one rule without sizes, such as "nim" or "take 1-3,7". An error is a [*SyntaxError].
func ParseRule(text string) (Rule, error) {
	line, err := read(text)
	if err != nil {
		return Rule{}, err
	}
	refusal := &SyntaxError{Text: strings.TrimSpace(text)}
	switch {
	case len(line.groups) != 1 || line.groups[0].name == wordMixed:
		refusal.Problem = NotARule
	case line.groups[0].name == "":
		refusal.Problem = RuleLacksTake
	case line.sized():
		refusal.Problem = RuleWithSizes
	case line.misere:
		refusal.Problem = MisereRule
	default:
		return line.groups[0].rule, nil
	}
	return Rule{}, refusal
}

// A line is what was written, before it is known to be a position, a rule or a deal.
type line struct {
	groups []group // none is blank
	misere bool
}

// A group is some sizes and the rule that they share. Either may be missing.
type group struct {
	sizes []int64
	rule  Rule
	name  string // the word that named the rule
	full  bool   // the rule came after sizes, so no more sizes may follow
}

func (l line) sized() bool {
	return slices.ContainsFunc(l.groups, func(g group) bool { return len(g.sizes) > 0 })
}

func (l line) position() (Position, error) {
	named := slices.ContainsFunc(l.groups, func(g group) bool { return g.name != "" })
	var boards []Board
	for _, g := range l.groups {
		switch {
		case len(g.sizes) == 0:
			return Position{}, &SyntaxError{Problem: NoBoards}
		case g.name == wordMixed:
			return Position{}, &SyntaxError{Problem: MixedWithSizes}
		case named && g.name == "":
			return Position{}, &SyntaxError{Problem: GroupLacksRule, Text: decimal(g.sizes[0])}
		}
		for _, size := range g.sizes {
			boards = append(boards, Board{size, g.rule})
		}
	}
	return New(boards, l.misere)
}

// A parser reads tokens into a line, one group at a time.
type parser struct {
	tokens []token
	next   int
	line   line
	group  group
}

func read(text string) (line, error) {
	p := parser{tokens: scan(text)}
	for p.peek(0).kind != end {
		if err := p.step(); err != nil {
			return line{}, err
		}
	}
	p.endGroup()
	return p.line, nil
}

// peek returns the token at an offset from the next one.
func (p *parser) peek(offset int) token {
	if i := p.next + offset; i >= 0 && i < len(p.tokens) {
		return p.tokens[i]
	}
	return token{kind: end}
}

// reachesNumeral reports whether, going in steps from an offset, only commas come before a numeral.
func (p *parser) reachesNumeral(offset, step int) bool {
	for p.peek(offset).text == "," {
		offset += step
	}
	return p.peek(offset).kind == numeral
}

func (p *parser) endGroup() {
	if len(p.group.sizes) > 0 || p.group.name != "" {
		p.line.groups = append(p.line.groups, p.group)
	}
	p.group = group{}
}

// step reads the next token and whatever belongs to it.
func (p *parser) step() error {
	before, t, after := p.peek(-1), p.peek(0), p.peek(1)
	p.next++
	switch t.kind {
	case numeral:
		return p.sizes(t.text)
	case word:
		return p.word(t.text)
	case semicolon:
		p.endGroup()
	case joiner:
		if p.group.full {
			p.endGroup()
		}
	case dash:
		// The dashes in "1-3-5" and "1 - 3 - 5" separate. Those in "-3" and "1 -3" are signs.
		separates := before.kind == numeral && (!t.spaced || after.spaced)
		if after.kind == numeral && !separates {
			return &SyntaxError{Problem: NegativeSize, Text: "-" + after.text}
		}
	case dots, star:
		// "3*4" and "1, 2, ..., 7" mean more than the numbers that they show.
		if p.reachesNumeral(-2, -1) && p.reachesNumeral(0, 1) {
			return &SyntaxError{Problem: Unexpected, Text: t.text}
		}
	case stray:
		return &SyntaxError{Problem: Unexpected, Text: t.text}
	}
	return nil
}

func (p *parser) sizes(text string) error {
	if p.group.full {
		return &SyntaxError{Problem: MissingBreak, Text: text}
	}
	sizes, err := readNumeral(text, commaMayGroup)
	p.group.sizes = append(p.group.sizes, sizes...)
	return err
}

func (p *parser) word(text string) error {
	switch text {
	case "and", "play":
		return nil
	case "boards", "heaps", "piles", "rows":
		if len(p.group.sizes) == 0 { // "3 heaps, 5" may be three boards of 5
			return nil
		}
	case "token", "tokens":
		if p.group.name == wordTake {
			return nil
		}
	case wordMisere:
		p.line.misere = true
		return nil
	case wordNim, wordMixed:
		return p.name(text, Rule{})
	case wordTake, "takes", "subtract", "remove":
		rule, err := p.takes()
		if err != nil {
			return err
		}
		return p.name(wordTake, rule)
	case wordOctal:
		rule, err := p.octal()
		if err != nil {
			return err
		}
		return p.name(text, rule)
	}
	for name := range namedRules {
		if text == name || text == name+"s" { // as in "grundys game"
			return p.name(name, p.named(name))
		}
	}
	if slices.Contains(slices.Collect(maps.Values(infiniteSets)), text) { // "Fibonacci Nim" is another game
		return &SyntaxError{Problem: UnknownWord, Text: text, Suggestion: wordTake + " " + text}
	}
	return refuseWord(text)
}

// name gives the group its rule. Only "nim" gives way to another: "nim 21 take 1-3" calls the game by its family.
func (p *parser) name(name string, rule Rule) error {
	if p.group.name != "" && p.group.name != wordNim {
		return &SyntaxError{Problem: MissingBreak, Text: name}
	}
	p.group.name, p.group.rule, p.group.full = name, rule, len(p.group.sizes) > 0
	return nil
}
