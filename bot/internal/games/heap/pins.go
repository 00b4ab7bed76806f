package heap

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/heap"
)

// A heap that can split is a row of pins. What a move splits off stays in that row, after a gap.

// A group is a board of pins that stand together, and how many to its right the last moves knocked down.
type group struct {
	board  int
	fallen int64
}

// groups returns the boards that the shown one has become, from left to right. It has none if it was split off itself.
func groups(s face.Shown) []group {
	row, p := []group{{board: s.Index}}, s.Look.Start
	if p.Len() > 0 && !p.Has(s.Index) {
		return nil
	}
	for i, m := range s.Look.Played {
		next, _ := p.Play(m) // it has been played once already
		if at := slices.IndexFunc(row, func(g group) bool { return g.board == m.Board }); at >= 0 {
			if next.Len() > p.Len() {
				row = slices.Insert(row, at+1, group{p.Len(), row[at].fallen})
				row[at].fallen = 0
			}
			if i >= len(s.Look.Played)-len(s.Look.Last) {
				row[at].fallen += rules.MoveOf(m).Take
			}
		}
		p = next
	}
	return slices.DeleteFunc(row, func(g group) bool { return s.Position.Board(g.board).Size+g.fallen == 0 })
}

// bands are the colours of [face.Token].
var bands = []color.RGBA{{0xe5, 0x39, 0x45, 0xff}, {0xf5, 0xb8, 0x2e, 0xff}, {0x4a, 0x9e, 0xe8, 0xff}, {0x6c, 0xb8, 0x4f, 0xff}, {0xa6, 0x83, 0xdb, 0xff}, {0xf4, 0x8a, 0x0c, 0xff}, {0xb8, 0x6a, 0x4d, 0xff}}

// paintPins numbers the pins of each group that can be played, and gives them its colour and its letter.
func paintPins(s face.Shown) (picture.Board, bool) {
	if !game.Splits(s.Rule) || slices.ContainsFunc(append(s.Look.Start.Boards(), s.Board), func(b game.Board) bool { return game.Splits(b.Rule) && b.Size > face.MostTaps }) {
		return picture.Board{}, false
	}
	row, places := groups(s), 0.0
	for _, g := range row {
		places += float64(s.Position.Board(g.board).Size+g.fallen) + 1
	}
	if len(row) == 0 {
		return picture.Board{}, true
	}
	width := min(70, (picture.BoardWidth-20)/places)
	return picture.Board{Height: 144, Paint: func(c picture.Canvas) {
		x := 10 + width/2
		for _, g := range row {
			board, letter, band := s.Position.Board(g.board), game.Letter(g.board), bands[g.board%len(bands)]
			if s.Letter != "" && board.Size > 0 {
				c.Text(letter, x+width/8, 62, 44, width*0.7, band)
			}
			for pin := range board.Size + g.fallen {
				x += width
				body := picture.Ivory
				if s.Look.Picked != "" && s.Look.Picked[:1] != letter {
					body = picture.Faint
				}
				switch number := words.Number(pin + 1); {
				case pin >= board.Size:
					c.Text("×", x, 74, 70, width, picture.Red)
					continue
				case s.Look.Picked == letter+":"+number:
					body = picture.Gold
					fallthrough
				case board.HasMove():
					c.Text(number, x, 124, 32, width-4, body)
				}
				size := min(92, 2.1*width)
				c.Disc(x, 104-0.86*size, 0.125*size, body)
				c.Piece(x, 104, size, body, .1, -.84, .075, -.7, .1, -.6, .18, -.46, .205, -.33, .19, -.18, .125, 0)
				c.Piece(x, 104, size, band, .08, -.73, .078, -.68, .115, -.57)
			}
			x += width
		}
	}}, true
}

// pinKeypad asks for the first pin to fall or, under a rule that only splits, for the place to cut. Then it asks how many, if there is a choice.
func pinKeypad(s face.Shown) face.Keypad {
	if s.Size > face.MostTaps {
		return face.Keypad{}
	}
	var taps []face.Tap
	picked, _ := strconv.ParseInt(s.Picked, 10, 64)
	prompt, onlyCuts := "game.tap_pin", rules.Of(s.Rule).Digits() == "4"
	if onlyCuts {
		prompt = "game.tap_cut"
	} else if traits(s.Rule).SplitsWhole {
		prompt = "game.tap_pin_or_cut"
	}
	for before := range s.Size {
		pin, choices := words.Number(before+1), movesFrom(s, before)
		tap := face.Tap{Label: s.Either(pin, "game.pin", words.With{"Pin": pin})}
		switch {
		case onlyCuts && before == 0:
			continue
		case onlyCuts && len(choices) == 0:
			tap.Label = "✂" + words.Number(before)
		case onlyCuts:
			tap = s.Ends("✂"+words.Number(before), *choices[0].Move)
		case len(choices) == 1:
			tap = s.Ends(pin, *choices[0].Move)
		case len(choices) > 1 && before+1 == picked:
			return face.Keypad{Prompt: s.Say("game.tap_how_many", words.With{"Pin": pin}), Rows: face.InRows(choices), Later: true}
		case len(choices) > 1:
			tap.Pick = pin
		}
		taps = append(taps, tap)
	}
	return face.Keypad{Prompt: s.Say(prompt, nil), Rows: face.InRows(taps)}
}

// movesFrom returns the moves that leave some pins standing on the left, by how many they knock down.
func movesFrom(s face.Shown, before int64) (taps []face.Tap) {
	for take := range s.Size - before + 1 {
		m, label := rules.Move{Take: take, Leave: before}, "−"+words.Number(take) // a bare number would be a pin's
		if before+take == s.Size {                                                // nothing is split off
			m.Leave = 0
		}
		if take == 0 {
			label = s.Say("game.cut", nil)
		}
		if s.Rule.Check(s.Board, m.On(0)) == "" {
			taps = append(taps, s.Ends(label, m.On(0)))
		}
	}
	return taps
}
