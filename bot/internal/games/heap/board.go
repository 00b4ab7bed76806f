package heap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/heap"
)

const (
	tokensPerLine = 20  // with the letter and the number, 30 columns: the width of a phone
	mostDrawn     = 60  // tokens on one board; more cannot be counted at a glance
	mostDrawnAll  = 200 // tokens on all boards
)

// largest returns the size of the largest heap.
func largest(p game.Position) (size int64) {
	for i := range p.Len() {
		if b := p.Board(i); b.Rule.Game().Sized {
			size = max(size, b.Size)
		}
	}
	return size
}

// inColour draws a heap's letter and number, its tokens, and a mark for each that the last moves took.
// The labels are code, whose fixed width lines the tokens up.
func inColour(s face.Shown) []string {
	most := largest(s.Position)
	if most > face.MostColoured {
		return nil
	}
	var taken int64
	for _, m := range s.Look.Last {
		if m.Board == s.Index {
			taken += rules.MoveOf(m).Take
		}
	}
	width := len(words.Number(most))
	label := func(count string) string { // padded with a space that no client collapses
		return "`" + s.Letter + " " + strings.Repeat("\u00a0", width-len(count)) + count + "`"
	}
	cells := append(slices.Repeat([]string{face.Token(s.Index)}, int(s.Size)), face.Marks(taken)...)
	drawn := strings.Join(face.InFives(cells, face.EmojiPerLine), "\n"+label("+")+" ")
	return []string{strings.TrimSpace(label(words.Number(s.Size)) + " " + drawn)}
}

// inText draws a heap's number, then its tokens in fives and its rule.
func inText(s face.Shown) []string {
	most := largest(s.Position)
	width := len(words.Number(most))
	var beside []string
	if most <= mostDrawn && s.Position.Tokens() <= mostDrawnAll && !s.Look.Crowds(s.Position) {
		beside = face.InFives(slices.Repeat([]string{"●"}, int(s.Size)), tokensPerLine)
	}
	if s.Tag != "" {
		beside = append(beside, s.Tag)
	}
	line := fmt.Sprintf("%s %*d  %s", s.Letter, width, s.Size, strings.Join(beside, "\n"+strings.Repeat(" ", width+4)))
	return []string{strings.TrimRight(line, " ")}
}

// tokenButtons makes a row of a heap's tokens. A tap takes that one and all to its right, if the rule allows so many.
func tokenButtons(s face.Shown, action ui.Action) []ui.Row {
	if s.Look.Plain || s.Look.Labelled || s.Size > ui.MaxButtons || game.Splits(s.Rule) {
		return nil
	}
	var row ui.Row
	for take := s.Size; take > 0; take-- {
		action.Arg = rules.Format(rules.Move{Take: take}.On(s.Index))
		row.Buttons = append(row.Buttons, ui.Button{
			Label: face.Token(s.Index) + words.Number(take), Action: action, Style: ui.Quiet, Disabled: !rules.Of(s.Rule).Allows(s.Size, take),
		})
	}
	return []ui.Row{row}
}
