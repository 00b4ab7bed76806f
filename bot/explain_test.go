package bot

import "testing"

func TestHintsGoOneStepFurtherEachTime(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	c.run(ada, "hint", nil).wantPrivate("no game")
	board := c.start(ada, ben, "17 18 19 take 1-4")
	c.run(ben, "hint", nil).wantPrivate("not your turn")
	hint := c.press(ada, board, "Hint").wantPrivate("You can win")
	hint = c.press(ada, hint, "Next hint").wantUpdate("board C")
	wantControls(t, c.press(ada, hint, "Next hint").wantUpdate("**C3**", "2 XOR 3 XOR 4 = 5"))
	c.run(ada, "hint", nil).wantPrivate("**C3**")
	c.wantRedrawn(board, "Ada (3 hints)")

	c.press(ada, board, "C −3").wantUpdate()
	c.run(ben, "hint", nil).wantPrivate("cannot force a win")
	c.run(ben, "hint", nil).wantPrivate("best chance")
	c.run(ben, "hint", nil).wantPrivate("Try **", "has to find")
}

func TestLastHintGivesAMoveAndItsReason(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	for _, test := range []struct{ game, move, reason string }{
		{"4 take 2,3", "**A3**", "then has no move"},
		{"21 take 1-3", "**A1**", "a size of value 0"},
		{"3 2 misere", "**A1**", "until your move would leave no value over 1"},
		{"3 1 misere", "**A3**", "an odd number of 1s and nothing larger"},
		{"1 misere", "**A1**", "no way round it"},
	} {
		c.run(ada, "play", args{"game": test.game})
		c.run(ada, "hint", nil)
		c.run(ada, "hint", nil)
		c.run(ada, "hint", nil).wantPrivate(test.move, test.reason)
	}
}

func TestExplain(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	c.run(ada, "explain", nil).wantPrivate("no game")
	for position, want := range map[string]string{
		"17 18 19 take 1-4": "**C3**",
		"16 17 18 take 1-4": "to move loses",
		"1e18 take 1-4":     "to move loses",
		"1 1 take 2,5,7":    "game is over",
		"2 2 — the smallest game with a trick in it": "to move loses",
		"take 1-4": "sizes are missing",
		"3 -4":     "`-4`",
	} {
		c.run(ada, "explain", args{"position": position}).wantPrivate(want)
	}
}

func TestExplainingMyGameCountsAsAHint(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	board := c.start(ada, ben, "3 2")
	c.run(eve, "explain", args{"position": "3 2"}).wantPrivate("**A1**")
	c.run(ada, "explain", args{"position": "5 5"}).wantPrivate()
	if hints := c.latest().Game().Hints; hints != [2]int{} {
		t.Fatalf("hints = %v, want none", hints)
	}
	c.run(ada, "explain", nil).wantPrivate("**A1**", "counts as a hint")
	c.run(ben, "explain", args{"position": "2 3"}).wantPrivate("counts as a hint")
	c.wantRedrawn(board, "Ada (1 hint) v Ben (1 hint)")
}
