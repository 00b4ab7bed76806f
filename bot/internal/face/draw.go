package face

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// A Look is how a position is shown. The zero Look is in colour, with nothing marked.
type Look struct {
	Plain  bool          // text in place of emoji, for screen readers
	Last   []game.Move   // the moves that have just led to the position; what they took is marked
	Before game.Position // where they began; heaps do without it

	Labelled bool // a heap's buttons say "A −2" even where they could be its tokens

	Pick   ui.Verb // of a tap that does not yet end a move; without one, such moves are listed instead
	Picked string  // the Arg of the last such tap

	Room int // the length that one board's drawing may have, or 0 for any
}

// Crowds reports whether the boards leave no room for what a player can do without. Heaps alone always fit.
func (l Look) Crowds(p game.Position) bool {
	return l.Room > 0 && l.Room <= CrowdedRoom && !AllSized(p)
}

// CrowdedRoom is the most room in a look that [Look.Crowds].
const CrowdedRoom = 100

// A Shown is one board of a position, as it is being shown.
type Shown struct {
	game.Board
	words.Voice
	Look     Look
	Position game.Position
	Index    int
	Letter   string
	Before   game.Board // ahead of the last moves
	Tag      string     // names its rule, unless all boards share that
}

// What a phone has room for.
const (
	TextColumns  = 30 // characters of a block of text that fit across a phone
	EmojiPerLine = 10 // at 22 px each, they and the label fit the 300 px that a phone leaves for text
	MostColoured = 30 // tokens on one board

	// takenMark is a character rather than an emoji, so that it has the text's colour in a light theme and a dark one.
	takenMark = "✕"
)

// Token returns a board's emoji. Black and white are left out, because each vanishes in one theme.
func Token(board int) string {
	colours := [...]string{"🔴", "🟡", "🔵", "🟢", "🟣", "🟠", "🟤"}
	return colours[board%len(colours)]
}

// Marks stand for tokens that were just taken.
func Marks(taken int64) []string {
	if taken > MostColoured {
		return []string{takenMark, "…"}
	}
	return slices.Repeat([]string{takenMark}, int(taken))
}

// InFives sets tokens in lines, with a space after every fifth.
func InFives(tokens []string, perLine int) (lines []string) {
	for line := range slices.Chunk(tokens, perLine) {
		var text strings.Builder
		text.Grow(len(line) * (len(line[0]) + 1))
		for i, token := range line {
			if i > 0 && i%5 == 0 {
				text.WriteByte(' ')
			}
			text.WriteString(token)
		}
		lines = append(lines, text.String())
	}
	return lines
}

// PileInColour draws tokens after a label of fixed width, and a mark for each that was just taken.
func (s Shown) PileInColour(label string, tokens, taken int64) []string {
	cells := append(slices.Repeat([]string{Token(s.Index)}, int(tokens)), Marks(max(taken, 0))...)
	lines := InFives(cells, EmojiPerLine)
	if len(lines) == 0 {
		return []string{Fixed(label)}
	}
	for i := range lines {
		lines[i] = Fixed(label) + " " + lines[i]
		label = strings.Repeat(" ", len(label)-1) + "+"
	}
	return lines
}

// PileInText draws tokens after a label, if they are few enough to count.
func PileInText(label string, tokens int64) []string {
	if tokens == 0 || tokens > MostColoured {
		return []string{label}
	}
	lines := InFives(slices.Repeat([]string{"●"}, int(tokens)), 15)
	for i := range lines {
		lines[i] = label + "  " + lines[i]
		label = strings.Repeat(" ", len(label))
	}
	return lines
}

// Fixed prints a label as code, with spaces that no client collapses.
func Fixed(label string) string { return "`" + strings.ReplaceAll(label, " ", "\u00a0") + "`" }

// Wrap breaks a line of text to fit a phone: between words if it can.
func Wrap(line, indent string) (lines []string) {
	rest := []rune(line)
	for len(rest) > TextColumns {
		cut := TextColumns
		for cut > len(indent) && rest[cut] != ' ' {
			cut--
		}
		if cut == len(indent) {
			cut = TextColumns
		}
		lines = append(lines, string(rest[:cut]))
		rest = []rune(indent + strings.TrimSpace(string(rest[cut:])))
	}
	return append(lines, string(rest))
}
