package learn_test

import (
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestHintsGoOneStepFurtherEachTime(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "hint", nil).WantPrivate("no game")
	board := c.Start(Ada, Ben, "17 18 19 take 1-4")
	c.Run(Ben, "hint", nil).WantPrivate("not your turn")
	hint := c.Press(Ada, board, "Hint").WantPrivate("You can win")
	hint = c.Press(Ada, hint, "Next hint").WantUpdate("board C")
	WantControls(t, c.Press(Ada, hint, "Next hint").WantUpdate("**C3**", "2 XOR 3 XOR 4 = 5"))
	c.Run(Ada, "hint", nil).WantPrivate("**C3**")
	c.WantRedrawn(board, "Ada (3 hints)")

	c.Press(Ada, board, "C −3").WantUpdate()
	c.Run(Ben, "hint", nil).WantPrivate("cannot force a win")
	c.Run(Ben, "hint", nil).WantPrivate("best chance")
	c.Run(Ben, "hint", nil).WantPrivate("Try this: **take", "has to find")
}

func TestLastHintGivesAMoveAndItsReason(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for _, test := range []struct{ game, move, reason string }{
		{"4 take 2,3", "**A3**", "then has no move"},
		{"21 take 1-3", "**A1**", "a size of value 0"},
		{"3 2 misere", "**A1**", "until your move would leave no value over 1"},
		{"3 1 misere", "**A3**", "an odd number of 1s and nothing larger"},
		{"1 misere", "**A1**", "no way round it"},
	} {
		c.Run(Ada, "play", Args{"game": test.game})
		c.Run(Ada, "hint", nil)
		c.Run(Ada, "hint", nil)
		c.Run(Ada, "hint", nil).WantPrivate(test.move, test.reason)
	}
}

func TestExplain(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "explain", nil).WantPrivate("no game")
	for position, want := range map[string]string{
		"17 18 19 take 1-4": "**C3**",
		"16 17 18 take 1-4": "to move loses",
		"1e18 take 1-4":     "to move loses",
		"1 1 take 2,5,7":    "game is over",
		"2 2 — the smallest game with a trick in it": "to move loses",
		"take 1-4": "sizes are missing",
		"3 -4":     "`-4`",
	} {
		c.Run(Ada, "explain", Args{"position": position}).WantPrivate(want)
	}
}

func TestExplainingMyGameCountsAsAHint(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 2")
	c.Run(Eve, "explain", Args{"position": "3 2"}).WantPrivate("**A1**")
	c.Run(Ada, "explain", Args{"position": "5 5"}).WantPrivate()
	if hints := c.Latest().Game().Hints; hints != [2]int{} {
		t.Fatalf("hints = %v, want none", hints)
	}
	c.Run(Ada, "explain", nil).WantPrivate("**A1**", "counts as a hint")
	c.Run(Ben, "explain", Args{"position": "2 3"}).WantPrivate("counts as a hint")
	c.WantRedrawn(board, "Ada (1 hint) v Ben (1 hint)")
}
