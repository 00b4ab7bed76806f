package notation

import (
	"cmp"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// word reads a word that all games share, or else a rule.
func (p *parser) word(t scan.Token) error {
	before, after := p.Peek(-2), p.Peek(0)
	switch t.Text {
	case "a": // an article, or the Czech "and"; but "A3" is a move, and "3a" a label
		if !after.Spaced || before.Kind == scan.Numeral && !t.Spaced || before.Kind == scan.End && after.Kind == scan.Numeral && after.Typed == after.Text {
			return &game.SyntaxError{Fault: game.UnknownWord, Text: t.Typed}
		}
	case "s": // the Czech "with"
		if !before.Is("heap", "heaps", "game", heap.WordNim) && p.group.read.Shape == nil {
			return &game.SyntaxError{Fault: game.UnknownWord, Text: t.Typed}
		}
	case "players":
		if before.Kind == scan.Numeral {
			return &game.SyntaxError{Fault: game.Unexpected, Text: before.Typed + " " + t.Typed}
		}
	case "each":
		if p.count.text != "" && p.group.name != heap.WordTake || p.count.boards > 1 {
			if p.count.each = true; before.Text == "in" && after.Text != "heap" { // "5 in each"
				p.gap = p.gap[:len(p.gap)-1]
			}
			return nil
		}
	case "heap", "heaps":
		// "Take 1-2 piles" is another game, and "3 pile nim" has no board of 3.
		if before.Kind == scan.Numeral && (p.last == takePart || p.last == sizePart && !p.saidHeaps) {
			return &game.SyntaxError{Fault: game.Unexpected, Text: before.Typed + " " + t.Typed}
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
			return p.rule(heap.WordTake, t)
		}
	case "subtraction": // only a title, if the takes are named later
		for i := 0; p.Peek(i).Kind != scan.End && p.Peek(i).Kind != scan.Semicolon; i++ {
			if p.Peek(i).Text == heap.WordTake {
				t.Text = "game"
				p.gap = append(p.gap, t)
				return nil
			}
		}
		if after.Kind == scan.Numeral && !strings.Contains(after.Text, ",") && p.Peek(1).Kind == scan.End && len(p.group.sizes) == 0 {
			return &game.SyntaxError{Fault: heap.NoTakes} // its one number is rather a size
		}
		return p.rule(heap.WordTake, t)
	case "normal":
		p.line.normal = t.Typed
		return p.reach(endPart)
	case game.WordMisere:
		p.line.Misere = true
		return p.reach(endPart)
	case wordMixed:
		return p.name(game.Reading{Name: wordMixed, Rule: heap.NimRule})
	}
	if t.Is(looseWords...) {
		p.gap = append(p.gap, t)
		return nil
	}
	return p.rule(t.Text, t)
}

// rule reads the rule that a word starts.
func (p *parser) rule(word string, t scan.Token) error {
	start := p.Offset()
	reading, err := offer(word, p.Reader)
	if err != nil || reading.Rule == nil {
		return cmp.Or(err, error(&game.SyntaxError{Fault: game.UnknownWord, Text: t.Typed}))
	}
	if word == heap.WordTake && !p.ruleOnly && len(p.group.sizes) == 0 && !p.sizesFollow() {
		if n := p.looseSizes(start); n > 0 {
			p.Rewind(start)
			takes := p.Ahead(n)
			p.doubt(game.AmbiguousPosition, p.Peek(0).Typed)
			if reading, err = offer(word, takes); err != nil {
				return err
			}
		}
	}
	return p.name(reading)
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
func (p *parser) name(read game.Reading) error {
	kind := namePart
	if read.Name == heap.WordTake {
		kind = takePart
	}
	if g := p.group; g.name == heap.WordNim && kind == namePart && len(g.sizes) > 0 && len(p.gap) > 0 { // "Nim(3), Kayles"
		return &game.SyntaxError{Fault: game.MissingBreak, Text: read.Name}
	}
	if err := cmp.Or(p.settleCount(), p.reach(kind)); err != nil {
		return err
	}
	g := &p.group
	if form := formOf(read.Name); form != "" && read.Shape == nil && read.Sizes == nil && g.sizes != nil {
		return &game.SyntaxError{Fault: game.BoardMissing, Text: read.Name, Example: form}
	}
	if g.name != "" && g.name != heap.WordNim || g.sizes != nil && read.Sizes != nil {
		return &game.SyntaxError{Fault: game.MissingBreak, Text: read.Name}
	}
	g.sizes = append(g.sizes, read.Sizes...)
	g.name, g.rule, g.full = read.Name, read.Rule, len(g.sizes) > 0
	g.read = read
	return nil
}
