package bot_test

import (
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestPostsThatSeemToFailStayWithinATokensFollowUps(t *testing.T) {
	t.Parallel()
	c := installed(t, friendsChat)
	startUnhurried(c, "7 8")
	board := c.WantOnly()
	var tries atomic.Int64
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route != discordtest.RouteFollowUp {
			return discordtest.Fault{}
		}
		tries.Add(1)
		return discordtest.Fault{Status: 503}
	})
	c.Press(Ada, board, "A −1")
	c.WantRedrawn(board, "took 1")
	if n := tries.Load(); n < 2 || n > 5 {
		t.Errorf("%d follow-ups were tried", n)
	}
}

func TestTwoProcessesShareAFriendsChat(t *testing.T) {
	t.Parallel()
	c := installed(t, friendsChat)
	reshard(c.World, 2, 0)
	second, stop := c.Beside(2, 1)
	defer stop()
	c.Eventually("both are online", func() bool { return c.Discord.Stats().Online == 2 })
	settle := func() {
		c.Eventually("the second is idle", func() bool { return len(second.Server.Gate.Serving) == 0 })
	}

	challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": "7 8", "first": "me", "clock": "10m"}).WantPublic()
	settle()
	c.Press(Ben, challenge, "Accept")
	for _, player := range []Person{Ada, Ben, Ada, Ben} {
		settle()
		board := c.WantOnly()
		c.Discord.ExpireTokens()
		c.Press(player, board, "A −1")
	}
	settle()
	c.RunOutOfTime()
	c.WantPings(Ben, Ada, Ben, Ada, Ben, Ada, Ada, Ben)
	c.WantOnly("time")
}
