package notation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/grid"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// A count is the "2 piles" of "2 piles of 5", while its sizes are being read.
type count struct {
	boards int64
	first  int    // the place of its first size in the group
	each   bool   // "of" follows, so one size may stand for all
	text   string // blank if there is no count
}

// numeral reads a numeral that no word has announced: sizes, a count of boards, or a rule without its name.
func (p *parser) numeral() error {
	if length := grid.RectangleLength(p.Reader); length > 0 && notationOf(p.Peek(length).Text).SizeFirst {
		size := p.Ahead(length)
		reading, err := offer(p.Next().Text, size)
		if err != nil {
			return err
		}
		return p.name(reading)
	}
	t, g := p.Peek(0), &p.group
	open := g.name == "" || g.name == heap.WordNim && !g.full
	if open {
		if rule, err := heap.ReadBareRepeating(p.Reader); err != nil {
			return err
		} else if rule != nil {
			return p.name(game.Reading{Name: t.Text, Rule: rule})
		}
	}
	if rule, sure := heap.BareCode(t.Text); rule != nil && open && (sure || len(g.sizes) > 0) {
		if p.Next(); !sure && strings.Contains(t.Text, ".") {
			p.doubt(game.NotWhole, t.Text)
		} else if !sure {
			p.doubt(game.AmbiguousPosition, t.Text)
		}
		return p.name(game.Reading{Name: t.Text, Rule: rule})
	}
	if after := p.Peek(1); after.Text == "heaps" || after.Text == "heap" && t.Text == "1" {
		return p.counted()
	}
	if found, err := p.splitNumber(); found {
		return err
	}
	if open {
		if found, err := p.unnamedTakes(); found {
			return err
		}
	}
	if g.full {
		return &game.SyntaxError{Fault: game.MissingBreak, Text: t.Typed}
	}
	// Nothing parts the sizes of a group, and "three 5" may be three boards.
	if before := p.Peek(-1); len(g.sizes) > 0 && p.last != sizePart && p.last != countPart || before.Spelled() && !t.Spelled() {
		return &game.SyntaxError{Fault: game.Unexpected, Text: strings.TrimSpace(before.Typed + " " + t.Typed)}
	}
	if err := p.reach(sizePart); err != nil {
		return err
	}
	comma := numeral.CommaMayGroup
	if g.read.Pair && len(g.sizes) == 0 {
		comma = numeral.CommaLists
	}
	sizes, err := numeral.Read(p.Next().Text, comma)
	g.sizes = append(g.sizes, sizes...)
	return err
}

// splitNumber finds numerals that are rather one size than two: "2^10-1", "1 234 stones". It doubts that reading.
func (p *parser) splitNumber() (found bool, err error) {
	t, length := p.Peek(0), 3
	left, _ := numeral.Read(t.Text, numeral.CommaMayGroup) // reading it as sizes names any fault
	var size int64
	switch term, notPlain := strconv.ParseInt(p.Peek(1).Text+p.Peek(2).Text, 10, 32); {
	case len(left) != 1:
		return false, nil
	case strings.ContainsAny(t.Text, "^e") && p.Peek(1).Is("+", "-") && notPlain == nil:
		size = left[0] + term
	case len(t.Text) <= 3 && len(p.Peek(1).Text) == 3 && p.Peek(2).Text == "tokens" && len(p.group.sizes) == 0 && !p.saidHeaps:
		if size, err = strconv.ParseInt(t.Text+p.Peek(1).Text, 10, 64); err != nil {
			return false, nil //nolint:nilerr // the second is a word
		}
		length = 2
	default:
		return false, nil
	}
	p.doubt(game.Unexpected, p.Ahead(length).Text)
	p.group.sizes = append(p.group.sizes, size)
	return true, p.reach(sizePart)
}

// unnamedTakes finds numbers that are set off from the sizes as only takes are: "17 18 1-4", "20 (1,3,4)".
// It reads them as takes, and doubts the result.
func (p *parser) unnamedTakes() (found bool, err error) {
	length := 1
	for p.Peek(length+1).Kind == scan.Numeral && (p.Peek(length).Is("-", "..", "...", "to", "upto", "or")) {
		length += 2
	}
	// A longer chain, "1-3-5-7", is a row of boards.
	inChain := p.Peek(-1).Kind == scan.Dash && p.Peek(-2).Kind == scan.Numeral && !p.Peek(-1).Spaced || p.Peek(-1).Kind == scan.Dash && p.Peek(1).Spaced
	ranged := length == 3 && !inChain
	listed := length == 1 && strings.Contains(p.Peek(0).Text, ",")
	if _, err := numeral.Read(p.Peek(0).Text, numeral.CommaMayGroup); err != nil {
		return false, nil //nolint:nilerr // reading it as sizes names the fault
	}
	after := length
	for p.Peek(after).Kind == scan.Closer || ranged && p.Peek(after).Is(",", "from") {
		after++
	}
	unnamed := !p.line.Named()
	// A bracket that follows a joiner or another bracket holds one more board.
	nextBoard := p.Peek(-2).Kind == scan.Joiner || p.Peek(-2).Closes() || p.Peek(-2).Text == "," && p.Peek(-3).Closes()
	bracketed := p.Peek(-1).Is("(", "[") && !nextBoard && (listed || p.Peek(1).Text == ",")
	trails := len(p.group.sizes) > 0 && (ranged || listed && p.Peek(-1).Kind == scan.Numeral || bracketed)
	if ranged && unnamed && len(p.line.groups) > 0 { // "17; 18; 1-4"
		for _, g := range slices.Backward(p.line.groups) {
			p.group.sizes = slices.Concat(g.sizes, p.group.sizes)
		}
		p.line.groups, trails = nil, true
	}
	if !trails && (!ranged && !listed || p.Peek(after).Kind != scan.Numeral || len(p.group.sizes) > 0) {
		return false, nil
	}
	start := p.Offset()
	takes := p.Ahead(length)
	p.doubt(game.AmbiguousPosition, takes.Text)
	if trails {
		p.Rewind(start)
		takes = p.Reader
	}
	rule, err := heap.ReadTakes(takes)
	if err != nil {
		return true, err
	}
	return true, p.name(game.Reading{Name: heap.WordTake, Rule: rule})
}

// looseSizes finds where sizes seem to start among the takes that were just read from an offset,
// as in "take 1-4 17 18" and "take 1-3, 21 tokens". It returns 0 if they do not.
func (p *parser) looseSizes(start int) int {
	bound := false // a range or a list has been passed
	for i := start - p.Offset(); i < 0; i++ {
		t, before := p.Peek(i), p.Peek(i-1)
		if t.Kind == scan.Numeral && bound && (before.Kind == scan.Numeral || before.Text == "," && t.Spaced && p.Peek(i+1).Text == "tokens") {
			return p.Offset() + i - start
		}
		bound = bound || t.Kind == scan.Numeral && (strings.Contains(t.Text, ",") || before.Is("-", "..", "to", "upto", "most", "or"))
	}
	return 0
}

// counted reads "3 piles", and leaves the sizes that follow to [parser.settleCount].
func (p *parser) counted() error {
	if err := p.settleCount(); err != nil {
		return err
	}
	number, word := p.Next(), p.Next()
	values, err := numeral.Read(number.Text, numeral.CommaMayGroup)
	text := number.Typed + " " + word.Typed
	switch {
	case err != nil:
		return err
	case len(values) != 1 || values[0] == 0:
		return &game.SyntaxError{Fault: game.BoardCount, Text: text}
	case values[0] > game.MaxBoards:
		return &game.SyntaxError{Fault: game.TooManyBoards, Limit: game.MaxBoards}
	}
	if values[0] == 1 { // "one pile" is "a pile"
		number.Kind, number.Text = scan.Word, "a"
		p.gap = append(p.gap, number, word)
	} else if err := p.reach(countPart); err != nil {
		return err
	}
	each := p.Peek(0).Is("of", "from", "s") || p.Peek(0).Text == "," && p.Peek(1).Is("of", "each") || p.Peek(0).Text == "each"
	p.count, p.saidHeaps = count{values[0], len(p.group.sizes), each, text}, true
	return nil
}

// settleCount checks a count of boards against the sizes that followed it.
func (p *parser) settleCount() error {
	c := p.count
	if p.count = (count{}); c.text == "" {
		return nil
	}
	switch sizes := p.group.sizes[c.first:]; {
	case int64(len(sizes)) == c.boards, len(sizes) == 0 && c.boards == 1 && !c.each: // or "from one pile"
	case len(sizes) == 1:
		if !c.each {
			p.doubt(game.BoardCount, c.text)
		}
		p.group.sizes = append(p.group.sizes, slices.Repeat(sizes, int(c.boards)-1)...)
	default:
		return &game.SyntaxError{Fault: game.BoardCount, Text: c.text}
	}
	return nil
}

// elidedSizes writes out "1, 3, ..., 9" from after its dots. Unless called heaps, they may as well be takes.
func (p *parser) elidedSizes(dots string) error {
	p.Skip(",")
	p.gap = nil // its commas belong to the dots
	last, err := numeral.Read(p.Peek(0).Text, numeral.CommaMayGroup)
	if err != nil || p.group.full {
		return &game.SyntaxError{Fault: game.Unexpected, Text: dots}
	}
	between, ok := heap.Elided(p.group.sizes, last[0], game.MaxBoards)
	if !ok {
		return &game.SyntaxError{Fault: game.Unexpected, Text: dots}
	}
	if p.group.sizes = append(p.group.sizes, between...); !p.saidHeaps {
		p.doubt(game.Unexpected, dots)
	}
	return nil
}
