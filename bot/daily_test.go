package bot

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// wantCards waits until no card is due or stale, checks how many public messages the channel holds, and returns them.
func (c channel) wantCards(n int) []message {
	c.t.Helper()
	c.awaitCards()
	all := c.as(person{ID: "70"}).Messages()
	if len(all) != n {
		c.t.Fatalf("channel %s holds %d cards, want %d", c.place.ID, len(all), n)
	}
	return all
}

func (w *world) awaitCards() {
	w.t.Helper()
	ctx, whole := w.t.Context(), storage.Shard{Count: 1}
	w.eventually("no card is due or stale", func() bool {
		return len(must(w.store.DueCards(ctx, whole, time.Now().UnixMilli(), 1))(w.t))+len(must(w.store.StaleCards(ctx, whole, 0))(w.t)) == 0
	})
}

// passDays makes the daily cards and the puzzle's answers older.
func (w *world) passDays(n int) {
	w.t.Helper()
	w.exec(fmt.Sprintf(`BEGIN IMMEDIATE; UPDATE dailies SET day = day - %[1]d; UPDATE answers SET day = day - %[1]d;
		UPDATE entries SET day = day - %[1]d; UPDATE cards SET deadline = deadline - %[1]d * 86400000; COMMIT`, n))
}

func TestAServerGetsItsDailyCard(t *testing.T) {
	t.Parallel()
	awaitSteadyPuzzle()
	c := newChannel(t)
	other := c.in(discordtest.Channel{ID: "92", GuildID: c.place.GuildID, GuildLocale: "en-GB"})
	c.manage(moderator, "daily", nil).wantPrivate("is off")
	c.manage(moderator, "daily", args{"hour": "0", "off": "true"}).wantPrivate("not both")
	c.manage(moderator, "daily", args{"hour": "0"}).wantPrivate("<#91> every day at 0:00 UTC", "on its way")
	first := wantText(t, c.wantCards(1)[0], "Puzzle of "+time.Now().UTC().Format(time.DateOnly), "Yesterday:")
	today := must(c.bot.referee.Puzzle(t.Context(), match.Player{ID: "1"}, ""))(t)
	if strings.Contains(first.Content, "`"+today.Analysis.Position.String()+"`") {
		t.Errorf("the card shows today's position:\n%s", first.Content)
	}
	c.answerPuzzle(ada, c.press(ada, first, "Play").wantPrivate(), true)
	c.solvePuzzle(person{ID: "79", Name: "@everyone *"}, true)
	c.solvePuzzle(ben, false)

	c.manage(moderator, "daily", args{"off": "true"}).wantPrivate("is off")
	other.manage(moderator, "daily", args{"off": "false"}).wantPrivate("<#92> every day at 0:00 UTC", "has had today's")
	other.wantCards(0)
	c.passDays(1)
	second := wantText(t, other.wantCards(1)[0], "Solved it here yesterday: 2", `\@everyone \*`, "Ada")
	if strings.Contains(second.Content, "Ben") || len(second.Pinged) > 0 {
		t.Errorf("the card names Ben, or pings %v:\n%s", second.Pinged, second.Content)
	}
	c.press(eve, c.wantCards(1)[0], "Play").wantPrivate("Which one wins?")

	// A filter that dislikes a name costs only the names, and a deleted card stops nothing.
	c.discord.DeleteMessage(second.ID)
	c.manage(moderator, "language", args{"language": "pl"})
	c.awaitCards()
	c.discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if bytes.Contains(call.Body, []byte("everyone")) {
			return discordtest.Fault{Status: 400, Code: 200000}
		}
		return discordtest.Fault{}
	})
	c.exec(`UPDATE answers SET day = day + 1; UPDATE entries SET day = day + 1`)
	c.passDays(1)
	wantText(t, other.wantCards(1)[0], "Zagadka dnia", "serwerze: 2")
}

func TestTheDailyCardSaysWhyItCannotBePosted(t *testing.T) {
	t.Parallel()
	awaitSteadyPuzzle()
	w := newWorld(t)
	w.in(discordtest.Channel{ID: "93", GuildID: "83", Denied: discordtest.SendMessages}).
		manage(moderator, "daily", args{"hour": "0"}).wantPrivate("may not write in this channel")
	deleted, closed := w.lane(1), w.lane(2)
	for _, c := range []channel{deleted, closed} {
		c.manage(moderator, "daily", args{"hour": "0"})
	}
	closed.wantCards(1)
	w.discord.DeleteChannel(deleted.place.ID)
	closed.place.Denied = discordtest.SendMessages
	w.discord.SetChannel(closed.place)
	w.passDays(1)
	w.awaitCards()
	tried := w.discord.Stats().Calls[discordtest.RouteSend]
	w.passDays(1)
	w.awaitCards()
	if n := w.discord.Stats().Calls[discordtest.RouteSend] - tried; n > 0 {
		t.Errorf("%d more posts were tried after the cards had stopped", n)
	}
	closed.manage(moderator, "daily", nil).wantPrivate("has stopped", "may not write in <#102>")
	next := w.in(discordtest.Channel{ID: "94", GuildID: deleted.place.GuildID})
	next.manage(moderator, "daily", nil).wantPrivate("has stopped", "was deleted")
	next.manage(moderator, "daily", args{"hour": "23"}).wantPrivate("on its way")
	next.wantCards(1)
}

// beside starts another process on the same database, and returns it with a function that stops it.
func (w *world) beside(count int, ids ...int) (b *Bot, stop func()) {
	t := w.t
	b = must(New(Config{Token: w.discord.Token(), APIURL: w.discord.URL(), Database: w.database(), ShardCount: count, ShardIDs: ids}))(t)
	if err := b.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- b.Run(ctx) }()
	return b, sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Errorf("the second bot failed: %v", err)
		}
		b.Close()
	})
}

func TestDailyCardsOutliveDowntimeKillsAndASecondProcess(t *testing.T) {
	t.Parallel()
	awaitSteadyPuzzle()
	w := newWorld(t)
	var lost sync.Once
	w.discord.SetFault(func(call discordtest.Call) (f discordtest.Fault) {
		if call.Route == discordtest.RouteSend {
			lost.Do(func() { f.LoseReply = true })
		}
		return f
	})
	soon, late := w.lane(0), w.lane(1)
	soon.manage(moderator, "daily", args{"hour": "0"})
	late.manage(moderator, "daily", args{"hour": "0"})
	soon.wantCards(1)
	posted := late.wantCards(1)[0]

	// Both were killed between the post and its record. For one, Discord has forgotten the nonce since.
	w.stop()
	w.exec(`UPDATE cards SET message_id = '', shown_version = 0, tried_at = ?`, time.Now().UnixMilli())
	w.exec(`UPDATE cards SET tried_at = tried_at - 3600000 WHERE channel_id = ?`, late.place.ID)
	w.discord.DeleteMessage(posted.ID)
	w.restart()
	soon.wantCards(1)
	late.manage(moderator, "daily", nil).wantPrivate("may be missing")
	late.manage(moderator, "daily", args{"hour": "0"}).wantPrivate("has had today's")
	late.wantCards(0)

	// After a week, one process runs shard 0, and another shard 1.
	w.stop()
	w.passDays(7)
	w.shardCount, w.shardIDs = 2, []int{0}
	w.restart()
	_, stop := w.beside(2, 1)
	defer stop()
	soon.wantCards(2)
	late.wantCards(1)
	w.passDays(1)
	soon.wantCards(3)
	late.wantCards(2)
}
