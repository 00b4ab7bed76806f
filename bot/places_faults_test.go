package bot

import (
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

func TestPostsThatSeemToFailStayWithinATokensFollowUps(t *testing.T) {
	t.Parallel()
	c := installed(t, friendsChat)
	c.startUnhurried("7 8")
	board := c.wantOnly()
	var tries atomic.Int64
	c.discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route != discordtest.RouteFollowUp {
			return discordtest.Fault{}
		}
		tries.Add(1)
		return discordtest.Fault{Status: 503}
	})
	c.press(ada, board, "A −1")
	c.wantRedrawn(board, "took 1")
	if n := tries.Load(); n < 2 || n > 5 {
		t.Errorf("%d follow-ups were tried", n)
	}
}

func TestTwoProcessesShareAFriendsChat(t *testing.T) {
	t.Parallel()
	c := installed(t, friendsChat)
	c.reshard(2, 0)
	second, stop := c.beside(2, 1)
	defer stop()
	c.eventually("both are online", func() bool { return c.discord.Stats().Online == 2 })
	settle := func() {
		c.eventually("the second is idle", func() bool { return len(second.server.Gate.Serving) == 0 })
	}

	challenge := c.run(ada, "challenge", args{"opponent": ben.ID, "game": "7 8", "first": "me", "clock": "10m"}).wantPublic()
	settle()
	c.press(ben, challenge, "Accept")
	for _, player := range []person{ada, ben, ada, ben} {
		settle()
		board := c.wantOnly()
		c.discord.ExpireTokens()
		c.press(player, board, "A −1")
	}
	settle()
	c.runOutOfTime()
	c.wantPings(ben, ada, ben, ada, ben, ada, ada, ben)
	c.wantOnly("time")
}
