// Package position shows a position in Discord, wherever one appears: on a board, in a challenge or in a puzzle.
//
// [Draw] draws it and [MoveControls] offers its moves, both in a [face.Look]: in colour, or as plain text. [MoveForm] asks
// for a move in writing, and [Suggestions] completes notation while someone types it. A [Question] has all of these.
//
// Each board's game draws it and lays out its buttons. This package puts the boards together.
package position

import (
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// otherEmoji is kept free for the rest of a message.
const otherEmoji = 20

// Draw draws a position as text, a picture or both. Rules that differ stand by their boards; a shared rule is left to [Rules].
func Draw(v words.Voice, p game.Position, look face.Look) ui.Message {
	if !look.Plain {
		if m, fits := inColour(v, p, look); fits {
			return m
		}
	}
	return ui.Message{Text: ui.Block(inText(v, p, look, 0, p.Len()))}
}

// Drawing is [Draw], unless the controls are the board.
func (c Controls) Drawing(v words.Voice, p game.Position, look face.Look) ui.Message {
	if c.IsBoard {
		return ui.Message{}
	}
	return Draw(v, p, look)
}

// show returns a board's game, and the board as that game is handed it.
func show(v words.Voice, p game.Position, index int, look face.Look) (*face.Game, face.Shown) {
	b := p.Board(index)
	g := games.Of(b.Rule)
	s := face.Shown{Board: b, Voice: g.Voice(v), Look: look, Position: p, Index: index, Letter: game.Letter(index), Before: b, Start: b}
	if picked, here := strings.CutPrefix(look.Picked, s.Letter+":"); here {
		s.Picked = picked
	}
	if p.Len() == 1 {
		s.Letter = ""
	}
	if look.Before.Has(index) {
		s.Before = look.Before.Board(index)
	}
	if look.Start.Has(index) {
		s.Start = look.Start.Board(index)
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

// mostPainted is the height of a picture that a phone still shows at its full width.
const mostPainted = 1250

// These are pixels on a phone. A question and its buttons leave mostAsked of one screen.
const phoneWidth, lineHeight, mostAsked = 300, 22, 370

// inColour draws each board in a picture or in emoji, unless they are too large for that.
func inColour(v words.Voice, p game.Position, look face.Look) (m ui.Message, fits bool) {
	_, shared := games.SharedRule(p)
	var lines, described []string
	var painted picture.Boards
	var height float64
	for i := range p.Len() {
		g, s := show(v, p, i, look)
		s.Tag = tag(s, shared)
		if board, ok := paint(g, s); ok {
			if described = append(described, inText(v, p, look, i, i+1)...); board.Paint != nil {
				painted, height = append(painted, board), height+board.Height
			}
			continue
		}
		if g.InColour == nil {
			return m, false
		}
		drawn := g.InColour(s)
		if lines = append(lines, drawn...); drawn == nil {
			return m, false
		}
		if s.Tag != "" {
			lines = append(lines, ui.Small(s.Letter+": "+s.Tag))
		}
	}
	m.Text = strings.Join(lines, "\n")
	onPhone := height*phoneWidth/picture.BoardWidth + float64(lineHeight*strings.Count(m.Text, "\n"))
	if fits = height <= mostPainted && (!look.Asked || p.Len() == 1 || onPhone <= mostAsked) && ui.Emoji(m.Text) <= ui.MaxEmoji-otherEmoji; fits && painted != nil {
		m.Picture = &ui.Picture{PNG: painted.PNG(), Alt: ui.Clip(strings.Join(described, "\n"), ui.MaxAlt), AsText: ui.Block(described)}
	}
	return m, fits
}

func paint(g *face.Game, s face.Shown) (board picture.Board, ok bool) {
	if g.Picture != nil {
		board, ok = g.Picture(s)
	}
	if s.Tag != "" || !g.Of.Sized { // a row of a Sized game may hold several boards, and letters them itself
		board.Caption = strings.TrimSuffix(s.Letter+": "+s.Tag, ": ")
	}
	return board, ok
}

// inText draws some boards for a block of text. A board that lacks room is written out instead.
func inText(v words.Voice, p game.Position, look face.Look, from, to int) (lines []string) {
	_, shared := games.SharedRule(p)
	for i := from; i < to; i++ {
		g, s := show(v, p, i, look)
		s.Tag = tag(s, shared)
		drawn := g.InText(s)
		if !g.Of.Sized { // a size always fits, with its tag beside it
			if look.Room > 0 && ui.Length(strings.Join(drawn, "\n")) > look.Room {
				drawn = face.Wrap(s.Lettered(g.Left(s.Board)), "  ")
			}
			if s.Tag != "" {
				drawn = append(drawn, s.Letter+": "+s.Tag)
			}
		}
		lines = append(lines, drawn...)
	}
	return lines
}

// Rules says how one moves in a position, and who wins. A crowded look only names the rules.
func Rules(v words.Voice, p game.Position, look face.Look) string {
	if _, shared := games.SharedRule(p); look.Crowds(p) && !shared {
		return v.Say("board.rule_each", nil) + " " + games.Goal(v, p.Misere())
	}
	how := games.HowToMove(v, p)
	if rule, _ := games.SharedRule(p); game.Splits(rule) && !strings.HasSuffix(how, games.Brief(v, p)) { // that speaks of tokens, and the board shows pins
		how = games.Brief(v, p)
	}
	return how + " " + games.Goal(v, p.Misere())
}

// headroom is kept free in a message for the two mentions that may be put before it, or in place of its names.
const headroom = 200

// Fit draws a message in a look or, if that makes it too long, as plain text with ever less room for each board.
func Fit(look face.Look, draw func(face.Look) ui.Message) ui.Message {
	message := draw(look)
	for _, room := range []int{0, 1000, 500, 250, face.CrowdedRoom, 1} {
		if ui.Length(message.WithoutPicture().Text) <= ui.MaxText-headroom {
			break
		}
		look.Plain, look.Room = true, room
		message = draw(look)
	}
	return message
}
