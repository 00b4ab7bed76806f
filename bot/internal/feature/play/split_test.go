package play_test

import (
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestKaylesByMenuButtonAndTypedMove(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "8 kayles")
	c.Run(Ada, "hint", nil).WantPrivate("You can win")
	c.Run(Ada, "hint", nil).WantPrivate("board A")
	c.Run(Ada, "hint", nil).WantPrivate("**A2/3**: take 2 from A and split the rest (8 → 3 + 3)", "3 XOR 3 = 0")

	board = c.Press(Ada, board, "A −1 → 3+4").WantUpdate("Ada took 1 from A and split the rest (8 → 3 + 4)", "split the rest in two if you like")
	WantControls(t, board, "A −1", "A −1 → 1+1", "A −2", "B −1", "B −1 → 1+2", "B −2", "B −2 → 1+1", "Hint", "Resign")
	c.Press(Ben, board, "B −2 → 1+1").WantUpdate()
	c.WantPosition("3 1 1 kayles")
	board = c.Run(Ada, "move", Args{"move": "A1/1"}).WantPublic("(3 → 1 + 1)")
	board = c.PlayOut(board, Ben, Ada, "A −1", "B −1", "C −1", "D −1")
	c.Press(Ben, board, "Review").WantPrivate("Ada wins", "❌ 1. Ada: A1/3 → `3 4` · **A2/3** would win", "A1/3 means: take 1 from A and split")
}

func TestGrundysGameTakesNothing(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "5 grundy")
	WantControls(t, board, "A −0 → 1+4", "A −0 → 2+3", "Hint", "Resign")
	c.Press(Ada, board, "A −0 → 1+4").WantUpdate("Ada split A (5 → 1 + 4)", "two unequal boards")
	c.Run(Ben, "move", Args{"move": "B/2"}).WantPrivate()
	board = c.Run(Ben, "move", Args{"move": "B/3"}).WantPublic("Ben split B (4 → 3 + 1)")
	c.Press(Ada, board, "B −0 → 1+2").WantUpdate("Ada wins")
}

func TestMisereKaylesIsHintedAndExplainedBySearch(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "play", Args{"game": "8 kayles misere", "level": "perfect"}).WantPublic("Take the last one and you **lose**")
	c.Run(Ada, "hint", nil).WantPrivate("You can win")
	c.Run(Ada, "hint", nil).WantPrivate()
	c.Run(Ada, "hint", nil).WantPrivate("Values do not decide")
	c.Run(Ada, "explain", Args{"view": "working"}).WantPrivate("Work back from the end", "You then have an answer")
}

func TestBoardGlossesEachSplittingRule(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "play", Args{"game": "9 octal 0.07; 5 nim"}).WantPublic("`octal 0.07`: take 2, and split the rest in two if you like.")
}
