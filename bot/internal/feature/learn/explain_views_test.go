package learn_test

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestSwitchingViewsLeavesOneFileOrNone(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	m := c.Run(Ada, "explain", Args{"position": "3 2 2"}).WantPrivate("wins")
	WantControls(t, m, "Summary", "Working", "Graph", "Values", "Share", "Play this")
	for _, step := range []struct {
		view  string
		files int
	}{{"Graph", 1}, {"Values", 1}, {"Working", 0}, {"Graph", 1}, {"Summary", 0}} {
		m = c.Press(Ada, m, step.view).WantUpdate("3 2 2")
		WantPictures(t, m, step.files)
	}
}

func TestTextComesWithoutThePermissionToAttach(t *testing.T) {
	t.Parallel()
	c := NewWorld(t).In(discordtest.Channel{ID: "91", GuildID: "81", Denied: discordtest.AttachFiles})
	m := c.Run(Ada, "explain", Args{"position": "2 2", "view": "graph"}).WantPrivate("kernel", "Attach Files")
	WantPictures(t, m, 0)
	WantPictures(t, c.Press(Ada, m, "Share").WantPublic("kernel"), 0)
}

func TestSharedExplanationIsNotChangedByItsReaders(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	mine := c.Run(Ada, "explain", Args{"position": "2 2", "view": "graph"}).WantPrivate()
	shared := c.Press(Ada, mine, "Share").WantPublic("Shared by Ada")
	WantPictures(t, shared, 1)

	c.Press(Ben, shared, "Working").WantPrivate("2 2")
	if now, _ := c.Discord.Message(shared.ID); now.Edits != 0 {
		t.Errorf("the shared message was edited to:\n%s", now.Content)
	}
	c.Press(Ben, shared, "Play this").WantPublic("Your move", "Ben v nimbot")
	c.WantPosition("2 2")
}

func TestButtonsOfALongPositionOutliveARestart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	long := "9 take 1,3,4; 8 take 2,3; 7 take 1,4,5; 6 take 1-3; 5 take 2,5; 9 take 1,6; 8 take 3,4; 7 take 1,2,6; 3 nim"
	m := c.Run(Ada, "explain", Args{"position": long}).WantPrivate()
	c.Restart()
	m = c.Press(Ada, m, "Working").WantUpdate()
	c.Press(Ada, m, "Play this").WantPublic()
	c.WantPosition(long)
}

func TestOnlyAPlayablePositionOffersPlay(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for _, position := range []string{"1001", "0 0", strings.Repeat("1 ", 13)} {
		m := c.Run(Ada, "explain", Args{"position": position}).WantPrivate()
		WantControls(t, m, "Summary", "Working", "Graph", "Values", "Share")
	}
}

func TestAViewOfMyLivePositionCountsAsAHint(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	earlier := c.Run(Ada, "explain", Args{"position": "3 2 2"}).WantPrivate()
	board := c.Start(Ada, Ben, "3 2 2")
	c.Press(Ada, earlier, "Working").WantUpdate("hint")
	c.WantRedrawn(board, "Ada (1 hint)")
}
