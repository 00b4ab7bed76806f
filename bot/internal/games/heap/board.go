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

// inColour draws a heap's tokens, and a mark for each that the last moves took.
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
	return s.PileInColour(slices.Repeat([]string{face.Token(s.Index)}, int(s.Size)), taken, most)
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
	label := s.Lettered(fmt.Sprintf("%*d", width, s.Size)) + "  "
	line := label + strings.Join(beside, "\n"+strings.Repeat(" ", len(label)))
	return []string{strings.TrimRight(line, " ")}
}

// keypad makes the buttons be the tokens if every heap fits a row. A tap then takes that one and all to its right, if the rule allows so many.
func keypad(s face.Shown) face.Keypad {
	if game.Splits(s.Rule) {
		return pinKeypad(s)
	}
	if s.Look.Plain || s.Look.Labelled || largest(s.Position) > ui.MaxButtons || !face.AllSized(s.Position) {
		return s.Takes("") // the rule says what "A −2" does
	}
	var row []face.Tap
	for take := s.Size; take > 0; take-- {
		tap := face.Tap{Label: face.Token(s.Index) + words.Number(take)}
		if rules.Of(s.Rule).Allows(s.Size, take) {
			tap.Move = new(rules.Move{Take: take}.On(s.Index))
		}
		row = append(row, tap)
	}
	return face.Keypad{Prompt: s.Say("game.tap", nil), Rows: [][]face.Tap{row}, Amounts: true}
}
