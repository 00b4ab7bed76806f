package notation

import (
	"cmp"
	"strings"

	"github.com/nimbot/nimbot/strategy/internal/family"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// word reads a word that all games share, or else a rule.
func (p *parser) word(t scan.Token) error {
	before, after := p.Peek(-2), p.Peek(0)
	switch t.Text {
	case "a": // an article, or the Czech "and"; but "A3" is a move, and "3a" a label
		if !after.Spaced || before.Kind == scan.Numeral && !t.Spaced || before.Kind == scan.End && after.Kind == scan.Numeral && after.Typed == after.Text {
			return &scan.Error{Problem: scan.UnknownWord, Text: t.Typed}
		}
	case "s": // the Czech "with"
		if !before.Is("heap", "heaps", "game", family.WordNim) && p.group.read.Shape == nil {
			return &scan.Error{Problem: scan.UnknownWord, Text: t.Typed}
		}
	case "players":
		if before.Kind == scan.Numeral {
			return &scan.Error{Problem: scan.Unexpected, Text: before.Typed + " " + t.Typed}
		}
	case "each":
		if p.count.text != "" && p.group.name != family.WordTake || p.count.boards > 1 {
			if p.count.each = true; before.Text == "in" && after.Text != "heap" { // "5 in each"
				p.gap = p.gap[:len(p.gap)-1]
			}
			return nil
		}
	case "heap", "heaps":
		// "Take 1-2 piles" is another game, and "3 pile nim" has no board of 3.
		if before.Kind == scan.Numeral && (p.last == takePart || p.last == sizePart && !p.saidHeaps) {
			return &scan.Error{Problem: scan.Unexpected, Text: before.Typed + " " + t.Typed}
		}
		if err := p.settleCount(); err != nil {
			return err
		}
		if p.saidHeaps = true; t.Text == "heap" { // so "pile 1: 5" is not two boards
			p.count = count{boards: 1, first: len(p.group.sizes), text: t.Typed}
		}
	case "most", "upto": // "21 sticks, at most 3"
		if len(p.group.sizes) > 0 && (t.Text == "most" || before.Kind != scan.Numeral) {
			p.Rewind(p.Offset() - 1)
			return p.rule(family.WordTake, t)
		}
	case "subtraction": // only a title, if the takes are named later
		for i := 0; p.Peek(i).Kind != scan.End && p.Peek(i).Kind != scan.Semicolon; i++ {
			if p.Peek(i).Text == family.WordTake {
				t.Text = "game"
				p.gap = append(p.gap, t)
				return nil
			}
		}
		if after.Kind == scan.Numeral && !strings.Contains(after.Text, ",") && p.Peek(1).Kind == scan.End && len(p.group.sizes) == 0 {
			return &scan.Error{Problem: scan.NoTakes} // its one number is rather a size
		}
		return p.rule(family.WordTake, t)
	case "normal":
		p.normal = t.Typed
		return p.reach(endPart)
	case family.WordMisere:
		p.line.Misere = true
		return p.reach(endPart)
	case WordMixed:
		return p.name(family.Reading{Name: WordMixed, Rule: family.NimRule})
	}
	if t.Is(looseWords...) {
		p.gap = append(p.gap, t)
		return nil
	}
	return p.rule(t.Text, t)
}

// rule offers a word to the families.
func (p *parser) rule(word string, t scan.Token) error {
	start := p.Offset()
	for _, f := range family.All {
		reading, err := f.Read(word, p.Reader)
		if err != nil {
			return err
		}
		if reading.Rule == nil {
			continue
		}
		if word == family.WordTake && !p.ruleOnly && len(p.group.sizes) == 0 && !p.sizesFollow() {
			if n := p.looseSizes(start); n > 0 {
				p.Rewind(start)
				takes := p.Ahead(n)
				p.doubt(scan.AmbiguousPosition, p.Peek(0).Typed)
				if reading, err = f.Read(word, takes); err != nil {
					return err
				}
			}
		}
		return p.name(reading)
	}
	return &scan.Error{Problem: scan.UnknownWord, Text: t.Typed}
}

// sizesFollow reports whether the group has another numeral.
func (p *parser) sizesFollow() bool {
	i := 0
	for k := p.Peek(i).Kind; k != scan.End && k != scan.Semicolon && k != scan.Numeral; k = p.Peek(i).Kind {
		i++
	}
	return p.Peek(i).Kind == scan.Numeral
}

// name gives the group its rule. Only "nim" gives way to another: "nim 21 take 1-3" calls the game by its family.
func (p *parser) name(read family.Reading) error {
	kind := namePart
	if read.Name == family.WordTake {
		kind = takePart
	}
	if g := p.group; g.name == family.WordNim && kind == namePart && len(g.sizes) > 0 && len(p.gap) > 0 { // "Nim(3), Kayles"
		return &scan.Error{Problem: scan.MissingBreak, Text: read.Name}
	}
	if err := cmp.Or(p.settleCount(), p.reach(kind)); err != nil {
		return err
	}
	g := &p.group
	if form := family.FormOf(read.Name); form != "" && read.Shape == nil && read.Sizes == nil && g.sizes != nil {
		return &scan.Error{Problem: scan.BoardMissing, Text: read.Name, Example: form}
	}
	if g.name != "" && g.name != family.WordNim || g.sizes != nil && read.Sizes != nil {
		return &scan.Error{Problem: scan.MissingBreak, Text: read.Name}
	}
	g.sizes = append(g.sizes, read.Sizes...)
	g.name, g.rule, g.full = read.Name, read.Rule, len(g.sizes) > 0
	g.read = read
	return nil
}
