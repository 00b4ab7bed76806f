package bot_test

import (
	"bytes"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

// refuseWord has Discord refuse every call that holds a word.
func refuseWord(w *World, word string, status, code int) {
	w.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if bytes.Contains(call.Body, []byte(word)) {
			return discordtest.Fault{Status: status, Code: code}
		}
		return discordtest.Fault{}
	})
}

func calls(w *World, route discordtest.Route) int { return w.Discord.Stats().Calls[route] }

func TestBoardCatchesUpHoweverTheAnswerFails(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]discordtest.Fault{
		"server error":         {Status: http.StatusServiceUnavailable},
		"short rate limit":     {RetryAfter: 50 * time.Millisecond},
		"long rate limit":      {RetryAfter: time.Minute},
		"late acknowledgement": {Status: http.StatusNotFound, Code: 10062},
		"lost reply":           {LoseReply: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := NewChannel(t)
			board := c.Start(Ada, Ben, "3 4")
			c.FailOnce(discordtest.RouteCallback, fault)
			Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
			c.Press(Ben, c.WantRedrawn(board, "Ada took 1"), "A −1").WantUpdate("Ben took 1")
			c.WantPosition("1 4")
		})
	}
}

func TestMoveThatWasStoredButNeverShownAppearsAfterARestart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.Discord.SetFault(func(discordtest.Call) discordtest.Fault { return discordtest.Fault{Drop: true} })
	Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
	c.Eventually("the move is stored", func() bool { return len(c.Latest().Game().Plies) == 1 })
	c.Stop()
	c.Discord.SetFault(nil)
	c.Restart()
	c.WantRedrawn(board, "Ada took 1")
}

func TestChallengeWhoseAnswerFailsIsPostedOnceAndPings(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	var sends atomic.Int32
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		return discordtest.Fault{
			Drop:      call.Route == discordtest.RouteCallback,
			LoseReply: call.Route == discordtest.RouteSend && sends.Add(1) == 1,
		}
	})
	Must(c.As(Ada).Command("nim challenge", Args{"opponent": Ben.ID}))(t)
	c.Eventually("the challenge is posted", func() bool { return sends.Load() > 1 && c.Latest().Board.ID != "" })
	c.Discord.SetFault(nil)
	c.WantPings(Ben)
	c.Press(Ben, c.As(Ben).Messages()[0], "Accept").WantUpdate("Your move")
}

func TestGameGoesOnWhenAFilterBlocksAName(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	refuseWord(c.World, "Ada", http.StatusBadRequest, 200000)
	board := c.Press(Ada, c.Start(Ada, Ben, "3 4"), "A −1").WantUpdate("<@71> took 1")
	c.RunOutOfTime()
	c.WantRedrawn(board, "<@72> ran out of time")
	c.Run(Ada, "stats", nil).WantPrivate("message filter")
}

func TestTextComesWhenThePictureIsRefused(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	refuseWord(c.World, "picture.png", http.StatusRequestEntityTooLarge, 40005)
	m := c.Run(Ada, "explain", Args{"position": "3 2 2", "view": "graph"}).WantPrivate("3 2 2", "refused the attachment")
	WantPictures(t, c.Press(Ada, m, "Values").WantUpdate("refused the attachment"), 0)
	WantPictures(t, c.Press(Ada, m, "Share").WantPublic("3 2 2"), 0)
}

func TestGameEndsInAnArchivedThread(t *testing.T) {
	t.Parallel()
	c := NewWorld(t).In(discordtest.Channel{ID: "91", GuildID: "81", Thread: true})
	board := c.Start(Ada, Ben, "3 4")
	archived := c.Place
	archived.Archived = true
	c.Discord.SetChannel(archived)
	c.Discord.ExpireTokens()
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route == discordtest.RouteSend {
			return discordtest.Fault{Status: http.StatusForbidden, Code: 160005} // the thread is locked too
		}
		return discordtest.Fault{}
	})
	c.RunOutOfTime()
	c.WantLogged("cannot redraw")
	c.Eventually("the board is given up", func() bool { m := c.Latest(); return m.Over() && m.Shown == m.Version })
	c.Press(Ben, board, "A −1").WantUpdate("Ada ran out of time")
}

func TestDeletedChannelCostsNoCallForEachMove(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	challenge := c.Run(Ada, "challenge", Args{"game": "9", "first": "me", "clock": "1d"}).WantPublic()
	c.Press(Ben, challenge, "Accept")
	c.Discord.DeleteChannel(c.Place.ID)
	before := calls(c.World, discordtest.RouteSend)
	elsewhere := c.In(discordtest.Channel{ID: "92", GuildID: "81"})
	for _, who := range []Person{Ada, Ben, Ada, Ben} {
		question := elsewhere.Run(who, "move", Args{"move": "A1"}).WantPrivate()
		elsewhere.Press(who, question, Labels(question)[0]).WantUpdate("is played")
	}
	elsewhere.Run(Ada, "board", nil).WantPublic("`5`")
	if edits, sends := calls(c.World, discordtest.RouteEdit), calls(c.World, discordtest.RouteSend)-before; edits != 1 || sends != 1 {
		t.Errorf("%d edits and %d posts went to the deleted channel, want one of each", edits, sends)
	}
}

func TestSignInWaitsForDiscord(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	var failures atomic.Int32
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route == discordtest.RouteCommands && failures.Add(1) <= 4 { // all that the client tries by itself
			return discordtest.Fault{Status: http.StatusBadGateway}
		}
		return discordtest.Fault{}
	})
	c.Restart()
	c.WantLogged("cannot reach Discord")
	c.Run(Ada, "play", nil).WantPublic()
}

func TestUnknownKindOfControlIsRefused(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.Act(Ada, func(a discordtest.Actor) (*discordtest.Interaction, error) {
		return a.Raw(discordtest.FormInteraction, board.ID, []byte(`{"custom_id":"x","components":[{"type":18,"component":{"type":99}}]}`))
	}).WantPrivate()
	c.Press(Ada, board, "A −1").WantUpdate("Ada took 1")
}
