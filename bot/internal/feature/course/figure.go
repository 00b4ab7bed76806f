package course

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// board draws the position, and its rule if all boards share one.
func (s scene) board(look face.Look) figure {
	look.Plain = s.plain
	m := position.Draw(s.voice, s.Position, look)
	drawn, lines := m.Text, []string{m.Text}
	if s.number <= lastNoviceLesson && strings.Contains(drawn, "+`") {
		lines = append(lines, ui.Small(s.say("key_wrapped", nil)))
	}
	if s.number <= lastNoviceLesson && strings.Contains(drawn, "✕") {
		lines = append(lines, ui.Small(s.say("key_taken", nil)))
	}
	if _, shared := games.SharedRule(s.Position); shared {
		lines = append(lines, s.rule())
	}
	return figure{text: ui.Lines(lines...), picture: m.Picture}
}

func (s scene) rule() string {
	key := "rule"
	if s.Position.Misere() {
		key = "rule_misere"
	}
	return ui.Small(s.say(key, words.With{"Rule": games.Rule(s.voice, s.Position.Board(0).Rule)}))
}

// A row of a table has a cell for each size from 0.
type row struct {
	label string
	cells []string
}

// table sets rows under their sizes, in pieces that fit a phone.
func (s scene) table(rows ...row) string {
	perLine, cellFormat := 7, "%3s"
	if len(rows) > 1 && len(rows[0].cells) <= 10 && !slices.ContainsFunc(slices.Concat(rows[0].cells, rows[1].cells), func(cell string) bool { return len(cell) > 1 }) {
		perLine, cellFormat = 10, "%2s" // several rows would not fit a phone in two pieces
	}
	sizes := row{s.say("size", nil), counting(len(rows[0].cells) - 1)}
	var lines []string
	for from := 0; from < len(sizes.cells); from += perLine {
		lines = append(lines, "")
		for _, r := range append([]row{sizes}, rows...) {
			line := fmt.Appendf(nil, "%-8s", r.label)
			for _, cell := range r.cells[from:min(from+perLine, len(r.cells))] {
				line = fmt.Appendf(line, cellFormat, cell)
			}
			lines = append(lines, string(line))
		}
	}
	return ui.Block(lines[1:])
}

// valueTables has a row of values for each rule, named by its boards if there are several.
func valueTables(s scene) figure {
	var rows []row
	for _, group := range games.GroupByRule(s.Position) {
		r := row{strings.Join(group.Letters(), ""), numbers(s.tables[group[0]])}
		if s.Position.Len() == len(group) {
			r.label = s.say("value", nil)
		}
		rows = append(rows, r)
	}
	return figure{text: s.table(rows...)}
}

// digits writes a number in binary, with at least n places.
func digits(number int64, n int) string { return fmt.Sprintf("%0*b", n, number) }

// columns sets the boards' values in binary, one above the other, and their XOR under them if that is given.
func (s scene) columns(withXOR bool) string {
	places := max(3, bits.Len64(uint64(slices.Max(s.Values))))
	line := func(label, number, digits string) string {
		return fmt.Sprintf("%-8s %2s   %s", label, number, strings.Join(strings.Split(digits, ""), " "))
	}
	lines := []string{line("", "", "8421"[4-places:])}
	for i, b := range s.Position.Boards() {
		label := game.Letter(i)
		if heap.Of(b.Rule).Kind() != heap.Nim {
			label = fmt.Sprintf("%s %2d  →", label, b.Size)
		}
		lines = append(lines, line(label, words.Number(s.Values[i]), digits(s.Values[i], places)))
	}
	sum := line("XOR", "?", strings.Repeat("?", places))
	if withXOR {
		sum = line("XOR", words.Number(s.Sum), digits(s.Sum, places))
	}
	return ui.Block(append(lines, strings.Repeat("-", len(sum)), sum))
}

func openColumns(s scene) figure   { return figure{text: s.columns(false), hasSizes: true} }
func summedColumns(s scene) figure { return figure{text: s.columns(true), hasSizes: true} }
func justBoards(s scene) figure    { return s.board(face.Look{}) }

func boardsAndTables(s scene) figure {
	return figure{text: ui.Paragraphs(justBoards(s).text, valueTables(s).text)}
}

func numbers(values []int64) (all []string) {
	for _, value := range values {
		all = append(all, words.Number(value))
	}
	return all
}

// counting returns the numbers from 0 to most, so that each is its own index.
func counting(most int) []string { return face.CountFrom(0, most+1) }

func list(items []string) string { return strings.Join(items, ", ") }
