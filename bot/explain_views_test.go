package bot

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

func wantPictures(t *testing.T, m message, want int) {
	t.Helper()
	if len(m.Files) != want {
		t.Fatalf("%d files, want %d, on:\n%s", len(m.Files), want, m.Content)
	}
	for _, file := range m.Files {
		must(png.Decode(bytes.NewReader(file.Data)))(t)
		if file.Alt == "" {
			t.Fatalf("the picture has no alt text:\n%s", m.Content)
		}
	}
}

func TestSwitchingViewsLeavesOneFileOrNone(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	m := c.run(ada, "explain", args{"position": "3 2 2"}).wantPrivate("wins")
	wantControls(t, m, "Summary", "Working", "Graph", "Values", "Share", "Play this")
	for _, step := range []struct {
		view  string
		files int
	}{{"Graph", 1}, {"Values", 1}, {"Working", 0}, {"Graph", 1}, {"Summary", 0}} {
		m = c.press(ada, m, step.view).wantUpdate("3 2 2")
		wantPictures(t, m, step.files)
	}
}

func TestTextComesWithoutThePermissionToAttach(t *testing.T) {
	t.Parallel()
	c := newWorld(t).in(discordtest.Channel{ID: "91", GuildID: "81", Denied: discordtest.AttachFiles})
	m := c.run(ada, "explain", args{"position": "2 2", "view": "graph"}).wantPrivate("kernel", "Attach Files")
	wantPictures(t, m, 0)
	wantPictures(t, c.press(ada, m, "Share").wantPublic("kernel"), 0)
}

func TestSharedExplanationIsNotChangedByItsReaders(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	mine := c.run(ada, "explain", args{"position": "2 2", "view": "graph"}).wantPrivate()
	shared := c.press(ada, mine, "Share").wantPublic("Shared by Ada")
	wantPictures(t, shared, 1)

	c.press(ben, shared, "Working").wantPrivate("2 2")
	if now, _ := c.discord.Message(shared.ID); now.Edits != 0 {
		t.Errorf("the shared message was edited to:\n%s", now.Content)
	}
	c.press(ben, shared, "Play this").wantPublic("Your move", "Ben v nimbot")
	c.wantPosition("2 2")
}

func TestButtonsOfALongPositionOutliveARestart(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	long := "9 take 1,3,4; 8 take 2,3; 7 take 1,4,5; 6 take 1-3; 5 take 2,5; 9 take 1,6; 8 take 3,4; 7 take 1,2,6; 3 nim"
	m := c.run(ada, "explain", args{"position": long}).wantPrivate()
	c.restart()
	m = c.press(ada, m, "Working").wantUpdate()
	c.press(ada, m, "Play this").wantPublic()
	c.wantPosition(long)
}

func TestOnlyAPlayablePositionOffersPlay(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	for _, position := range []string{"1001", "0 0", strings.Repeat("1 ", 13)} {
		m := c.run(ada, "explain", args{"position": position}).wantPrivate()
		wantControls(t, m, "Summary", "Working", "Graph", "Values", "Share")
	}
}

func TestAViewOfMyLivePositionCountsAsAHint(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	earlier := c.run(ada, "explain", args{"position": "3 2 2"}).wantPrivate()
	board := c.start(ada, ben, "3 2 2")
	c.press(ada, earlier, "Working").wantUpdate("hint")
	c.wantRedrawn(board, "Ada (1 hint)")
}
