package bot

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

func (w *world) waitForRemovals(guilds ...string) {
	w.t.Helper()
	w.eventually("the removed servers are "+strings.Join(guilds, " "), func() bool {
		var got []string
		for _, r := range must(w.store.Removals(w.t.Context()))(w.t) {
			got = append(got, r.Guild)
		}
		return slices.Equal(slices.Sorted(slices.Values(got)), guilds)
	})
}

// playIn finishes a game in a server.
func (w *world) playIn(guild string) {
	c := w.in(discordtest.Channel{ID: "9" + guild, GuildID: guild})
	c.press(ada, c.start(ada, ben, "3"), "A −3")
}

// restartAfter restarts the bot as if some days had passed.
func (w *world) restartAfter(days int64) {
	w.stop()
	w.exec("UPDATE removals SET removed_at = removed_at - ?", days*86_400_000)
	w.exec("UPDATE matches SET created_at = created_at - ?", days*86_400_000)
	w.restart()
}

func (w *world) wantDataOf(guilds ...string) {
	w.t.Helper()
	if got := must(w.store.Guilds(w.t.Context()))(w.t); !slices.Equal(slices.Sorted(slices.Values(got)), guilds) {
		w.t.Errorf("there is data of %v, want %v", got, guilds)
	}
	if audit := must(referee.Verify(w.t.Context(), w.store))(w.t); len(audit.Problems) > 0 {
		w.t.Error(audit.Problems)
	}
}

func TestOnlyAServerThatIsGoneForThirtyDaysIsErased(t *testing.T) {
	t.Parallel()
	const removed, removedUnheard, outage, back, used, installed, late = "1", "2", "3", "4", "5", "6", "7"
	w := newWorldOf(t, discordtest.Options{AckWindow: longestWait, UserInstall: true})
	for _, guild := range []string{removed, removedUnheard, outage, back, used, installed, late} {
		w.playIn(guild)
	}
	w.discord.GuildOutage(outage)
	for _, guild := range []string{back, removed, used, installed} {
		w.discord.RemoveBot(guild)
	}
	w.waitForRemovals(removed, back, used, installed)
	w.discord.AddBot(back)
	w.waitForRemovals(removed, used, installed)
	w.discord.SetChannel(discordtest.Channel{ID: "96", GuildID: installed, NoBot: true})
	w.stop()
	w.discord.RemoveBot(removedUnheard)
	w.restart()
	w.waitForRemovals(removed, removedUnheard, used, installed)
	w.restartAfter(1)
	w.in(discordtest.Channel{ID: "95", GuildID: used, UserInstall: true}).run(ada, "help", nil)
	w.discord.RemoveBot(late)
	w.waitForRemovals(removed, removedUnheard, used, installed, late)

	w.restartAfter(29)
	w.waitForRemovals(used, installed, late)
	w.restart() // ends whatever was under way
	w.wantDataOf(outage, back, used, installed, late)

	w.restartAfter(1)
	w.waitForRemovals(installed)
	w.wantDataOf(outage, back, installed)
}

func TestAServerThatHadOnlyTheAppIsErasedOnceThatIsGone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.in(discordtest.Channel{ID: "91", GuildID: "1", NoBot: true}).run(ada, "play", nil).wantPublic()
	w.waitForRemovals("1")
	w.discord.RemoveBot("1")
	w.restartAfter(30)
	w.waitForRemovals()
	w.wantDataOf()
}

func TestNothingIsErasedWithoutDiscordsWord(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.playIn("1")
	w.discord.RemoveBot("1")
	w.waitForRemovals("1")
	for i, route := range []discordtest.Route{discordtest.RouteGuild, discordtest.RouteCommandList} {
		w.discord.SetFault(func(call discordtest.Call) (f discordtest.Fault) {
			if call.Route == route && strings.Contains(call.Path, "/guilds/") {
				f.Status = http.StatusNotFound // without Discord's code
			}
			return f
		})
		w.restartAfter(30)
		w.eventually("the bot gives up", func() bool { return strings.Count(w.log(), "cannot keep track") > i })
		w.wantDataOf("1")
	}
}

func TestAnErasureThatWasCutShortVerifiesAndIsFinished(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.playIn("1")
	w.playIn("2")
	w.discord.RemoveBot("1")
	w.waitForRemovals("1")
	w.exec("CREATE TRIGGER jam BEFORE DELETE ON standings BEGIN SELECT RAISE(ABORT, 'disk full'); END")
	w.restartAfter(30)
	w.eventually("the erasure fails", func() bool { return strings.Contains(w.log(), "cannot keep track") })
	if all := must(w.store.Removals(t.Context()))(t); !slices.ContainsFunc(all, func(r storage.Removal) bool { return r.Erasing }) {
		t.Errorf("removals: %+v", all)
	}
	w.wantDataOf("1", "2")
	w.exec("DROP TRIGGER jam")
	w.restart()
	w.waitForRemovals()
	w.wantDataOf("2")
}

func TestCommandsAreOnlyWhereTheSettingSays(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.discord.AddBot("1")
	w.discord.SetChannel(discordtest.Channel{ID: "92", GuildID: "2", NoBot: true})
	set := func(setting string) (id string) {
		w.guildID = setting
		w.restart()
		w.eventually("the commands are only in "+setting, func() bool {
			return !slices.ContainsFunc([]string{"", "1", "2"}, func(scope string) bool {
				return len(w.discord.Commands(scope)) > 0 != (scope == setting)
			})
		})
		return w.discord.Commands(setting)[0].ID
	}
	for _, setting := range []string{"1", "2", "", "1"} {
		if first, again := set(setting), set(setting); first != again {
			t.Errorf("a restart in %q made the commands anew", setting)
		}
	}
	w.exec("DELETE FROM command_scopes") // as in a database of the first release
	set("")
	w.discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route == discordtest.RouteCommandList && strings.Contains(call.Path, "/guilds/") {
			t.Error("the servers were searched again")
		}
		return discordtest.Fault{}
	})
	set("")
}
