package play_test

import (
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestKaylesByPinsAndTypedMove(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "8 kayles")
	c.Run(Ada, "hint", nil).WantPrivate("You can win")
	c.Run(Ada, "hint", nil).WantPrivate("Look here: **take 2 and split the rest (8 → 2 + 4); take 2 and split the rest (8 → 3 + 3)**")
	c.Run(Ada, "hint", nil).WantPrivate("**take 2 and split the rest (8 → 3 + 3)**", "**A2/3**", "3 XOR 3 = 0")

	board = c.Press(Ada, c.Press(Ada, board, "4").WantUpdate("from pin 4"), "−1").WantUpdate("Ada took 1 and split the rest (8 → 3 + 4)", "Knock down 1 or 2")
	WantControls(t, board, "🔴A", "🟡B", "Hint", "Rules", "Resign")
	board = c.Press(Ben, board, "🟡B").WantUpdate("Tap the first pin")
	WantControls(t, board, "1", "2", "3", "4", "↩ Back", "Hint", "Resign")
	c.Press(Ben, c.Press(Ben, board, "2").WantUpdate(), "−2").WantUpdate()
	c.WantPosition("3 1 1 kayles")
	board = c.Run(Ada, "move", Args{"move": "A1/1"}).WantPublic("(3 → 1 + 1)")
	for i, move := range []string{"A1", "B1", "C1", "D1"} {
		board = c.Touch([]Person{Ben, Ada}[i%2], board, move).WantUpdate()
	}
	c.Press(Ben, board, "Review").WantPrivate("Ada wins", "❌ 1. Ada: take 1 and split the rest (8 → 3 + 4)")
}

func TestGrundysGameTakesNothing(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "5 grundy")
	WantControls(t, board, "✂1", "✂2", "✂3", "✂4", "Hint", "Rules", "Resign")
	c.Press(Ada, board, "✂1").WantUpdate("Ada split A (5 → 1 + 4)", "unequal parts")
	c.Run(Ben, "move", Args{"move": "B/2"}).WantPrivate()
	board = c.Run(Ben, "move", Args{"move": "B/3"}).WantPublic("Ben split B (4 → 3 + 1)")
	c.Press(Ada, board, "✂1").WantUpdate("Ada wins")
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

func TestRulesGlossEachSplittingRule(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Press(Ben, c.Run(Ada, "play", Args{"game": "9 octal 0.07; 5 nim"}).WantPublic(), "Rules").WantPrivate("`octal 0.07`: take 2, and split the rest in two if you like.")
}

func TestARuleThatAlsoCutsSaysSoBeforeTheFirstTap(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Run(Ada, "play", Args{"game": "8 lasker"}).WantPublic("the pin after a cut")
	WantControls(t, c.Press(Ada, board, "3").WantUpdate(), "✂ Cut before it", "−6", "↩ Back", "Hint", "Resign")
}
