package play_test

import (
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
)

func TestResignAsksUnlessItCanMeanOnlyABotGame(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "3 4")
	c.Press(Ada, c.Run(Ada, "resign", nil).WantPrivate("Resign Ada v Ben?", "`3 4`"), "Keep playing")
	wantUntouched(c)

	c.Run(Eve, "play", nil).WantPublic()
	challenge := c.Run(Eve, "challenge", nil).WantPublic()
	c.Run(Eve, "resign", nil).WantPrivate("Resign Eve v nimbot")
	c.Press(Eve, challenge, "Cancel")
	c.Run(Eve, "resign", nil).WantPublic("Eve resigned")
}

func TestTwoGamesAgainstOneOpponentShowTheirPositions(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "3 4")
	nextDoor(c).Start(Ada, Ben, "5 6")
	for _, command := range []string{"games", "resign"} {
		c.Run(Ada, command, nil).WantPrivate("Ben** · `3 4`", "Ben** · `5 6`")
	}
}

func TestPlayAsksBeforeReplacingAndKeepsItsOptions(t *testing.T) {
	t.Parallel()
	c, long := NewChannel(t), strings.Repeat("2 3 take 1-2; ", 5)+"4 5 take 1,3"
	for _, game := range []string{"take 1-4 misere", long} {
		c.Run(Ada, "play", Args{"game": "9 take 1"}).WantPublic()
		c.Run(Ada, "move", Args{"move": "1"}).WantPublic()
		c.Run(Ada, "challenge", Args{"opponent": discordtest.AppID}).WantPrivate("Replace it?")
		question := c.Run(Ada, "play", Args{"game": game, "level": "hard", "first": "bot"}).WantPrivate("Replace it?")
		c.WantPosition("7 take 1")
		c.Restart()
		c.Press(Ada, question, "Replace it").WantPublic("nimbot (hard) took")
		if got := c.Latest().Terms.Setup.String(); game != long && got != game || game == long && !strings.HasSuffix(got, "4 5 take 1,3") {
			t.Errorf("%q was started as %q", game, got)
		}
	}
}

func TestAnEndedGameHeadsOnlyAReplyThatNothingElseFits(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Beat(Ada, Eve)
	c.Start(Ben, Ada, "3 4")
	WantNoText(t, c.Run(Ada, "move", Args{"move": "A1"}).WantPrivate("not your turn"), "is over")
	c.Run(Ada, "play", nil)
	WantNoText(t, c.Run(Ada, "board", nil).WantPrivate("which game"), "is over")
	c.Run(Eve, "board", nil).WantPrivate("is over")
}

func TestAMoveCanBeTypedAsItsLabelShowsIt(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "20 kayles")
	for _, slip := range []string{"A −2 → 9+8", "nonsense"} {
		c.Run(Ada, "move", Args{"move": slip}).WantPrivate("like this:\n`A1/1`\n-# That one means: take 1 and split")
	}
	c.Run(Ada, "move", Args{"move": "A −2 → 9+9"}).WantPublic()
	c.Run(Ben, "move", Args{"move": "b-1 -> 8"}).WantPublic()
	c.WantPosition("9 8 kayles")
}

func TestARatedSetThatIsAcceptedLateWaitsForReady(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	acceptLate := func(options Args) Message {
		challenge := c.Run(Ada, "challenge", options).WantPublic()
		c.Exec(`UPDATE matches SET created_at = created_at - 16000 WHERE status = 'pending'`)
		return c.Press(Ben, challenge, "Accept").WantUpdate("Press **Ready**")
	}
	for range 3 { // none uses up one of the day's sets
		waiting := acceptLate(Args{"rated": "true", "first": "opponent"})
		WantControls(t, waiting, "Ready", "Decline", "Cancel")
		c.RunOutOfTime()
		c.WantRedrawn(waiting, "Nothing counts")
		c.Exec(`UPDATE matches SET created_at = created_at - 60000`)
	}
	waiting := acceptLate(Args{"opponent": Ben.ID, "rated": "true", "first": "opponent"})
	c.Restart()
	c.Run(Ada, "games", nil).WantPrivate("waits for your Ready")
	c.Press(Ben, waiting, "Ready").WantPrivate("Only the challenger")
	board := c.Press(Ada, waiting, "Ready").WantUpdate("game 1 of 2")
	c.Press(Ada, waiting, "Ready").WantPrivate("already been accepted")

	// Once the deal is shown, waiting is no way out.
	c.Run(Ben, "move", Args{"move": "A1"}).WantPublic()
	for _, text := range []string{"game 2 of 2", "Ben wins the set"} {
		c.RunOutOfTime()
		board = c.WantRedrawn(Message{ID: c.Latest().Board.ID}, text)
	}
	WantText(t, board, "Ada: 1500? → **1338?**")
	if faults := Must(c.Bot.Archive.Verify(t.Context()))(t).Faults; len(faults) > 0 {
		t.Error(faults)
	}
}

func TestSilenceLosesAGameWithoutAClock(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Press(Ben, c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": "5 6", "first": "me", "clock": "none"}).WantPublic(), "Accept")
	c.Run(Ada, "move", Args{"move": "A1"}).WantPublic("Cancelled if nobody moves")
	c.Run(Ben, "move", Args{"move": "B2"}).WantPublic("30 days of silence lose")
	c.RunOutOfTime()
	c.Eventually("the game is over", func() bool { return c.Latest().Over() })
	c.WantOnly("Ben wins", "Ada ran out of time")
}

func TestNobodyLosesOnTimeForWantOfABoard(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	there := nextDoor(c)
	board := c.Start(Ada, Ben, "3 4")
	there.Start(Ada, Ben, "5 6")
	c.Discord.DeleteMessage(board.ID)
	c.Discord.DeleteChannel(there.Place.ID)
	c.Exec(`UPDATE matches SET deadline = ?`, time.Now().Add(5*time.Second).UnixMilli())
	c.Eventually("a new board has a whole clock", func() bool { m := c.Latest(); return m.Board.ID != board.ID && time.Until(m.Deadline) > time.Minute })
	c.WantOnly("Your move")
	c.Eventually("the other has one too", func() bool { m := there.Latest(); return m.Notice.Seats != 0 && m.Shown == m.Version })
	c.Exec(`UPDATE matches SET deadline = ? WHERE channel_id = ?`, time.Now().Add(3*time.Second).UnixMilli(), there.Place.ID)
	c.Eventually("it is over", func() bool { return there.Latest().Over() })
	if m := there.Latest(); m.Status != match.Cancelled {
		t.Errorf("the match in a deleted channel is %s", m.Status)
	} else if why := words.In("en").Cancellation(m); !strings.Contains(why, "channel was deleted") {
		t.Errorf("its players are told %q", why)
	}
}

func TestManyTokensAreDrawnAsText(t *testing.T) {
	t.Parallel()
	WantNoText(t, NewChannel(t).Run(Ada, "play", Args{"game": "30 30 30 30 30 30"}).WantPublic("F 30"), "🔴")
}

func TestALookalikeIsToldApart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Beat(Ada, Ben)
	for i, name := range []string{"Former player", "były  gracz", "\u0410d\u0430", "\u0392en"} {
		c.Run(c.Newcomer(500+i, name), "play", nil).WantPublic("(\\@")
	}
}

func TestAFormOutlivesItsBoard(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	form := c.Press(Ada, c.StartSlow("50 60 170"), "Move…")
	c.Run(Ben, "board", nil).WantPublic()
	c.Submit(Ada, form, "A7")
	c.WantPosition("43 60 170")
	c.WantOnly("Ada took 7")
}
