package learn_test

import (
	"strings"
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestReviewEndsWithTheMoveThatLostAndItsPosition(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := playOut(c, c.Start(Ada, Ben, "1 2 4"), Ada, Ben, "A −1", "C −1", "B −1", "C −2", "B −1", "C −1")
	review := c.Press(Ada, board, "Review").WantPrivate("Ada chose to take 1 from B (2 → 1)", "**To win:** take 1 from C")
	if _, head, _ := strings.Cut(review.Content, "\n\n💥 **Move 3 lost the game.**"); !strings.HasSuffix(head, "`A 0`\n`B 2` 🟡🟡\n`C 3` 🔵🔵🔵") {
		t.Fatalf("the review is:\n%s", review.Content)
	}
	c.Press(Ada, review, "Retry from here").WantPublic()
	c.WantPosition("0 2 3")
}

func TestTurningThePageDoesNotMoveTheRetry(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "14")
	for range 7 {
		board = playOut(c, board, Ada, Ben, "A −1", "A −1")
	}
	review := c.Press(Ada, board, "Review").WantPrivate("Move 13 lost the game", "❌ 11.")
	review = c.Press(Ada, review, "Previous").WantUpdate("Move 13 lost the game", "❌ 1.")
	c.Press(Ada, review, "Retry from here").WantPublic()
	c.WantPosition("2")

	review = c.Press(Ada, review, "Move 2, Ben: take 1 (13 → 12)").WantUpdate("Move 2 threw a win away", "**To win:** take 13", "move 2 again")
	review = c.Press(Ada, review, "Next").WantUpdate("❌ 11.", "move 2 again")
	c.Press(Ada, review, "Retry from here").WantPublic()
	c.WantPosition("13")
}

func TestReviewOfAGameThatWasNotPlayedOut(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		game                string
		moves               []string
		resigns             Person // or else time runs out
		says, button, retry string
	}{
		"out of time, winning":     {"3 2 2", []string{"A −2"}, Person{}, "ran out of time while winning", "Retry from here", "1 2 2"},
		"resigned out of turn":     {"3 2 2", []string{"A −3"}, Ada, "resigned while winning", "Retry from here", "3 2 2"},
		"resigned before any turn": {"2 2", nil, Ben, "resigned while winning", "Retry from here", "1 2"},
		"resigned after a mistake": {"3 2 2", []string{"A −2"}, Ada, "Move 1 lost the game", "Retry from here", "3 2 2"},
		"resigned a lost start":    {"2 2", nil, Ada, "never had a chance", "Play the other side", "1 2"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := NewChannel(t)
			board := playOut(c, c.Start(Ada, Ben, test.game), Ada, Ben, test.moves...)
			if test.resigns.ID == "" {
				c.RunOutOfTime()
				c.WantRedrawn(board, "out of time")
			} else {
				c.Resign(test.resigns)
			}
			review := c.Run(Eve, "review", Args{"match": c.Latest().ID}).WantPrivate(test.says)
			c.Press(Eve, review, test.button).WantPublic()
			c.WantPosition(test.retry)
		})
	}
}
