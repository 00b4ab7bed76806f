package daily_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// passDays makes the daily cards and the puzzle's answers older.
func passDays(w *World, n int) {
	w.T.Helper()
	w.Exec(fmt.Sprintf(`BEGIN IMMEDIATE; UPDATE dailies SET day = day - %[1]d; UPDATE answers SET day = day - %[1]d;
		UPDATE entries SET day = day - %[1]d; UPDATE cards SET deadline = deadline - %[1]d * 86400000; COMMIT`, n))
}

func TestAServerGetsItsDailyCard(t *testing.T) {
	t.Parallel()
	AwaitSteadyPuzzle()
	c := NewChannel(t)
	other := c.In(discordtest.Channel{ID: "92", GuildID: c.Place.GuildID, GuildLocale: "en-GB"})
	c.Manage(Moderator, "daily", nil).WantPrivate("is off")
	c.Manage(Moderator, "daily", Args{"hour": "0", "off": "true"}).WantPrivate("not both")
	c.Manage(Moderator, "daily", Args{"hour": "0"}).WantPrivate("<#91> every day at 0:00 UTC", "on its way")
	first := WantText(t, c.WantCards(1)[0], "Puzzle of "+time.Now().UTC().Format(time.DateOnly), "Yesterday:")
	today := Must(c.Bot.Puzzles.Today(t.Context(), match.Player{ID: "1"}, ""))(t)[0]
	if strings.Contains(first.Content, "`"+today.Analysis.Position.String()+"`") {
		t.Errorf("the card shows today's position:\n%s", first.Content)
	}
	c.AnswerPuzzle(Ada, c.Press(Ada, first, "Play").WantPrivate(), true)
	c.SolvePuzzle(Person{ID: "79", Name: "@everyone *"}, true)
	c.SolvePuzzle(Ben, false)

	c.Manage(Moderator, "daily", Args{"off": "true"}).WantPrivate("is off")
	other.Manage(Moderator, "daily", Args{"off": "false"}).WantPrivate("<#92> every day at 0:00 UTC", "has had today's")
	other.WantCards(0)
	passDays(c.World, 1)
	second := WantText(t, other.WantCards(1)[0], "Solved it here yesterday: 2", `\@everyone \*`, "Ada")
	if strings.Contains(second.Content, "Ben") || len(second.Pinged) > 0 {
		t.Errorf("the card names Ben, or pings %v:\n%s", second.Pinged, second.Content)
	}
	c.Press(Eve, c.WantCards(1)[0], "Play").WantPrivate("Which one wins?")

	// A filter that dislikes a name costs only the names, and a deleted card stops nothing.
	c.Discord.DeleteMessage(second.ID)
	c.Manage(Moderator, "language", Args{"language": "pl"})
	c.AwaitCards()
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if bytes.Contains(call.Body, []byte("everyone")) {
			return discordtest.Fault{Status: 400, Code: 200000}
		}
		return discordtest.Fault{}
	})
	c.Exec(`UPDATE answers SET day = day + 1; UPDATE entries SET day = day + 1`)
	passDays(c.World, 1)
	WantText(t, other.WantCards(1)[0], "Zagadka dnia", "serwerze: 2")
}

func TestTheDailyCardSaysWhyItCannotBePosted(t *testing.T) {
	t.Parallel()
	AwaitSteadyPuzzle()
	w := NewWorld(t)
	w.In(discordtest.Channel{ID: "93", GuildID: "83", Denied: discordtest.SendMessages}).
		Manage(Moderator, "daily", Args{"hour": "0"}).WantPrivate("may not write in this channel")
	deleted, closed := w.Lane(1), w.Lane(2)
	for _, c := range []Channel{deleted, closed} {
		c.Manage(Moderator, "daily", Args{"hour": "0"})
	}
	closed.WantCards(1)
	w.Discord.DeleteChannel(deleted.Place.ID)
	closed.Place.Denied = discordtest.SendMessages
	w.Discord.SetChannel(closed.Place)
	passDays(w, 1)
	w.AwaitCards()
	tried := w.Discord.Stats().Calls[discordtest.RouteSend]
	passDays(w, 1)
	w.AwaitCards()
	if n := w.Discord.Stats().Calls[discordtest.RouteSend] - tried; n > 0 {
		t.Errorf("%d more posts were tried after the cards had stopped", n)
	}
	closed.Manage(Moderator, "daily", nil).WantPrivate("has stopped", "may not write in <#102>")
	next := w.In(discordtest.Channel{ID: "94", GuildID: deleted.Place.GuildID})
	next.Manage(Moderator, "daily", nil).WantPrivate("has stopped", "was deleted")
	next.Manage(Moderator, "daily", Args{"hour": "23"}).WantPrivate("on its way")
	next.WantCards(1)
}

func TestDailyCardsOutliveDowntimeKillsAndASecondProcess(t *testing.T) {
	t.Parallel()
	AwaitSteadyPuzzle()
	w := NewWorld(t)
	var lost sync.Once
	w.Discord.SetFault(func(call discordtest.Call) (f discordtest.Fault) {
		if call.Route == discordtest.RouteSend {
			lost.Do(func() { f.LoseReply = true })
		}
		return f
	})
	soon, late := w.Lane(0), w.Lane(1)
	soon.Manage(Moderator, "daily", Args{"hour": "0"})
	late.Manage(Moderator, "daily", Args{"hour": "0"})
	soon.WantCards(1)
	posted := late.WantCards(1)[0]

	// Both were killed between the post and its record. For one, Discord has forgotten the nonce since.
	w.Stop()
	w.Exec(`UPDATE cards SET message_id = '', shown_version = 0, tried_at = ?`, time.Now().UnixMilli())
	w.Exec(`UPDATE cards SET tried_at = tried_at - 3600000 WHERE channel_id = ?`, late.Place.ID)
	w.Discord.DeleteMessage(posted.ID)
	w.Restart()
	soon.WantCards(1)
	late.Manage(Moderator, "daily", nil).WantPrivate("may be missing")
	late.Manage(Moderator, "daily", Args{"hour": "0"}).WantPrivate("has had today's")
	late.WantCards(0)

	// After a week, one process runs shard 0, and another shard 1.
	w.Stop()
	passDays(w, 7)
	w.ShardCount, w.ShardIDs = 2, []int{0}
	w.Restart()
	_, stop := w.Beside(2, 1)
	defer stop()
	soon.WantCards(2)
	late.WantCards(1)
	passDays(w, 1)
	soon.WantCards(3)
	late.WantCards(2)
}

func TestTheDailyCardGoesOnAfterAPassingRefusal(t *testing.T) {
	t.Parallel()
	AwaitSteadyPuzzle()
	c := NewChannel(t)
	c.FailPosts(4, Cloudflare) // every try of one call
	c.Manage(Moderator, "daily", Args{"hour": "0"})
	c.WantCards(1)

	wantSkipped := func() {
		t.Helper()
		passDays(c.World, 1)
		c.WantCards(1)
		if d := Must(c.Bot.Puzzles.Daily(t.Context(), c.Place.GuildID))(t); d.Next.IsZero() || d.Failure != referee.CardSkipped {
			t.Errorf("the daily card is %+v, want only today's skipped", d)
		}
	}
	c.DeleteNextPostUnseen()
	wantSkipped() // a day has one card, also if a moderator deletes it
	c.FailPosts(1, discordtest.Fault{Status: http.StatusNotFound, Code: 10008})
	wantSkipped()
	passDays(c.World, 1)
	c.WantCards(2)
}
