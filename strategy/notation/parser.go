package notation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// A parser reads tokens into a line, one group at a time.
type parser struct {
	*scan.Reader
	line      Line
	group     group
	count     count
	last      part              // the latest that was read
	gap       []scan.Token      // what has come since
	doubted   *game.SyntaxError // the first guess that the line rests on
	ruleOnly  bool              // no sizes are expected
	saidHeaps bool
}

// Read reads one line of notation.
// It may start with a [Label], unless that could be a size.
func Read(text string) (Line, error) {
	label, rest := CutLabel(text)
	if label.Weak || strings.TrimSpace(rest) == "" {
		label, rest = Label{}, text
	}
	if again, _ := CutLabel(rest); label.Number > 0 && again.Number > 0 && !again.Weak { // "3. 4. 5"
		return Line{}, &game.SyntaxError{Fault: game.NumberOrSize, Text: strings.TrimSpace(label.Text)}
	}
	line, err := new(parser).read(rest)
	if err != nil {
		return Line{}, advised(rest, err)
	}
	if number := strconv.Itoa(label.Number); !line.sized() && label.Number > 0 { // "21. Take 1-3"
		return Line{}, &game.SyntaxError{Fault: game.NumberOrSize, Text: strings.TrimSpace(label.Text), Suggestion: positionIn(number + " " + rest)}
	}
	return line, nil
}

// inPlainWords returns a reader of a text in the few words of the vocabulary, with its numbers in digits.
func inPlainWords(text string) (*scan.Reader, error) {
	r := scan.NewReaderKeeping(text, findVerbatim)
	if canonical(r) {
		return r, nil
	}
	return translated(r)
}

func translated(r *scan.Reader) (*scan.Reader, error) {
	r.Translate(vocabulary)
	r.Translate(endings)
	r.Translate(numberWords)
	if unclear, likely := r.JoinNumbers(); unclear != "" {
		return r, &game.SyntaxError{Fault: game.Unexpected, Text: unclear, Suggestion: likely}
	}
	return r, nil
}

func (p *parser) read(text string) (_ Line, err error) {
	p.Reader, err = inPlainWords(text)
	if err == nil {
		err = checkGame(p.Tokens())
	}
	for err == nil && p.Peek(0).Kind != scan.End {
		err = p.step()
	}
	if err == nil {
		err = p.endGroup()
	}
	if err == nil {
		p.checkPairs()
		err = p.checkTitle()
	}
	switch {
	case p.doubted != nil:
		if _, unplayable := p.line.position(); err == nil && unplayable == nil {
			p.doubted.Suggestion = p.line.String()
		} else if p.doubted.Fault == game.AmbiguousPosition {
			p.doubted.Fault = game.Unexpected
		}
		return Line{}, p.doubted
	case err != nil:
		return Line{}, err
	case p.line.Misere && p.line.normal != "":
		return Line{}, &game.SyntaxError{Fault: game.Unexpected, Text: p.line.normal}
	}
	return p.line, nil
}

// doubt marks a guess. The line is still read to its end, so that its refusal can offer the likely reading.
func (p *parser) doubt(fault game.Fault, text string) {
	if p.doubted == nil {
		p.doubted = &game.SyntaxError{Fault: fault, Text: text}
	}
}

// reachesNumeral reports whether, going in steps from an offset, only commas come before a numeral.
func (p *parser) reachesNumeral(offset, step int) bool {
	for p.Peek(offset).Text == "," {
		offset += step
	}
	return p.Peek(offset).Kind == scan.Numeral
}

func (p *parser) endGroup() error {
	err := cmp.Or(p.reach(edge), p.settleCount(), p.checkSeparators())
	if g := p.group; g.name != "" && g.name != heap.WordNim && slices.ContainsFunc(g.separators, func(s string) bool { return strings.ContainsAny(s, "+|") }) {
		p.doubt(game.AmbiguousPosition, "+") // "3 + 5 kayles" may start with a heap of Nim
	}
	if g := &p.group; err == nil && g.read.Shape != nil && (len(g.sizes) > 0 || g.read.Partial) {
		var b game.Board
		b, err = g.read.Shape(g.sizes)
		g.sizes, g.rule = []int64{b.Size}, b.Rule
	}
	if len(p.group.sizes) > 0 || p.group.name != "" {
		p.line.groups = append(p.line.groups, p.group)
	}
	p.group = group{}
	return err
}

// step reads the next token and whatever belongs to it.
func (p *parser) step() error {
	before, t, after := p.Peek(-1), p.Peek(0), p.Peek(1)
	if t.Kind == scan.Numeral {
		return p.numeral()
	}
	p.Next()
	switch t.Kind {
	case scan.Word:
		return p.word(t)
	case scan.Semicolon:
		if p.count.text == "" || p.count.each || after.Kind != scan.Numeral || p.group.full { // but for "3 piles: 3; 4; 5"
			return p.endGroup()
		}
	case scan.Joiner:
		if g := p.group; g.full || g.name != "" && len(g.sizes) > 0 && (g.name != heap.WordNim || t.Text != "\n" && p.nameFollows()) {
			return p.endGroup()
		}
	case scan.Filler:
		if t.Text == "!" && before.Kind == scan.Numeral && p.last == sizePart && (len(p.group.sizes) == 1 || after.Kind != scan.End) { // a factorial
			return &game.SyntaxError{Fault: game.Unexpected, Text: before.Typed + t.Text}
		}
		// Braces after sizes hold a set of takes. Alone, "{3,4,5}" is three boards.
		if t.Text == "{" && len(p.group.sizes) > 0 && !p.group.full && before.Kind != scan.Joiner && p.group.name != heap.WordTake {
			return p.rule(heap.WordTake, t)
		}
	case scan.Dash:
		// The dashes in "1-3-5" and "1 - 3 - 5" separate. Those in "-3" and "1 -3" are signs.
		separates := before.Kind == scan.Numeral && (!t.Spaced || after.Spaced) || before.Kind == scan.Word && t.Spaced && after.Spaced
		if after.Kind == scan.Numeral && !separates {
			return &game.SyntaxError{Fault: game.NegativeSize, Text: "-" + after.Text}
		}
		if before.Kind == scan.Numeral && !t.Spaced && after.Kind == scan.Word && !after.Spaced && after.Text != "tokens" { // "2-nim", "3-pile"
			return &game.SyntaxError{Fault: game.Unexpected, Text: before.Typed + "-" + after.Typed}
		}
	case scan.Dots, scan.Star:
		// "3*4" and "1, 2, ..., 7" mean more than the numbers that they show.
		switch {
		case !p.reachesNumeral(-2, -1) || !p.reachesNumeral(0, 1):
		case strings.HasPrefix(t.Text, ".."):
			return p.elidedSizes(t.Text)
		default:
			return &game.SyntaxError{Fault: game.Unexpected, Text: t.Text[:1]}
		}
	case scan.Stray, scan.Verbatim:
		if t.Text != "=" || !before.Is("heap", "heaps", "size", "tokens") {
			return &game.SyntaxError{Fault: game.Unexpected, Text: t.Text}
		}
	}
	p.gap = append(p.gap, t)
	return nil
}

// nameFollows reports whether a word that may start a rule is still to come.
func (p *parser) nameFollows() bool {
	return slices.ContainsFunc(p.Tokens()[p.Offset():], func(t scan.Token) bool {
		return t.Kind == scan.Word && !t.Is(looseWords...) && !t.Is(game.WordMisere, "normal")
	})
}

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
	case wordMixed, WordSurprise:
		return p.name(game.Reading{Name: t.Text, Rule: heap.NimRule})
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
