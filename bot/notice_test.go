package bot

import (
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// startSlow begins a game of Ada's, with a day for each move, and returns its board.
func (c channel) startSlow(game string) message {
	c.t.Helper()
	challenge := c.run(ada, "challenge", args{"opponent": ben.ID, "game": game, "first": "me", "clock": "1d"}).wantPublic("1 day")
	c.press(ben, challenge, "Accept")
	return c.wantOnly("Your move")
}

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
			c := newWorld(t).in(place)
			board := c.startSlow("9")
			c.wantPings(ben, ada)
			c.discord.ExpireTokens()
			c.press(ada, board, "A −1")
			c.wantOnly("Ada took 1")
			c.run(ben, "move", args{"move": "A1"})
			c.wantOnly("Ben took 1")
			c.run(ada, "board", nil)
			board = c.wantOnly("Ben took 1")
			c.restart()
			c.press(ada, board, "A −7")
			c.wantOnly("Ada wins")
			c.wantPings(ben, ada, ben, ada, ben)
		})
	}
}

func TestResigningASlowGameTellsTheOpponent(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	c.press(ben, c.press(ben, c.startSlow("9"), "Resign").wantPrivate(), "Resign")
	c.wantOnly("Ben resigned")
	c.wantPings(ben, ada, ada)
}

func TestASecondTapOnASlowBoardBringsNoSecondBoard(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	board := c.startSlow("9")
	var sent [2]*discordtest.Interaction
	release := c.holdReads()
	for i := range sent {
		sent[i] = must(c.tap(board, "A −1")(c.as(ada)))(t)
	}
	release()
	c.await(sent[0])
	c.await(sent[1])
	c.wantOnly("Ada took 1")
	c.wantPings(ben, ada, ben)
}

func TestALateAcceptancePingsTheChallenger(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	challenge := c.run(ada, "challenge", args{"game": "3 4", "first": "me"}).wantPublic()
	c.exec("UPDATE matches SET created_at = created_at - 20000")
	board := c.press(ben, challenge, "Accept").wantUpdate("Your move")
	c.wantPings(ada)
	wantText(t, c.pinging()[0], "accepted your challenge", board.ID)
	c.restart()
	c.press(ada, board, "A −1").wantUpdate("Ada took 1")
	c.wantPings(ada)
}

func TestANoticeOutlastsAnOutageAndARestart(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	board := c.startSlow("3 4")
	var failures atomic.Int32
	c.discord.SetFault(func(discordtest.Call) discordtest.Fault {
		failures.Add(1)
		return discordtest.Fault{Status: http.StatusServiceUnavailable}
	})
	must(c.tap(board, "A −1")(c.as(ada)))(t)
	c.eventually("the answer and a repair have failed", func() bool { return failures.Load() > 4 })
	c.stop()
	c.failOnce(discordtest.RouteSend, discordtest.Fault{LoseReply: true})
	c.restart()
	c.wantOnly("Ada took 1")
	c.wantPings(ben, ada, ben)
}

func TestNoPingsForThoseWhoWantNone(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	c.run(ben, "settings", args{"pings": "off"})
	c.press(ada, c.startSlow("3 4"), "A −1")
	c.wantOnly("Ada took 1")
	c.runOutOfTime()
	c.wantPings(ada, ada)
	c.wantOnly("Ben ran out of time")
}

func TestATimeoutIsShownAndToldByToken(t *testing.T) {
	t.Parallel()
	for name, place := range closedPlaces() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newWorld(t).in(place)
			challenge := c.run(ada, "challenge", args{"opponent": ben.ID, "game": "3 4", "first": "me", "clock": "2m"}).wantPublic()
			board := c.press(ada, c.press(ben, challenge, "Accept").wantUpdate(), "A −1").wantUpdate()
			c.restart()
			c.runOutOfTime()
			c.wantRedrawn(board, "Ben ran out of time")
			c.wantPings(ben, ada, ben)
		})
	}
}

func TestWhatNoTokenCanTellWaitsForTheNextPress(t *testing.T) {
	t.Parallel()
	c := newWorld(t).in(discordtest.Channel{ID: "91", GuildID: "81", Private: true})
	board := c.start(ada, ben, "3 4")
	c.discord.ExpireTokens()
	c.runOutOfTime()
	c.wantLogged("cannot redraw")
	c.press(ada, board, "A −1").wantUpdate("Ada ran out of time")
	c.wantPings(ben, ada, ben)
}

func TestAnEditKeepsItsMentionReadable(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	board := c.press(ada, c.start(ada, ben, "3 4"), "A −1").wantUpdate()
	if !slices.Equal(board.Mentions, []string{ben.ID}) {
		t.Errorf("the edit lets Discord show %q, want Ben", board.Mentions)
	}
}
