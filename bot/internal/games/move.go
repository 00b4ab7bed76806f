package games

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// MoveIn says what a legal move does: "take 2 from A (7 → 5)".
func MoveIn(v words.Voice, p game.Position, m game.Move) string {
	return sayMove(v, "game.move", "", p, m)
}

// Moved tells of a legal move that a player has made in p: "Ada took 2 from A (7 → 5)."
func Moved(v words.Voice, player string, p game.Position, m game.Move) string {
	return sayMove(v, "game.moved", player, p, m)
}

// Choice names a candidate move as briefly as a button needs: "C −3", "b2". A nil move is "no winning move".
func Choice(v words.Voice, p game.Position, m *game.Move) string {
	if m == nil {
		return v.Say("button.no_winning_move", nil)
	}
	b := p.Board(m.Board)
	g := Of(b.Rule)
	suffix, values := g.Move(b, *m)
	if first := face.Parts(b, *m)[0]; face.Splits(b, *m) { // the pins that fall, by their numbers
		values["After"], values["Pins"] = words.Number(first), face.Join(slices.Compact([]int64{first + 1, first + face.Taken(b, *m)}), "–")
	}
	label := g.Voice(v).Say("game.choice"+suffix, values)
	if p.Len() > 1 {
		label = game.Letter(m.Board) + " " + label
	}
	return face.Spoken(label)
}

// sayMove fills {{.OfBoard}} with the game's words that name a board, such as " from A", unless it is the only one.
func sayMove(v words.Voice, key, player string, p game.Position, m game.Move) string {
	g := Of(p.Board(m.Board).Rule)
	suffix, values := g.Move(p.Board(m.Board), m)
	values["Board"], values["Player"], values["OfBoard"] = game.Letter(m.Board), player, ""
	if v = g.Voice(v); p.Len() > 1 {
		values["OfBoard"] = " " + v.Say("game.of_board", values)
	}
	return v.Say(key+suffix, values)
}

// Part names where on its board a legal move is: "row 2", "diagonally". On a board without parts it is empty.
func Part(v words.Voice, p game.Position, m game.Move) string {
	g := Of(p.Board(m.Board).Rule)
	suffix, values := g.Move(p.Board(m.Board), m)
	for _, key := range []string{"game.part" + suffix, "game.part"} {
		if g.Voice(v).Has(key) {
			return g.Voice(v).Say(key, values)
		}
	}
	return ""
}

// Example returns the legal move whose writing is hardest to guess: one on a board that is no heap, else a split, else any.
func Example(p game.Position) (example game.Move) {
	hardest := 0
	for i, b := range p.Boards() {
		for _, m := range face.FirstMoves(face.Alone(b), 100) {
			hardness := 1
			if !b.Rule.Game().Sized {
				hardness = 3
			} else if face.Splits(b, m) {
				hardness = 2
			}
			if m.Board = i; hardness > hardest {
				example, hardest = m, hardness
			}
		}
	}
	return example
}

// Unreadable says that a text is no move in a position that has one, and how to write one.
func Unreadable(v words.Voice, p game.Position, text string) string {
	m := Example(p)
	return v.Say("kinds.unread", words.With{"Text": excerpt(text), "Example": ui.Code(p.FormatMove(m)), "MoveInWords": MoveIn(v, p, m)})
}

// Notation is [game.Position.FormatMove] for markdown, where the name of a user's place must stay text.
func Notation(p game.Position, m game.Move) string {
	text := p.FormatMove(m)
	if p.Has(m.Board) && Of(p.Board(m.Board).Rule).Places != nil {
		board, place, _ := strings.Cut(text, ":")
		return board + ":" + ui.Escape(place)
	}
	return text
}
