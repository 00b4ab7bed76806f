package position

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	chompgame "github.com/nimbot/nimbot/strategy/games/chomp"
	cramgame "github.com/nimbot/nimbot/strategy/games/cram"
	fibnimgame "github.com/nimbot/nimbot/strategy/games/fibnim"
	graphgame "github.com/nimbot/nimbot/strategy/games/graph"
	staircasegame "github.com/nimbot/nimbot/strategy/games/staircase"
	turtlesgame "github.com/nimbot/nimbot/strategy/games/turtles"
	wythoffgame "github.com/nimbot/nimbot/strategy/games/wythoff"
)

// A kind draws a game whose board is more than a heap. Each has a file, kind_*.go.
type kind interface {
	// inColour returns lines of markdown, or nil for a board that is too large for emoji.
	inColour(s shown) []string
	// inText returns lines of up to [textColumns] for a block of text.
	inText(s shown) []string
}

// A tapped kind can also be played on buttons that are its squares.
type tapped interface {
	// squares returns a row of buttons for each row of squares, however many those are.
	squares(s shown, move ui.Action) []ui.Row
}

// kindOf returns nil for a heap.
func kindOf(rule game.Rule) kind {
	switch rule.Game() {
	case &chompgame.Game:
		return chomp{}
	case &cramgame.Game:
		return cram{}
	case &wythoffgame.Game:
		return wythoff{}
	case &fibnimgame.Game:
		return fibonacciNim{}
	case &staircasegame.Game:
		return staircase{}
	case &turtlesgame.Game:
		return turtles{}
	case &graphgame.Game:
		return graph{}
	default:
		if rule.Game().Sized {
			return nil
		}
		return inNotation{}
	}
}

// inNotation stands in for a kind that has no drawing, or no room for it.
type inNotation struct{}

func (inNotation) inColour(shown) []string { return nil }
func (inNotation) inText(s shown) []string { return wrap(s.letter+" "+words.Left(s.Board), "  ") }

// textColumns is how many characters of a block of text fit across a phone.
const textColumns = 30

// shown is one board of a position, as it is being shown.
type shown struct {
	game.Board
	words.Voice
	look     Look
	position game.Position
	index    int
	letter   string
	before   game.Board // ahead of the last moves
}

func show(v words.Voice, p game.Position, index int, look Look) shown {
	s := shown{Board: p.Board(index), Voice: v, look: look, position: p, index: index, letter: game.Letter(index), before: p.Board(index)}
	if index < look.Before.Len() {
		s.before = look.Before.Board(index)
	}
	return s
}

// text draws the board in text, within the room that its look allows.
func (s shown) text() []string {
	lines := kindOf(s.Board.Rule).inText(s)
	if s.look.room > 0 && ui.Length(strings.Join(lines, "\n")) > s.look.room {
		return inNotation{}.inText(s)
	}
	return lines
}

// pileInColour draws tokens after a label of fixed width, and a mark for each that was just taken.
func (s shown) pileInColour(label string, tokens, taken int64) []string {
	cells := append(slices.Repeat([]string{token(s.index)}, int(tokens)), marks(max(taken, 0))...)
	lines := inFives(cells, emojiPerLine)
	if len(lines) == 0 {
		return []string{fixed(label)}
	}
	for i := range lines {
		lines[i] = fixed(label) + " " + lines[i]
		label = strings.Repeat(" ", len(label)-1) + "+"
	}
	return lines
}

// pileInText draws tokens after a label, if they are few enough to count.
func pileInText(label string, tokens int64) []string {
	if tokens == 0 || tokens > mostColoured {
		return []string{label}
	}
	lines := inFives(slices.Repeat([]string{"●"}, int(tokens)), 15)
	for i := range lines {
		lines[i] = label + "  " + lines[i]
		label = strings.Repeat(" ", len(label))
	}
	return lines
}

// fixed prints a label as code, with spaces that no client collapses.
func fixed(label string) string { return "`" + strings.ReplaceAll(label, " ", "\u00a0") + "`" }

// wrap breaks a line of text to fit a phone: between words if it can.
func wrap(line, indent string) (lines []string) {
	rest := []rune(line)
	for len(rest) > textColumns {
		cut := textColumns
		for cut > len(indent) && rest[cut] != ' ' {
			cut--
		}
		if cut == len(indent) {
			cut = textColumns
		}
		lines = append(lines, string(rest[:cut]))
		rest = []rune(indent + strings.TrimSpace(string(rest[cut:])))
	}
	return append(lines, string(rest))
}
