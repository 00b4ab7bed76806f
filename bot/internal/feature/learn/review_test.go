package learn_test

import (
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestReviewMarksTheMovesThatThrewAWinAway(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	// 3 2 2 → 1 2 2 (wrong) → 1 1 2 (wrong) → 1 1 0 (right) → 0 1 0 → 0 0 0 (forced)
	board := playOut(c, c.Start(Ada, Ben, "3 2 2"), Ada, Ben, "A −2", "B −1", "C −2", "A −1", "B −1")

	review := c.Press(Ben, board, "Review").WantPrivate(
		"Ada: **50%** accuracy, with 1 of 2", "Ben: **0%** accuracy, with 0 of 1",
		"❌ 1. Ada: take 2 from A (3 → 1)", "💥 2. Ben: take 1 from B (2 → 1)", "**To win:** take 1 from A",
		"✅ 3. Ada", "➖ 4. Ben", "➖ 5. Ada", "move 2 again")
	c.Press(Ben, review, "Retry from here").WantPublic("Ben v nimbot (perfect)")
	c.WantPosition("1 2 2")

	review = c.Press(Ben, review, "Move 1, Ada: take 2 from A (3 → 1)").WantUpdate("**To win:** take 3 from A", "move 1 again")
	c.Press(Ben, review, "Retry from here").WantPublic()
	c.WantPosition("3 2 2")
}

func TestReviewSaysWhoNeverHadAChance(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	playOut(c, c.Start(Ada, Ben, "2 2"), Ada, Ben, "A −2", "B −2")
	review := c.Run(Ada, "review", nil).WantPrivate("Ada never had a chance", "Ben: **100%**")
	WantControls(t, review, "Play the other side")
	c.Press(Ada, review, "Play the other side").WantPublic()
	c.WantPosition("0 2")
}

func TestResigningAWonPositionWasAChance(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "3 2 2")
	c.Resign(Ada)
	review := c.Run(Ada, "review", nil).WantPrivate("Ada resigned while winning", "No move was made")
	c.Press(Ada, review, "Retry from here").WantPublic()
	c.WantPosition("3 2 2")
}

func TestLongReviewIsPaged(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "12 take 1")
	for range 6 {
		board = playOut(c, board, Ada, Ben, "A −1", "A −1")
	}
	review := c.Press(Eve, board, "Review").WantPrivate("8. Ben")
	WantControls(t, review, "Next", "Play the other side")
	review = c.Press(Eve, review, "Next").WantUpdate("9. Ada", "12. Ben")
	WantControls(t, review, "Previous", "Play the other side")
	c.Press(Eve, review, "Previous").WantUpdate("1. Ada")
}

func TestReviewRefusals(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "review", nil).WantPrivate("not finished a game")
	c.Run(Ada, "review", Args{"match": "'; --"}).WantPrivate("do not know that match")
	c.Start(Ada, Ben, "2 2")
	id := c.Latest().ID
	c.Run(Ada, "review", Args{"match": id}).WantPrivate("no result yet")
	c.Resign(Ada)
	c.Run(Eve, "review", Args{"match": " " + id}).WantPrivate("Review of match " + id)
	c.In(discordtest.Channel{ID: "92", GuildID: "82"}).Run(Ada, "review", Args{"match": id}).WantPrivate("do not know that match")
}

// playOut presses moves in turn, the first for the first player, and returns the board.
func playOut(c Channel, board Message, first, second Person, moves ...string) Message {
	c.T.Helper()
	for _, move := range moves {
		board = c.Press(first, board, move).WantUpdate()
		first, second = second, first
	}
	return board
}
