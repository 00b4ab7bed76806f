package turtles

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	rules "github.com/nimbot/nimbot/strategy/games/turtles"
)

// sides are a tail and a head.
var sides = [2]string{"🔘", "🙂"}

// lines draws the coins five to a line, each with its number.
func lines(s face.Shown, start string, draw func(number string, head int64) string) (lines []string) {
	heads := s.Rule.(rules.Row).Coins()
	var coins []string
	for i, head := range heads {
		coins = append(coins, draw(fmt.Sprintf("%*d", len(words.Number(len(heads))), i+1), head))
	}
	if s.Letter != "" {
		lines = []string{start}
	}
	for five := range slices.Chunk(coins, 5) {
		lines = append(lines, strings.Join(five, " "))
	}
	return lines
}

func inColour(s face.Shown) []string {
	return lines(s, face.Fixed(s.Letter), func(number string, head int64) string { return face.Fixed(number) + sides[head] })
}

func inText(s face.Shown) []string {
	return lines(s, s.Letter, func(number string, head int64) string { return number + "TH"[head:head+1] })
}

// keypad makes the buttons be the coins. A first tap picks a head, and the second any coin before it, or the same again for no other.
func keypad(s face.Shown) face.Keypad {
	coins := s.Rule.(rules.Row).Coins()
	pad := face.Keypad{Prompt: s.Say("game.tap", nil), IsBoard: true}
	picked, _ := strconv.ParseInt(s.Picked, 10, 64)
	if pad.Later = picked > 1 && picked <= int64(len(coins)) && coins[picked-1] == 1; pad.Later {
		pad.Prompt = s.Say("game.tap_second", nil)
	}
	var taps []face.Tap
	for i, head := range coins {
		coin := int64(i + 1)
		tap := face.Tap{Label: sides[head] + words.Number(coin)}
		switch {
		case pad.Later && coin < picked:
			tap = s.Ends(tap.Label, rules.Move{Head: picked, Other: coin}.On(0))
		case pad.Later && coin == picked:
			tap = s.Ends("✓", rules.Move{Head: coin}.On(0))
			tap.Style = ui.Yes
		case pad.Later, head == 0:
		case coin == 1: // no coin is before it
			tap = s.Ends(tap.Label, rules.Move{Head: coin}.On(0))
		default:
			tap.Label, tap.Pick = s.Either(tap.Label, "game.part", words.With{"Coin": words.Number(coin)}), words.Number(coin)
		}
		taps = append(taps, tap)
	}
	pad.Rows = face.InRows(taps)
	return pad
}
