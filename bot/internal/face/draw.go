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
	Start  game.Position // of the game, if that is known
	Played []game.Move   // all moves since then

	Asked    bool // it stands between a question and its buttons, so a sum that is tall in colour is drawn as text
	Labelled bool // each of several heaps has one row, whose buttons say "A −2" even where they could be its tokens

	Pick   ui.Verb // of a tap that does not yet end a move
	Picked string  // the Arg of the last such tap

	Room int // the length that one board's drawing may have, or 0 for any
}

// After returns the look of the position after some moves, of which the recent ones are marked.
func (l Look) After(start game.Position, played []game.Move, recent int) (game.Position, Look) {
	l.Start, l.Before, l.Played, l.Last = start, start, played, played[len(played)-recent:]
	p := start
	for i, m := range played {
		if p, _ = p.Play(m); i < len(played)-recent { // they have been played once already
			l.Before = p
		}
	}
	return p, l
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
	Letter   string     // empty for a lone board
	Before   game.Board // ahead of the last moves
	Start    game.Board // as the game began, if that is known
	Tag      string     // names its rule, unless all boards share that
	Picked   string     // the [Tap.Pick] of the last tap, if that was on this board. It may be any text
}

// Lettered puts the board's letter, if it has one, before a text.
func (s Shown) Lettered(text string) string { return strings.TrimSpace(s.Letter + " " + text) }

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

// marks stand for tokens that were just taken.
func marks(taken int64) []string {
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

// PileInColour draws emoji after a label of fixed width, and a mark for each that was just taken.
func (s Shown) PileInColour(tokens []string, taken, largest int64) []string {
	label := func(count string) string { // padded with a space that no client collapses
		return "`" + strings.TrimLeft(s.Letter+" ", " ") + strings.Repeat("\u00a0", len(words.Number(largest))-len(count)) + count + "`"
	}
	drawn := strings.Join(InFives(append(tokens, marks(taken)...), EmojiPerLine), "\n"+label("+")+" ")
	return []string{strings.TrimSpace(label(words.Number(s.Size)) + " " + drawn)}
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
