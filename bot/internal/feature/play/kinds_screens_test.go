package play_test

import (
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestWythoffsControlsFollowItsPilesAndFitAPhone(t *testing.T) {
	t.Parallel()
	WantControls(t, NewChannel(t).Start(Ada, Ben, "wythoff 2 5"),
		"A:1,0", "A:2,0", "A: second pile", "A:1,1", "A:2,2", "Hint", "Resign")
}

func TestRetryRestoresABittenChomp(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "chomp 2x3")
	board = tapMove(c, Ben, tapMove(c, Ada, board, "A:c2"), "A:c1")
	board = tapMove(c, Ben, tapMove(c, Ada, board, "A:a2"), "A:b1")
	review := c.Press(Ada, board, "Review").WantPrivate("Move 3 lost the game", "**A:b2**")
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
