package position

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestOddPositionsFitAndOfferOnlyLegalMoves(t *testing.T) {
	const huge = "1000000000000000000"
	all := []string{"1", huge, huge + " " + huge, "0 0 1", "100", "101", "26 26 26 26", "21", "1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", "5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5",
		huge + " take 1-4", huge + " take half", huge + " take squares", "999999999999999989 take divisors", huge + " take 1000,2000", huge + " kayles", "1000 kayles", "21 kayles", "40 kayles", "20 20 kayles", "0 3 kayles", "20 lasker", "40 grundy", "20 dawson", "12 octal 4.7", "9 octal 0.777777", "20 octal 0.0007", "3 4 kayles misere", "7 officers",
		"chomp 2x1", "chomp 1x2", "chomp 1x26", "chomp 26x1", "chomp 26x26", "chomp 5x5", "chomp 4x6", "chomp 10x10", "chomp 1x1; 3 nim", "cram 1x2", "cram 2x1", "cram 1x26", "cram 26x1", "cram 8x8", "cram 5x5", "cram ##/##; 2 nim", "cram ..#/###", "cram 4x5; cram 4x5",
		"wythoff 0 1", "wythoff 0 0; 1 nim", "wythoff 100 100", "wythoff 0 100", "wythoff 20 20", "wythoff " + huge + " " + huge, "staircase 0 1", "staircase 1 0 0", "staircase 1 " + huge[:18], "staircase 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", "staircase 0 21", "staircase 0; 2 nim",
		"turtles H", "turtles TTT; 1 nim", "turtles " + strings.Repeat("H", 20), "turtles " + strings.Repeat("HT", 30), "fibnim 2", "fibnim " + huge, "fibnim 100", "fibnim 1; 2 nim", "graph a->b", "graph żółć->日本 日本->c", "graph " + strings.Repeat("a", 16) + "->b b->c",
		"chomp 3x3; wythoff 2 4; 5 nim; 4 kayles; turtles HTH; staircase 1 2; fibnim 5; cram 2x2 misere", strings.Repeat("wythoff 9 9; ", 20) + "3 nim", strings.Repeat("chomp 9x9; ", 25) + "3 nim", strings.Repeat("cram 2x2; ", 5) + "3 nim", "30 take squares; 26 nim; 20 take 1-4"}
	for _, w := range all {
		t.Run(w[:min(len(w), 40)], func(t *testing.T) {
			start := screentest.Position(t, w)
			rng := rand.New(rand.NewPCG(1, 2))
			var played []game.Move
			for range 4 {
				p, full := face.Look{Pick: "pick"}.After(start, played, min(len(played), 2))
				if p.Over() {
					return
				}
				for _, look := range []face.Look{full, {Pick: "pick", Labelled: true}, {Pick: "pick", Plain: true}} {
					for range 3 {
						m := Question{Answer: ui.Action{Verb: "move", Match: "k7f2abcd"}}.Ask(words.In("pl"), p, look)
						screentest.WantWithinLimits(t, m.WithoutPicture())
						var picks []string
						for _, row := range m.Rows {
							for _, b := range row.Buttons {
								if b.Action.Verb == "pick" && !b.Disabled && b.Action.Arg != "" {
									picks = append(picks, b.Action.Arg)
								} else if b.Action.Verb == "move" && b.Action.Arg != NoWinningMove {
									mv, err := notation.ParseMove(p, b.Action.Arg)
									if _, illegal := p.Play(mv); err != nil || illegal != nil {
										t.Fatalf("%s: %s %v %v", p, b.Action.Arg, err, illegal)
									}
								}
							}
						}
						if picks == nil {
							break
						}
						look.Picked = picks[rng.IntN(len(picks))]
					}
				}
				ms := face.FirstMoves(p, 60)
				played = append(played, ms[rng.IntN(len(ms))])
			}
		})
	}
}
