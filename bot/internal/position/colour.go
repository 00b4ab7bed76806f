package position

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

const (
	emojiPerLine = 10 // at 22 px each, they and the label fit the 300 px that a phone leaves for text
	mostColoured = 30 // tokens on one board

	// takenMark is a character rather than an emoji, so that it has the text's colour in a light theme and a dark one.
	takenMark = "✕"
)

// token returns a board's emoji. Black and white are left out, because each vanishes in one theme.
func token(board int) string {
	colours := [...]string{"🔴", "🟡", "🔵", "🟢", "🟣", "🟠", "🟤"}
	return colours[board%len(colours)]
}

// largest returns the size of the largest heap.
func largest(p game.Position) (size int64) {
	for i := range p.Len() {
		if b := p.Board(i); b.Rule.Game().Sized {
			size = max(size, b.Size)
		}
	}
	return size
}

// inColour draws a position, unless a board is too large for emoji. A heap is its letter and number, its tokens,
// and a mark for each that the last moves took. The labels are code, whose fixed width lines the tokens up.
func inColour(v words.Voice, p game.Position, look Look) (string, bool) {
	if largest(p) > mostColoured {
		return "", false
	}
	taken := make([]int64, p.Len())
	for _, m := range look.Last {
		taken[m.Board] += heap.MoveOf(m).Take
	}
	width := len(words.Number(largest(p)))
	_, shared := words.SharedRule(p)

	var lines []string
	for i, b := range p.Boards() {
		if k := kindOf(b.Rule); k != nil {
			drawn := k.inColour(show(v, p, i, look))
			if drawn == nil {
				return "", false
			}
			if lines = append(lines, drawn...); !shared {
				lines = append(lines, ui.Small(game.Letter(i)+": "+ruleTag(v, b.Rule)))
			}
			continue
		}
		label := func(count string) string { // padded with a space that no client collapses
			return "`" + game.Letter(i) + " " + strings.Repeat("\u00a0", width-len(count)) + count + "`"
		}
		cells := append(slices.Repeat([]string{token(i)}, int(b.Size)), marks(taken[i])...)
		drawn := strings.Join(inFives(cells, emojiPerLine), "\n"+label("+")+" ")
		lines = append(lines, strings.TrimSpace(label(words.Number(b.Size))+" "+drawn))
		if !shared && b.Size > 0 {
			lines = append(lines, ui.Small(game.Letter(i)+": "+ruleTag(v, b.Rule)))
		}
	}
	return strings.Join(lines, "\n"), true
}

func marks(taken int64) []string {
	if taken > mostColoured {
		return []string{takenMark, "…"}
	}
	return slices.Repeat([]string{takenMark}, int(taken))
}

// tokenButtons makes a row of a heap's tokens. A tap takes that one and all to its right, if the rule allows so many.
func tokenButtons(p game.Position, board int, action ui.Action) (row ui.Row) {
	b := p.Board(board)
	for take := b.Size; take > 0; take-- {
		action.Arg = p.FormatMove(heap.Move{Take: take}.On(board))
		row.Buttons = append(row.Buttons, ui.Button{
			Label: token(board) + words.Number(take), Action: action, Style: ui.Quiet, Disabled: !heap.Of(b.Rule).Allows(b.Size, take),
		})
	}
	return row
}
