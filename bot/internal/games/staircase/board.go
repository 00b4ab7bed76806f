package staircase

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/staircase"
)

// paint draws the stairs as they rise to the right, with each step above its button.
func paint(s face.Shown) (picture.Board, bool) {
	const height, rise, coin = 380, 34, 17
	steps, before := s.Rule.(rules.Steps).Coins(), s.Before.Rule.(rules.Steps).Coins()
	width := picture.BoardWidth / float64(max(len(steps), 5))
	return picture.Board{Height: height, Paint: func(c picture.Canvas) {
		for i, coins := range steps {
			x, top, wood := (float64(i)+0.5)*width, float64(height-rise*(i+2)), color.RGBA{0x9c, 0x6b, 0x3f, 0xff}
			if words.Number(i+1) == s.Picked {
				wood = color.RGBA{0x24, 0x80, 0xc6, 0xff}
			}
			c.Box(x-width/2, top, width-3, height-top, wood)
			c.Text(words.Number(i+1), x, height-rise, 44, width, picture.Ivory)
			stacks := (max(coins, before[i]) + 4) / 5
			for n := range max(coins, before[i]) {
				half, rim, side := min(44, 0.46*width/float64(stacks)), picture.Dark, picture.Gold
				if n >= coins { // it has just left
					rim, side = picture.Red, picture.Cloth
				}
				at := picture.Point{X: x + 2*half*(float64(n/5)-float64(stacks-1)/2), Y: top - coin*(0.9+1.3*float64(n%5))}
				c.Oval(at.X, at.Y+2, half, coin, rim)
				c.Oval(at.X, at.Y, half-4, coin-5, side)
			}
		}
	}}, len(steps) <= 6 && max(slices.Max(steps), slices.Max(before)) <= face.MostTaps
}

// inText has the lowest step first, as the buttons do.
func inText(s face.Shown) []string {
	steps := s.Rule.(rules.Steps).Coins()
	lines := []string{s.Lettered(s.Say("game.key", nil))}
	for i, coins := range steps {
		label := fmt.Sprintf("%*d: %*d", len(words.Number(len(steps))), i+1, len(words.Number(slices.Max(steps))), coins)
		lines = append(lines, face.PileInText(label, coins)...)
	}
	return lines
}

func keypad(s face.Shown) face.Keypad {
	steps := s.Rule.(rules.Steps).Coins()
	if slices.Max(steps) > face.MostTaps {
		return face.Keypad{}
	}
	if step, _ := strconv.Atoi(s.Picked); step >= 1 && step <= len(steps) && steps[step-1] > 0 {
		pad := s.HowMany(s.Say("game.tap_second", words.With{"Step": s.Picked}), steps[step-1], func(coins int64) game.Move {
			return rules.Move{Step: int64(step), Coins: coins}.On(0)
		})
		for _, row := range pad.Rows {
			for i := range row {
				row[i].Label = "🟡" + row[i].Label // a bare number would seem to name the step above it
			}
		}
		return pad
	}
	taps := make([]face.Tap, len(steps))
	for i, coins := range steps {
		step := words.Number(i + 1)
		if taps[i].Label = s.Either("↙"+step, "game.part", words.With{"Step": step}); coins > 0 {
			taps[i].Pick = step
		}
	}
	return face.Keypad{Prompt: s.Say("game.tap", nil), Rows: face.InRows(taps)}
}
