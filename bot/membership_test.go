package bot

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// wantBot checks that all that needs the bot user in the server works, or else is refused for that reason.
func (c channel) wantBot(member bool) {
	c.t.Helper()
	rated := c.run(ada, "challenge", args{"opponent": eve.ID, "rated": "true"})
	tournament, daily := c.run(ada, "tournament", nil), c.manage(moderator, "daily", args{"hour": "0"})
	if member {
		rated.wantPublic()
		tournament.wantPublic("open to join")
		daily.wantPrivate("every day")
		return
	}
	rated.wantPrivate("as a member")
	tournament.wantPrivate("a member of")
	daily.wantPrivate("as a member")
}

func TestAServerThatAddedTheAppWithoutTheBot(t *testing.T) {
	t.Parallel()
	c := newWorld(t).in(discordtest.Channel{ID: "91", GuildID: "81", NoBot: true})
	var asked atomic.Int32
	c.discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if strings.HasSuffix(call.Path, "/guilds/81") {
			asked.Add(1)
		}
		return discordtest.Fault{}
	})
	c.wantBot(false)
	c.startUnhurried("3 4")
	c.press(ada, c.board(), "A −1")
	c.wantOnly("Ada took 1")
	c.run(ada, "leaderboard", nil).wantPublic()
	if posts := c.calls(discordtest.RouteSend); asked.Load() != 1 || posts > 0 {
		t.Errorf("the bot asked %d times whether it is a member, and tried %d posts; want once, and none", asked.Load(), posts)
	}

	c.place.NoBot = false
	c.wantBot(true)
	c.eventually("the game follows", func() bool { return !c.latest().Place.TokensOnly() })
	c.waitForRemovals()
	c.place.NoBot = true
	c.wantBot(false)
	if asked.Load() != 1 {
		t.Errorf("the bot asked %d times, though the gateway had told it", asked.Load())
	}
}

func TestAnArrivalThatWentUnheardStillCounts(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	c.discord.LoseGuildEvents(true)
	c.wantBot(true)
	c.waitForRemovals()
}

func TestTheListOfANewSessionReplacesTheOld(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	c.run(ada, "play", nil).wantPublic()
	c.discord.LoseGuildEvents(true)
	c.place.NoBot = true
	c.discord.SetChannel(c.place)
	c.discord.InvalidateSessions(false)
	c.waitForRemovals(c.place.GuildID)
	c.wantBot(false)
}
