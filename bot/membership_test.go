package bot_test

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

// wantBot checks that all that needs the bot user in the server works, or else is refused for that reason.
func wantBot(c Channel, member bool) {
	c.T.Helper()
	rated := c.Run(Ada, "challenge", Args{"opponent": Eve.ID, "rated": "true"})
	tournament, daily := c.Run(Ada, "tournament", nil), c.Manage(Moderator, "daily", Args{"hour": "0"})
	if member {
		rated.WantPublic()
		tournament.WantPublic("open to join")
		daily.WantPrivate("every day")
		return
	}
	rated.WantPrivate("as a member")
	tournament.WantPrivate("a member of")
	daily.WantPrivate("as a member")
}

func TestAServerThatAddedTheAppWithoutTheBot(t *testing.T) {
	t.Parallel()
	c := NewWorld(t).In(discordtest.Channel{ID: "91", GuildID: "81", NoBot: true})
	var asked atomic.Int32
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if strings.HasSuffix(call.Path, "/guilds/81") {
			asked.Add(1)
		}
		return discordtest.Fault{}
	})
	wantBot(c, false)
	startUnhurried(c, "3 4")
	c.Press(Ada, board(c), "A −1")
	c.WantOnly("Ada took 1")
	c.Run(Ada, "leaderboard", nil).WantPublic()
	if posts := calls(c.World, discordtest.RouteSend); asked.Load() != 1 || posts > 0 {
		t.Errorf("the bot asked %d times whether it is a member, and tried %d posts; want once, and none", asked.Load(), posts)
	}

	c.Place.NoBot = false
	wantBot(c, true)
	c.Eventually("the game follows", func() bool { return !c.Latest().Place.TokensOnly() })
	waitForRemovals(c.World)
	c.Place.NoBot = true
	wantBot(c, false)
	if asked.Load() != 1 {
		t.Errorf("the bot asked %d times, though the gateway had told it", asked.Load())
	}
}

func TestAnArrivalThatWentUnheardStillCounts(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Discord.LoseGuildEvents(true)
	wantBot(c, true)
	waitForRemovals(c.World)
}

func TestTheListOfANewSessionReplacesTheOld(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "play", nil).WantPublic()
	c.Discord.LoseGuildEvents(true)
	c.Place.NoBot = true
	c.Discord.SetChannel(c.Place)
	c.Discord.InvalidateSessions(false)
	waitForRemovals(c.World, c.Place.GuildID)
	wantBot(c, false)
}
