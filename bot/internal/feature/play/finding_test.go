package play_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee/match"
)

func nextDoor(c Channel) Channel { return c.In(discordtest.Channel{ID: "92", GuildID: "81"}) }

// wantUntouched checks that the channel's newest match is live, and that nothing has happened in its present game.
func wantUntouched(c Channel) {
	c.T.Helper()
	if m := c.Latest(); m.Status != match.Live || m.Log[len(m.Log)-1].Kind != match.Start {
		c.T.Fatalf("the match is %s after %+v", m.Status, m.Log)
	}
}

func TestGamesListsWhatWaitsForMeFirst(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "games", nil).WantPrivate("no game")
	c.Start(Ben, Ada, "3 4")
	nextDoor(c).Run(Ada, "play", Args{"game": "5"}).WantPublic()
	c.Run(Ada, "challenge", nil).WantPublic()
	challenge := c.Run(Eve, "challenge", Args{"opponent": Ada.ID}).WantPublic()
	c.In(discordtest.Channel{ID: "93", GuildID: "82"}).Run(Ada, "play", nil).WantPublic()

	list := c.Run(Ada, "games", nil).WantPrivate("challenges you", "`5` · **your move** · <#92>", "their move", "challenge sent", ":T>")
	WantControls(t, list, "1. Eve", "2. nimbot (medium)", "3. Ben", "4. Open challenge")
	c.Restart()
	c.Press(Ada, list, "3. Ben").WantPublic("Your move")
	c.Press(Eve, challenge, "Cancel")
	c.Press(Ada, list, "1. Eve").WantPrivate("cancelled the challenge")
}

func TestGamesSaysWhatEachDeadlineMeans(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ben, Ada, "3 4")
	c.Run(Ada, "play", nil).WantPublic()
	c.Run(Eve, "challenge", Args{"opponent": Ada.ID}).WantPublic()
	c.Run(Ada, "games", nil).WantPrivate("their move\n-# Due <t:", "**your move**\n-# Expires <t:", "**challenges you**\n-# Expires <t:")
}

func TestResignTwiceWithAChallengeWaiting(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "3 4")
	c.Run(Eve, "challenge", Args{"opponent": Ada.ID}).WantPublic()
	c.Resign(Ada)
	c.Run(Ada, "resign", nil).WantPrivate("Ada resigned", "no game going here, only a challenge")
}

func TestLongListOfGamesHasPages(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for i := range 22 {
		c.Run(Person{ID: strconv.Itoa(500 + i), Name: strings.Repeat("*", 30) + strconv.Itoa(i)}, "challenge", Args{"opponent": Ada.ID})
	}
	first := c.Run(Ada, "games", nil).WantPrivate()
	if got := len(Labels(first)) - 1 + len(Labels(c.Press(Ada, first, "Next").WantUpdate())); got != 22 {
		t.Errorf("two pages hold %d challenges, want 22", got)
	}
	c.Run(Ada, "board", nil).WantPrivate("which game")
}

func TestTypedCommandsAskWhichGame(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	withBen := c.Start(Ada, Ben, "3 4")
	c.Run(Ada, "play", Args{"game": "9 9"}).WantPublic()
	for _, command := range []string{"resign", "board", "hint", "explain"} {
		question := c.Run(Ada, command, nil).WantPrivate("hich game")
		WantControls(t, question, "1. Ben", "2. nimbot (medium)", "Never mind")
		c.Press(Ada, question, "Never mind").WantUpdate("Nothing was changed")
	}
	WantControls(t, c.Run(Ada, "move", Args{"move": "A9"}).WantPrivate(), "1. nimbot (medium)", "Never mind")
	c.Run(Ada, "move", Args{"move": "C1"}).WantPrivate("no board C")
	c.Press(Ada, c.Run(Ada, "hint", nil).WantPrivate(), "1. Ben").WantUpdate("Hint 1", "`3 4`")
	c.Press(Ada, c.Run(Ada, "explain", nil).WantPrivate(), "1. Ben").WantUpdate("counts as a hint")

	explain := c.Run(Ada, "explain", nil).WantPrivate()
	question := c.Run(Ada, "move", Args{"move": "A1"}).WantPrivate("`A1`")
	c.Press(Ada, question, "1. Ben").WantUpdate("is played")
	c.Press(Ben, c.WantRedrawn(withBen, "Ada took 1"), "B −1").WantUpdate()
	c.Press(Ada, question, "1. Ben").WantPrivate("moved on")
	c.Press(Ada, explain, "1. Ben").WantPrivate("nothing was done")
	wantUntouched(c)

	c.Press(Ada, c.Run(Ada, "move", Args{"move": "A1"}).WantPrivate(), "1. Ben").WantUpdate()
	WantControls(t, c.Run(Ada, "move", Args{"move": "A1"}).WantPrivate(), "1. nimbot (medium)", "Never mind") // it is Ben's move in the other
	WantControls(t, c.Run(Ada, "hint", nil).WantPrivate(), "1. nimbot (medium)", "Never mind")
	wantUntouched(c)
}

func TestResignTwiceWithAMatchInAnotherChannel(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	nextDoor(c).Start(Ada, Ben, "3 4")
	c.Run(Ada, "play", nil).WantPublic()
	question := c.Press(Ada, c.Run(Ada, "resign", nil).WantPrivate("Resign which game?"), "2. nimbot (medium)").WantUpdate("Resign Ada v nimbot")
	c.Press(Ada, question, "Resign").WantUpdate("You resigned")
	c.Run(Ada, "resign", nil).WantPrivate("Resign Ada v Ben?")
	wantUntouched(nextDoor(c))
}

func TestCommandMeantForAnEndedGameHarmsNoOther(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "3 4")
	c.Start(Ada, Eve, "3 4")
	c.Resign(Ben)
	c.Run(Ada, "resign", nil).WantPrivate("Resign Ada v Eve?")
	c.Run(Ada, "move", Args{"move": "A1"}).WantPrivate("Ben resigned", "which game")
	wantUntouched(c)
	for _, command := range []string{"resign", "board", "hint", "explain", "games"} {
		c.Run(Ben, command, nil).WantPrivate("is over", "Ben resigned")
	}
	c.Run(Ben, "move", Args{"move": "A1"}).WantPrivate("Ben resigned")
}

func TestResignTwiceInASet(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.StartSet(Ada, Ben)
	c.Resign(Ben, "game 2 of 2")
	c.Run(Ben, "resign", nil).WantPrivate("Resign game 2", "ends 0–2 for you", "your rating")
	wantUntouched(c)
}

func TestButtonsAskBeforeReplacingABotGame(t *testing.T) {
	t.Parallel()
	for _, label := range []string{"Rematch", "Retry from here", "Play this", "Play the bot"} {
		c := NewChannel(t)
		m := c.Press(Ada, c.Run(Ada, "play", Args{"game": "2", "level": "perfect"}).WantPublic(), "A −1").WantUpdate("wins")
		switch label {
		case "Retry from here":
			m = c.Press(Ada, m, "Review").WantPrivate()
		case "Play this":
			m = c.Run(Ada, "explain", Args{"position": "3 4 5"}).WantPrivate()
		case "Play the bot":
			m = c.Run(Ada, "help", nil).WantPrivate()
		}
		board := c.Press(Ada, c.Run(Ada, "play", Args{"game": "9 take 1"}).WantPublic(), "A −1").WantUpdate()
		early := c.Press(Ada, m, label).WantPrivate("Replace it?")
		c.Press(Ada, board, "A −1").WantUpdate()
		c.Press(Ada, early, "Replace it").WantPrivate("nothing was done")
		c.WantPosition("5 take 1")

		question := c.Press(Ada, m, label).WantPrivate()
		c.Press(Ada, question, "Replace it").WantPublic("nimbot")
		c.Press(Ada, question, "Replace it").WantPrivate("nothing was done")
	}
}

func TestBareNumberIsAMoveOnASingleBoard(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "7 take 1 or 2")
	c.Run(Ada, "move", Args{"move": "1"}).WantPublic("Ada took 1")
	c.Run(Ben, "move", Args{"move": "3"}).WantPrivate("does not allow")
	c.Run(Ben, "move", Args{"move": "take 2"}).WantPublic("Ben took 2")
	c.WantPosition("4 take 1-2")

	there := nextDoor(c)
	board := there.Start(Ada, Ben, "0 200")
	there.Submit(Ada, there.Press(Ada, board, "Move…"), "7").WantUpdate("Ada took 7 from B")
	there.Run(Eve, "play", Args{"game": "3 4"})
	there.Run(Eve, "move", Args{"move": "2"}).WantPrivate("cannot read")
}

func TestBoardStatesTheDeadline(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for clock, want := range map[string]string{
		"30s":  "Move by <t:%[1]d:T>",
		"1d":   "Move by <t:%[1]d:d> <t:%[1]d:T>",
		"none": "No time limit. Cancelled if nobody moves by <t:%[1]d:d>",
	} {
		c := c.In(discordtest.Channel{ID: "9" + strconv.Itoa(len(clock)), GuildID: "81"})
		c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "clock": clock, "first": "opponent"}).WantPublic()
		c.Press(Ben, c.Run(Ben, "board", nil).WantPublic("challenges you"), "Accept")
		c.Run(Ada, "board", nil).WantPublic(fmt.Sprintf(want, c.Latest().Deadline.Unix()))
	}
	c.RunOutOfTime()
	untimed := c.In(discordtest.Channel{ID: "94", GuildID: "81"})
	untimed.WantPings(Ben, Ada, Ben)
	untimed.WantOnly("30 days without a move")
}

func TestOldHintSpendsNothing(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "explain", nil).WantPrivate("type any position")
	board := c.Run(Ada, "play", Args{"game": "9 take 1"}).WantPublic()
	hint := c.Run(Ada, "hint", nil).WantPrivate("for move 1", "`9 take 1`")
	c.Press(Ada, hint, "Next hint").WantUpdate("Hint 2")
	c.Press(Ada, board, "A −1").WantUpdate()
	stale := c.Press(Ada, hint, "Next hint").WantUpdate("was for move 1")
	if got := c.Latest().Game().Hints[match.Host]; got != 2 {
		t.Errorf("%d hints are counted, want 2", got)
	}
	for range 2 {
		c.Press(Ada, stale, "Hint for move 3").WantUpdate("Hint 1", "for move 3")
	}
}

func TestAdminEndsAUsersMatch(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID}).WantPublic()
	c.Manage(Moderator, "end", Args{"user": Ben.ID}).WantPrivate()
	c.WantRedrawn(challenge, "An admin cancelled")

	board := c.Start(Ada, Ben, "3 4")
	nextDoor(c).Start(Eve, Ben, "3 4")
	question := c.Manage(Moderator, "end", Args{"user": Ben.ID}).WantPrivate("several matches")
	wantUntouched(c)
	c.Press(Moderator, c.Press(Moderator, question, "1. Ada").WantUpdate("thrown away"), "Cancel the match").WantUpdate("is cancelled")
	c.WantRedrawn(board, "An admin cancelled")
	c.Press(Moderator, question, "1. Ada").WantPrivate("is over")
	wantUntouched(nextDoor(c))
}
