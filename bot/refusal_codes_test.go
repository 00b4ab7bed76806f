package bot

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/referee"
)

// cloudflare is how the edge of Discord's network turns a call away.
var cloudflare = discordtest.Fault{Status: http.StatusForbidden, Code: 40333}

// deleteNextPostUnseen loses the reply to the bot's next post, and deletes that post before the bot repeats it.
func (c channel) deleteNextPostUnseen() (deleted func() bool) {
	var posts atomic.Int32
	c.discord.SetFault(func(call discordtest.Call) (f discordtest.Fault) {
		if call.Route != discordtest.RouteSend {
			return f
		}
		n := posts.Add(1)
		if n == 2 {
			all := c.as(person{ID: "70"}).Messages()
			c.discord.DeleteMessage(all[len(all)-1].ID)
		}
		return discordtest.Fault{LoseReply: n == 1}
	})
	return func() bool { return posts.Load() >= 2 }
}

// failPosts answers the bot's next n posts with a fault.
func (w *world) failPosts(n int32, fault discordtest.Fault) {
	var posts atomic.Int32
	w.discord.SetFault(func(call discordtest.Call) (f discordtest.Fault) {
		if call.Route == discordtest.RouteSend && posts.Add(1) <= n {
			return fault
		}
		return f
	})
}

func TestABoardThatIsDeletedBeforeItsRepeatIsPostedAnew(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	board := c.startSlow("9")
	deleted := c.deleteNextPostUnseen()
	c.press(ada, board, "A −1")
	c.eventually("the board is deleted", deleted)
	board = c.wantOnly("Ada took 1")

	posts := c.calls(discordtest.RouteSend)
	c.press(ben, board, "A −1")
	if c.wantOnly("Ben took 1"); c.calls(discordtest.RouteSend) == posts {
		t.Error("the bot no longer posts in the channel")
	}
}

func TestAnUnknownMessageIsNotAnUnknownChannel(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	board := c.startSlow("9")
	c.failPosts(1000, discordtest.Fault{Status: http.StatusNotFound, Code: 10008})
	c.discord.ExpireTokens()
	c.runOutOfTime()
	c.wantRedrawn(board, "ran out of time")
	c.discord.SetFault(nil)

	c.startSlowBeside()
	c.discord.ExpireTokens()
	pings := len(c.pinging())
	c.runOutOfTime()
	c.eventually("the next timeout is told through the channel", func() bool { return len(c.pinging()) > pings })
}

// startSlowBeside begins a slow game in a channel that holds other messages.
func (c channel) startSlowBeside() {
	c.press(ben, c.run(ada, "challenge", args{"opponent": ben.ID, "clock": "1d"}).wantPublic(), "Accept")
	c.eventually("its board is posted", func() bool { return c.latest().Notice.Seats == 0 })
}

func TestATournamentGoesOnAfterAPassingRefusal(t *testing.T) {
	t.Parallel()
	for name, refuse := range map[string]func(channel){
		"deleted board": func(c channel) { c.deleteNextPostUnseen() },
		"Cloudflare":    func(c channel) { c.failPosts(1, cloudflare) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newWorld(t).in(discordtest.Channel{ID: "91", GuildID: "81", Denied: discordtest.CreatePublicThreads})
			k := c.openClub(ada, args{"clock": "1d"}, ada, ben)
			refuse(c)
			c.press(ada, k.card(), "Start")
			if _, ok := c.discord.Message(k.round(1)[0].Board.ID); !ok || k.stored().Paused != "" {
				t.Errorf("the board is there: %v; the tournament's pause: %q", ok, k.stored().Paused)
			}
		})
	}
}

func TestTheDailyCardGoesOnAfterAPassingRefusal(t *testing.T) {
	t.Parallel()
	awaitSteadyPuzzle()
	c := newChannel(t)
	c.failPosts(4, cloudflare) // every try of one call
	c.manage(moderator, "daily", args{"hour": "0"})
	c.wantCards(1)

	wantSkipped := func() {
		t.Helper()
		c.passDays(1)
		c.wantCards(1)
		if d := must(c.bot.referee.Daily(t.Context(), c.place.GuildID))(t); d.Next.IsZero() || d.Failure != referee.CardSkipped {
			t.Errorf("the daily card is %+v, want only today's skipped", d)
		}
	}
	c.deleteNextPostUnseen()
	wantSkipped() // a day has one card, also if a moderator deletes it
	c.failPosts(1, discordtest.Fault{Status: http.StatusNotFound, Code: 10008})
	wantSkipped()
	c.passDays(1)
	c.wantCards(2)
}

func TestABlockedLookUpLeavesTheOthersForTheNextShowing(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	c.outplay(ada, ben)
	var blocked atomic.Bool
	blocked.Store(true)
	lookUps := c.watchLookUps(func(string) discordtest.Fault {
		if blocked.Load() {
			return cloudflare
		}
		return discordtest.Fault{}
	})
	c.discord.RemoveMember(c.place.GuildID, ben.ID)
	c.run(eve, "leaderboard", nil)
	c.eventually("the first is looked up", func() bool { return lookUps(ada) > 0 })
	c.restart()
	blocked.Store(false)
	table := c.run(eve, "leaderboard", nil).wantPublic("Ben")
	c.eventually("the second is found to have left", func() bool {
		table, _ = c.discord.Message(table.ID)
		return !strings.Contains(table.Content, "Ben")
	})
}

func TestTheEntryPointOfAnActivityIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.discord.AddBot("1")
	w.discord.EnableActivities()
	launch := w.discord.EntryPoint()
	for _, w.guildID = range []string{"", "1", ""} {
		w.restart()
		w.eventually("the commands are only in "+w.guildID, func() bool {
			return !slices.ContainsFunc([]string{"", "1"}, func(scope string) bool { return len(w.discord.Commands(scope)) > 0 != (scope == w.guildID) })
		})
		if diff := cmp.Diff(launch, w.discord.EntryPoint()); diff != "" {
			t.Errorf("with the commands in %q the entry point changed:\n%s", w.guildID, diff)
		}
	}
}
