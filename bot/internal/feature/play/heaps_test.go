package play_test

import (
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestTakeHalfEndsWithATokenLeft(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "6 take at most half")
	c.Run(Ada, "move", Args{"move": "A4"}).WantPrivate("You can take 1 to 3")
	c.Run(Ada, "hint", nil).WantPrivate("You can win")
	c.Run(Ada, "hint", nil).WantPrivate()
	c.Run(Ada, "hint", nil).WantPrivate("**A3**")
	c.Run(Ada, "move", Args{"move": "A3"}).WantPublic("take at most half of the tokens")
	c.Run(Ben, "move", Args{"move": "A1"}).WantPublic()
	c.Run(Ada, "move", Args{"move": "A1"}).WantPublic("Ada wins")
}

func TestTakeDivisorsNamesTheLegalTakes(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "15 take divisors")
	c.Run(Ada, "move", Args{"move": "A15"}).WantPrivate("You can take 1, 3 or 5")
	c.Run(Ada, "move", Args{"move": "A5"}).WantPublic("(15 → 10)")
	c.Run(Ben, "move", Args{"move": "A3"}).WantPrivate("You can take 1, 2 or 5")
}

func TestLaskersNimTakesOrSplits(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 octal 4.[3]")
	c.Run(Ada, "move", Args{"move": "A1/1"}).WantPrivate("does not split board A when it takes 1")
	c.Run(Ada, "move", Args{"move": "A4"}).WantPrivate("You can take 1 to 3")
	c.Press(Ada, c.Press(Ada, board, "2").WantUpdate(), "✂ Cut before it").WantUpdate("Ada split A (3 → 1 + 2)")
	c.WantPosition("1 2 lasker")
}

func TestTheLongestRepeatingCodesFitABoard(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Run(Ada, "play", Args{"game": "6 octal 4.[1234567123456713]; 5 octal 0.[7654321765432137]"}).WantPublic()
	c.Press(Ada, board, "Rules").WantPrivate("Digits in brackets repeat for ever.")
}
