package notation

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// A part is a piece of a line that has a reading. The words and marks in the gap between two parts are
// never just dropped: they must be among those that are known to add nothing there.
type part int

const (
	edge      part = iota // of the line, or of a group
	sizePart              // "17"
	countPart             // "3 piles"
	namePart              // "kayles", "chomp 4x5"
	takePart              // "take 1-3"
	endPart               // "misere"
	parts
)

// The patterns below are in the words of the vocabulary, each followed by a space.
const (
	pause      = `((,|\.|\.\.+|:|!|\?|¿|¡|-|\n|and|a|duel) )*`
	beforeSize = `((the|a|play|game|is|in|of|s|from|size|heap|heaps|tokens|number of tokens|=|:|,|-|\n) )*`
	beforeName = `((the|a|play|game|version|is|in|of|duel|:) )*`
	beforeRule = `((the|a|play|game|version|is|in|of|duel|:|,|may|players|perturn|but|/|&|\+|\|) )*`
	oneHeap    = `(from|of|in) (((the|a|any|exactly) )*heap|((any|a) of )?the heaps) `
)

// tails may follow a part, and leads may come before one.
var (
	tails = [parts]string{
		edge:     `(\| )*`,
		sizePart: `(tokens (inrow )?)?(in (the |a )?heap )?(game )?`,
		namePart: `(tokens )?(game |heap )?`,
		takePart: `((of the )?tokens )?(game |perturn )?((, )?` + oneHeap + `)?((, )?perturn )?`,
		endPart:  `(the )?(game |version |play )?`,
	}
	leads = [parts]string{
		edge: `(\| )*`, sizePart: beforeSize, countPart: beforeSize, namePart: beforeName, takePart: beforeRule, endPart: beforeRule,
	}
)

// betweenSizes is strict, because any other word or mark makes one of the numbers something else: "3 of 5", "1: 2 2".
const betweenSizes = `(tokens )?(, |; |& )?(\n )*(and |a )?((the |a )*heaps? ((of|s|size|:|=) )*)?` +
	`|" (, )?" |\* , \* |\) (, )?\( ` +
	`|(tokens )?(\) )*(\+ |\| |\n )+(\( |\* )*` +
	`|- |: |/ `

// gaps has a pattern for each two parts. Few are ever needed.
var gaps = func() (all [parts][parts]func() *regexp.Regexp) {
	for left := range parts {
		for right := range parts {
			gap := tails[left] + pause + leads[right]
			if joinsSizes(left, right) {
				gap = betweenSizes
			}
			all[left][right] = scan.Pattern(`^(` + gap + `)$`)
		}
	}
	return all
}()

func joinsSizes(left, right part) bool {
	return left == sizePart && (right == sizePart || right == countPart)
}

// looseWords have no reading of their own, and so belong to a gap.
var looseWords = strings.Fields(`the a and but or of from in is s any each all exactly number tokens size heap heaps inrow
	game play version may players perturn duel`)

// wrappers are brackets, quotes and emphasis, which may stand around any part.
var wrappers = []string{"(", ")", `"`, "*", `\`}

// reach closes the gap before a part.
func (p *parser) reach(right part) error {
	gap, left := p.gap, p.last
	p.gap, p.last = nil, right
	var text strings.Builder
	for _, t := range gap {
		if symbol := symbolOf(t); joinsSizes(left, right) || !slices.Contains(wrappers, symbol) {
			text.WriteString(symbol + " ")
		}
	}
	if joinsSizes(left, right) {
		p.group.separators = append(p.group.separators, text.String())
	}
	if left == sizePart && strings.HasPrefix(text.String(), ", ..") { // "1, 3, 5, ..." goes on
		return &game.SyntaxError{Fault: game.Unexpected, Text: "..."}
	}
	if text.Len() == 0 || gaps[left][right]().MatchString(text.String()) {
		return nil
	}
	isWord := func(t scan.Token) bool { return t.Kind == scan.Word }
	if first := slices.IndexFunc(gap, isWord); first >= 0 {
		return &game.SyntaxError{Fault: game.Unexpected, Text: strings.TrimRight(scan.Typed(gap[first:]), ",.:!?()")}
	}
	p.doubt(game.Unexpected, scan.Typed(gap))
	return nil
}

// symbolOf gives all marks of one use the same text.
func symbolOf(t scan.Token) string {
	switch {
	case t.Opens():
		return "("
	case t.Closes():
		return ")"
	case t.Is("'", "_", "~~"):
		return `"`
	case t.Kind == scan.Star:
		return "*"
	case t.Kind == scan.Dash:
		return "-"
	case t.Text == "⊕":
		return "+"
	}
	return t.Text
}

// checkSeparators refuses a mark that parts sizes only where it parts them all: "2:6:7", but not "1: 6 7" or "3 / 4".
func (p *parser) checkSeparators() error {
	all := p.group.separators
	for _, mark := range []string{"- ", ": ", "/ ", ") ( ", ") , ( "} {
		uniform := len(all) == len(p.group.sizes)-1 && !slices.ContainsFunc(all, func(s string) bool { return s != mark })
		if slices.Contains(all, mark) && (!uniform || len(all) == 1) {
			if all[0] == mark || mark == ") , ( " { // what it sets off is hardly a size, so no reading is likely
				return &game.SyntaxError{Fault: game.Unexpected, Text: strings.TrimSpace(mark)}
			}
			p.doubt(game.Unexpected, strings.TrimSpace(mark))
		}
	}
	return nil
}

// checkPairs doubts a bracket or an underscore that lacks its partner, since it then means something: ">3", "kayles_2".
func (p *parser) checkPairs() {
	var open []string
	underscores := 0
	for _, t := range p.Tokens() {
		switch {
		case t.Text == "_":
			underscores++
		case t.Opens():
			open = append(open, t.Typed)
		case t.Closes() && len(open) == 0:
			p.doubt(game.Unexpected, t.Typed)
		case t.Closes():
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		p.doubt(game.Unexpected, open[0])
	}
	if underscores%2 == 1 {
		p.doubt(game.Unexpected, "_")
	}
}

// checkTitle refuses numbers that are the name or the number of a game: "the 21 game", "game of 31", "game 1 3 4".
// Where a rule is given, they are sizes all the same.
func (p *parser) checkTitle() error {
	if len(p.line.groups) != 1 || p.line.groups[0].name != "" {
		return nil
	}
	tokens, lone := p.Tokens(), len(p.line.groups[0].sizes) == 1
	for i, t := range tokens {
		before, after := p.Peek(i-1-p.Offset()), p.Peek(i+1-p.Offset())
		switch {
		case t.Text != "game", after.Text == ":", before.Is("misere", "normal"), after.Is("misere", "normal"):
		case lone, before.Kind == scan.Numeral, after.Text == "1":
			return &game.SyntaxError{Fault: game.GameName, Text: strings.TrimSpace(p.Text)}
		}
	}
	return nil
}
