package present

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

const (
	phoneColumns   = 33            // of a code block, before a phone wraps its lines
	summaryLength  = MaxText - 200 // leaves room for footnotes, such as who shared it
	maxTitle       = 120           // of the position that heads a summary
	maxSpeltMoves  = 4             // winning moves that get a sentence each
	maxListedMoves = 200           // the length of the list of further ones
)

// Summary explains an analysis: who wins, each board's value, their XOR and the winning moves.
// It always fits one message; a huge position gets fewer words of teaching.
func (v Voice) Summary(a strategy.Analysis) string {
	title := code(clip(a.Position.String(), maxTitle)) + "\n" + v.say(verdictKey(a), nil)
	if a.Position.Over() {
		return title
	}
	table, hasBinary := v.valueTable(a)
	origins, howToXOR := v.valueOrigins(a.Position), ""
	if hasBinary {
		howToXOR = v.say("summary.how-to-xor", nil)
	}
	reason := v.say(reasonKey(a), with{"Sum": number(a.Sum)})
	full := joinParts(title, origins, table, howToXOR, reason, v.winningMoves(a, maxSpeltMoves))
	if length(full) <= summaryLength {
		return full
	}
	return joinParts(title, table, reason, v.winningMoves(a, 1))
}

// joinParts makes a paragraph of each part that is not empty.
func joinParts(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

func verdictKey(a strategy.Analysis) string {
	switch over := a.Position.Over(); {
	case over && a.Position.Misere():
		return "summary.over-misere"
	case over:
		return "summary.over"
	case a.Win:
		return "summary.win"
	}
	return "summary.loss"
}

func reasonKey(a strategy.Analysis) string {
	outcome := "loss"
	if a.Win {
		outcome = "win"
	}
	switch {
	case !a.Position.Misere():
		return "summary.why-" + outcome
	case slices.Max(a.Values) > 1:
		return "summary.misere-large-" + outcome
	}
	return "summary.misere-small-" + outcome
}

// valueOrigins says, rule by rule, how a reader can work out the values.
func (v Voice) valueOrigins(p game.Position) string {
	var rules []game.Rule
	letters := map[game.Rule][]string{}
	for i, board := range p.Boards() {
		if letters[board.Rule] == nil {
			rules = append(rules, board.Rule)
		}
		letters[board.Rule] = append(letters[board.Rule], game.Letter(i))
	}
	var lines []string
	needsMex := false
	for _, rule := range rules {
		key, values := "summary.values-listed", with{"Boards": strings.Join(letters[rule], ", "), "Rule": v.Rule(rule)}
		switch k, isRange := rule.UpTo(); {
		case rule.Kind() == game.Nim:
			key = "summary.values-nim"
		case isRange:
			key, values["Divisor"] = "summary.values-remainder", number(k+1)
		default:
			needsMex = true
		}
		lines = append(lines, v.say(key, values))
	}
	if needsMex {
		lines = append(lines, v.say("summary.mex", nil))
	}
	return strings.Join(lines, "\n")
}

// valueTable sets the values above their XOR. To fit a phone it gives up the binary column,
// and then the sizes, which the position shows anyway.
func (v Voice) valueTable(a strategy.Analysis) (table string, hasBinary bool) {
	digits := max(1, bits.Len64(uint64(slices.Max(a.Values))))
	column := func(heading string) []string { return []string{v.say("summary."+heading, nil)} }
	names, sizes, values, binary := column("board"), column("size"), column("value"), column("binary")
	for i, board := range a.Position.Boards() {
		names, sizes = append(names, game.Letter(i)), append(sizes, number(board.Size))
	}
	names, sizes = append(names, v.say("summary.xor", nil)), append(sizes, "")
	for _, value := range slices.Concat(a.Values, []int64{a.Sum}) {
		values, binary = append(values, number(value)), append(binary, fmt.Sprintf("%0*b", digits, value))
	}

	tooWide := func(lines []string) bool { return utf8.RuneCountInString(lines[0]) > phoneColumns }
	lines := alignColumns(names, sizes, values, binary)
	if hasBinary = !tooWide(lines); !hasBinary {
		lines = alignColumns(names, sizes, values)
	}
	if tooWide(lines) {
		lines = alignColumns(names, values)
	}
	return block(slices.Insert(lines, len(lines)-1, strings.Repeat("-", utf8.RuneCountInString(lines[0])))), hasBinary
}

// alignColumns sets columns of equal height side by side, the first flush left and the others flush right.
func alignColumns(columns ...[]string) []string {
	lines := make([]string, len(columns[0]))
	for i, column := range columns {
		width := 0
		for _, cell := range column {
			width = max(width, utf8.RuneCountInString(cell))
		}
		format := "  %*s"
		if i == 0 {
			format = "%-*s"
		}
		for row, cell := range column {
			lines[row] += fmt.Sprintf(format, width, cell)
		}
	}
	return lines
}

// winningMoves gives a sentence to each of the first spelt moves, and names some more.
func (v Voice) winningMoves(a strategy.Analysis, spelt int) string {
	if len(a.WinningMoves) == 0 {
		return ""
	}
	total := int64(len(a.WinningMoves))
	lines := []string{v.count("summary.moves", total, nil)}
	if a.More {
		lines[0] = v.say("summary.countless-moves", with{"N": number(total)})
	}
	spelt = min(spelt, len(a.WinningMoves))
	for _, m := range a.WinningMoves[:spelt] {
		size := a.Position.Board(m.Board).Size
		lines = append(lines, v.say("summary.move", with{
			"Move": m.String(), "Board": game.Letter(m.Board), "Take": number(m.Take),
			"Size": number(size), "Left": number(size - m.Take),
			"Value": number(a.Values[m.Board]), "Target": number(targetValue(a, m.Board)),
		}))
	}
	var further []string
	room := maxListedMoves
	for _, m := range a.WinningMoves[spelt:] {
		name := m.String()
		if room -= len(name + ", "); room < 0 {
			further = append(further, "…")
			break
		}
		further = append(further, name)
	}
	if len(further) > 0 {
		lines = append(lines, v.say("summary.further-moves", with{"Moves": strings.Join(further, ", ")}))
	}
	return strings.Join(lines, "\n")
}

// targetValue returns the value to which a winning move brings a board: the one that makes
// the XOR 0, or 1 in misère play when no other board's value is over 1.
func targetValue(a strategy.Analysis, board int) int64 {
	target := a.Sum ^ a.Values[board]
	others := slices.Delete(slices.Clone(a.Values), board, board+1)
	if a.Position.Misere() && !slices.ContainsFunc(others, func(value int64) bool { return value > 1 }) {
		target ^= 1
	}
	return target
}
