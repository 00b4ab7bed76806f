package play_test

import (
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestWythoffsControlsAreADirectionAndADistance(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "wythoff 2 5")
	WantControls(t, board, "⬅️", "↙️", "⬇️", "Hint", "Rules", "Resign")
	board = c.Press(Ada, board, "↙️").WantUpdate("How far diagonally?")
	WantControls(t, board, "1", "2", "↩ Back", "Hint", "Resign")
	c.Press(Ada, board, "2").WantUpdate("Ada moved the queen 2 diagonally.")
	c.WantPosition("wythoff 0 3")
}

func TestRetryRestoresABittenChomp(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "chomp 2x3")
	board = tapMove(c, Ben, tapMove(c, Ada, board, "A:c2"), "A:c1")
	board = tapMove(c, Ben, tapMove(c, Ada, board, "A:a2"), "A:b1")
	review := c.Press(Ada, board, "Review").WantPrivate("Move 3 lost the game", "**To win:** bite at b2", "`2` 🍫🍫")
	c.Press(Ada, review, "Retry from here").WantPublic()
	c.WantPosition("chomp 2x2")
}

func TestTheMoveFormReadsAMoveForItsBoard(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "wythoff 90 100; chomp 3x3")
	c.Submit(Ada, c.Press(Ada, board, "Move…"), "b: C2")
	c.WantPosition("wythoff 90 100; chomp 3 2 2")
}

func TestANodeNamedEveryoneIsPlayedLikeAnyOther(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "graph a>everyone everyone>here")
	c.Run(Ada, "move", Args{"move": "A:everyone"}).WantPublic("`everyone`")
	c.WantPosition("graph a>everyone everyone>here at everyone")
}
