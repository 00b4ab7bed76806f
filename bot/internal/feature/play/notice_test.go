package play_test

import (
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

// closedPlaces are those in which only an interaction's token works.
func closedPlaces() map[string]discordtest.Channel {
	return map[string]discordtest.Channel{
		"without the bot user": {ID: "91", GuildID: "81", NoBot: true},
		"private thread":       {ID: "91", GuildID: "81", Private: true},
	}
}

func TestInASlowGameTheNoticeIsTheBoard(t *testing.T) {
	t.Parallel()
	places := closedPlaces()
	places["channel"] = discordtest.Channel{ID: "91", GuildID: "81"}
	for name, place := range places {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := NewWorld(t).In(place)
			board := c.StartSlow("9")
			c.WantPings(Ben, Ada)
			c.Discord.ExpireTokens()
			c.Press(Ada, board, "A −1")
			c.WantOnly("Ada took 1")
			c.Run(Ben, "move", Args{"move": "A1"})
			c.WantOnly("Ben took 1")
			c.Run(Ada, "board", nil)
			board = c.WantOnly("Ben took 1")
			c.Restart()
			c.Press(Ada, board, "A −7")
			c.WantOnly("Ada wins")
			c.WantPings(Ben, Ada, Ben, Ada, Ben)
		})
	}
}

func TestResigningASlowGameTellsTheOpponent(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Press(Ben, c.Press(Ben, c.StartSlow("9"), "Resign").WantPrivate(), "Resign")
	c.WantOnly("Ben resigned")
	c.WantPings(Ben, Ada, Ada)
}

func TestASecondTapOnASlowBoardBringsNoSecondBoard(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.StartSlow("9")
	var sent [2]*discordtest.Interaction
	release := c.HoldReads()
	for i := range sent {
		sent[i] = Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
	}
	release()
	c.Await(sent[0])
	c.Await(sent[1])
	c.WantOnly("Ada took 1")
	c.WantPings(Ben, Ada, Ben)
}

func TestALateAcceptancePingsTheChallenger(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	challenge := c.Run(Ada, "challenge", Args{"game": "3 4", "first": "me"}).WantPublic()
	c.Exec("UPDATE matches SET created_at = created_at - 20000")
	board := c.Press(Ben, challenge, "Accept").WantUpdate("Your move")
	c.WantPings(Ada)
	WantText(t, c.Pinging()[0], "accepted your challenge", board.ID)
	c.Restart()
	c.Press(Ada, board, "A −1").WantUpdate("Ada took 1")
	c.WantPings(Ada)
}

func TestANoticeOutlastsAnOutageAndARestart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.StartSlow("3 4")
	var failures atomic.Int32
	c.Discord.SetFault(func(discordtest.Call) discordtest.Fault {
		failures.Add(1)
		return discordtest.Fault{Status: http.StatusServiceUnavailable}
	})
	Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
	c.Eventually("the answer and a repair have failed", func() bool { return failures.Load() > 4 })
	c.Stop()
	c.FailOnce(discordtest.RouteSend, discordtest.Fault{LoseReply: true})
	c.Restart()
	c.WantOnly("Ada took 1")
	c.WantPings(Ben, Ada, Ben)
}

func TestNoPingsForThoseWhoWantNone(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ben, "settings", Args{"pings": "off"})
	c.Press(Ada, c.StartSlow("3 4"), "A −1")
	c.WantOnly("Ada took 1")
	c.RunOutOfTime()
	c.WantPings(Ada, Ada)
	c.WantOnly("Ben ran out of time")
}

func TestATimeoutIsShownAndToldByToken(t *testing.T) {
	t.Parallel()
	for name, place := range closedPlaces() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := NewWorld(t).In(place)
			challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": "3 4", "first": "me", "clock": "2m"}).WantPublic()
			board := c.Press(Ada, c.Press(Ben, challenge, "Accept").WantUpdate(), "A −1").WantUpdate()
			c.Restart()
			c.RunOutOfTime()
			c.WantRedrawn(board, "Ben ran out of time")
			c.WantPings(Ben, Ada, Ben)
		})
	}
}

func TestWhatNoTokenCanTellWaitsForTheNextPress(t *testing.T) {
	t.Parallel()
	c := NewWorld(t).In(discordtest.Channel{ID: "91", GuildID: "81", Private: true})
	board := c.Start(Ada, Ben, "3 4")
	c.Discord.ExpireTokens()
	c.RunOutOfTime()
	c.WantLogged("cannot redraw")
	c.Press(Ada, board, "A −1").WantUpdate("Ada ran out of time")
	c.WantPings(Ben, Ada, Ben)
}

func TestAnEditKeepsItsMentionReadable(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Press(Ada, c.Start(Ada, Ben, "3 4"), "A −1").WantUpdate()
	if !slices.Equal(board.Mentions, []string{Ben.ID}) {
		t.Errorf("the edit lets Discord show %q, want Ben", board.Mentions)
	}
}
