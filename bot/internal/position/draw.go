package position

import (
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// otherEmoji is kept free for the rest of a message.
const otherEmoji = 20

// Tokens draws a position. Rules that differ stand under their boards; a shared rule is left to [games.Rules].
func Tokens(v words.Voice, p game.Position, look face.Look) string {
	if !look.Plain {
		if text, fits := inColour(v, p, look); fits && ui.Emoji(text) <= ui.MaxEmoji-otherEmoji {
			return text
		}
	}
	return inText(v, p, look)
}

// show returns a board's game, and the board as that game is handed it.
func show(v words.Voice, p game.Position, index int, look face.Look) (*face.Game, face.Shown) {
	b := p.Board(index)
	g := games.Of(b.Rule)
	s := face.Shown{Board: b, Voice: g.Voice(v), Look: look, Position: p, Index: index, Letter: game.Letter(index), Before: b}
	if look.Before.Has(index) {
		s.Before = look.Before.Board(index)
	}
	return g, s
}

// tag names the rule of a board, unless that is shared or beside the point.
func tag(s face.Shown, shared bool) string {
	if shared || s.Rule.Game().Sized && s.Size == 0 {
		return ""
	}
	return ui.Clip(games.RuleTag(s.Voice, s.Rule), 60)
}

// inColour draws a position, unless a board is too large for emoji.
func inColour(v words.Voice, p game.Position, look face.Look) (string, bool) {
	_, shared := games.SharedRule(p)
	var lines []string
	for i := range p.Len() {
		g, s := show(v, p, i, look)
		s.Tag = tag(s, shared)
		drawn := g.InColour(s)
		if drawn == nil {
			return "", false
		}
		if lines = append(lines, drawn...); s.Tag != "" {
			lines = append(lines, ui.Small(s.Letter+": "+s.Tag))
		}
	}
	return strings.Join(lines, "\n"), true
}

// inText draws a position in a block of text. A board that lacks room is written out instead.
func inText(v words.Voice, p game.Position, look face.Look) string {
	_, shared := games.SharedRule(p)
	var lines []string
	for i := range p.Len() {
		g, s := show(v, p, i, look)
		s.Tag = tag(s, shared)
		drawn := g.InText(s)
		if !g.Of.Sized { // a size always fits, with its tag beside it
			if look.Room > 0 && ui.Length(strings.Join(drawn, "\n")) > look.Room {
				drawn = face.Wrap(s.Letter+" "+g.Left(s.Board), "  ")
			}
			if s.Tag != "" {
				drawn = append(drawn, s.Letter+": "+s.Tag)
			}
		}
		lines = append(lines, drawn...)
	}
	return ui.Block(lines)
}

// HowToMove is [games.HowToMove], but a crowded look only names the rules.
func HowToMove(v words.Voice, p game.Position, look face.Look) string {
	if _, shared := games.SharedRule(p); look.Crowds(p) && !shared {
		return v.Say("board.rule_each", nil)
	}
	return games.HowToMove(v, p)
}

// headroom is kept free in a message for the two mentions that may be put before it, or in place of its names.
const headroom = 200

// Fit draws a message in a look or, if that makes it too long, as plain text with ever less room for each board.
func Fit(look face.Look, draw func(face.Look) ui.Message) ui.Message {
	message := draw(look)
	for _, room := range []int{0, 1000, 500, 250, face.CrowdedRoom, 1} {
		if ui.Length(message.Text) <= ui.MaxText-headroom {
			break
		}
		look.Plain, look.Room = true, room
		message = draw(look)
	}
	return message
}
