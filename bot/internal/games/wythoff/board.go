package wythoff

import (
	"image/color"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/wythoff"
)

// The first pile is the queen's height, and the second how far she is from the left edge.
type direction struct {
	name, arrow string
	down, left  int64
}

var directions = []direction{{"left", "⬅️", 0, 1}, {"diagonal", "↙️", 1, 1}, {"down", "⬇️", 1, 0}}

// reach returns how far the queen can go.
func (d direction) reach(at rules.Piles) int64 {
	return min(at.First+(1-d.down)*at.Second, at.Second+(1-d.left)*at.First)
}

// paint draws the queen, where she has just been, and the squares that she can go to. Once a direction is picked, those are numbered.
func paint(s face.Shown) (picture.Board, bool) {
	at, start := s.Rule.(rules.Piles), s.Start.Rule.(rules.Piles)
	var left []game.Rule
	for b, moves := s.Before, s.Look.Last; len(moves) > 0; moves = moves[1:] {
		if moves[0].Board == s.Index {
			left, b = append(left, b.Rule), face.Played(b, moves[0])
		}
	}
	size := min(80, picture.BoardWidth/float64(start.Second+1), 480/float64(start.First+1))
	height, edge := size*float64(start.First+1), (picture.BoardWidth-size*float64(start.Second+1))/2
	centre := func(up, right int64) (x, y float64) {
		return edge + size*(float64(right)+0.5), height - size*(float64(up)+0.5)
	}
	return picture.Board{Height: height, Paint: func(c picture.Canvas) {
		woods := [2]color.RGBA{{0xb5, 0x88, 0x63, 0xff}, {0xf0, 0xd9, 0xb5, 0xff}}
		for up := range start.First + 1 {
			for right := range start.Second + 1 {
				x, y := centre(up, right)
				wood := woods[(up+right)%2]
				if up+right == 0 {
					wood = picture.Gold
				} else if slices.Contains(left, game.Rule(rules.Piles{First: up, Second: right})) {
					wood = picture.Red
				}
				c.Box(x-size/2, y-size/2, size, size, wood)
			}
		}
		for _, d := range directions {
			for n := range d.reach(at) {
				if x, y := centre(at.First-d.down*(n+1), at.Second-d.left*(n+1)); d.name == s.Picked {
					c.Disc(x, y, 0.46*size, picture.Cloth)
					c.Text(words.Number(n+1), x, y, 0.62*size, 0.8*size, picture.Ivory)
				} else if s.Picked == "" {
					c.Disc(x, y, 0.14*size, picture.Cloth)
				}
			}
		}
		x, y := centre(at.First, at.Second)
		c.Piece(x, y, size, picture.Dark, 0, -.42, .1, .02, .22, -.33, .23, .04, .43, -.22, .27, .24, .33, .3, .33, .42)
	}}, size >= 36
}

func inText(s face.Shown) []string {
	at := s.Rule.(rules.Piles)
	return face.Wrap(s.Lettered(s.Say("game.at", words.With{"Left": words.Number(at.Second), "Down": words.Number(at.First)})), "  ")
}

func keypad(s face.Shown) face.Keypad {
	at := s.Rule.(rules.Piles)
	if slices.Max(at.Both()) > face.MostTaps {
		return face.Keypad{}
	}
	var taps []face.Tap
	for _, d := range directions {
		tap := face.Tap{Label: s.Either(d.arrow, "game.part_"+d.name, nil)}
		switch {
		case d.reach(at) == 0:
		case d.name == s.Picked:
			return s.HowMany(s.Say("game.tap_second", words.With{"Direction": s.Say("game.part_"+d.name, nil)}), d.reach(at), func(n int64) game.Move {
				return rules.Move{FromFirst: n * d.down, FromSecond: n * d.left}.On(0)
			})
		default:
			tap.Pick = d.name
		}
		taps = append(taps, tap)
	}
	return face.Keypad{Prompt: s.Say("game.tap", nil), Rows: [][]face.Tap{taps}}
}
