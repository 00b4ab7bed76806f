package bot_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestABoardThatIsDeletedBeforeItsRepeatIsPostedAnew(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.StartSlow("9")
	deleted := c.DeleteNextPostUnseen()
	c.Press(Ada, board, "A −1")
	c.Eventually("the board is deleted", deleted)
	board = c.WantOnly("Ada took 1")

	posts := calls(c.World, discordtest.RouteSend)
	c.Press(Ben, board, "A −1")
	if c.WantOnly("Ben took 1"); calls(c.World, discordtest.RouteSend) == posts {
		t.Error("the bot no longer posts in the channel")
	}
}

func TestAnUnknownMessageIsNotAnUnknownChannel(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.StartSlow("9")
	c.FailPosts(1000, discordtest.Fault{Status: http.StatusNotFound, Code: 10008})
	c.Discord.ExpireTokens()
	c.RunOutOfTime()
	c.WantRedrawn(board, "ran out of time")
	c.Discord.SetFault(nil)

	startSlowBeside(c)
	c.Discord.ExpireTokens()
	pings := len(c.Pinging())
	c.RunOutOfTime()
	c.Eventually("the next timeout is told through the channel", func() bool { return len(c.Pinging()) > pings })
}

// startSlowBeside begins a slow game in a channel that holds other messages.
func startSlowBeside(c Channel) {
	c.Press(Ben, c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "clock": "1d"}).WantPublic(), "Accept")
	c.Eventually("its board is posted", func() bool { return c.Latest().Notice.Seats == 0 })
}

func TestTheEntryPointOfAnActivityIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Discord.AddBot("1")
	w.Discord.EnableActivities()
	launch := w.Discord.EntryPoint()
	for _, w.GuildID = range []string{"", "1", ""} {
		w.Restart()
		w.Eventually("the commands are only in "+w.GuildID, func() bool {
			return !slices.ContainsFunc([]string{"", "1"}, func(scope string) bool { return len(w.Discord.Commands(scope)) > 0 != (scope == w.GuildID) })
		})
		if diff := cmp.Diff(launch, w.Discord.EntryPoint()); diff != "" {
			t.Errorf("with the commands in %q the entry point changed:\n%s", w.GuildID, diff)
		}
	}
}
