package bot_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/hosting"
)

func waitForRemovals(w *World, guilds ...string) {
	w.T.Helper()
	w.Eventually("the removed servers are "+strings.Join(guilds, " "), func() bool {
		var got []string
		for _, r := range Must(w.Store.Removals(w.T.Context()))(w.T) {
			got = append(got, r.Guild)
		}
		return slices.Equal(slices.Sorted(slices.Values(got)), guilds)
	})
}

// playIn finishes a game in a server.
func playIn(w *World, guild string) {
	c := w.In(discordtest.Channel{ID: "9" + guild, GuildID: guild})
	c.Press(Ada, c.Start(Ada, Ben, "3"), "A −3")
}

// restartAfter restarts the bot as if some days had passed.
func restartAfter(w *World, days int64) {
	w.Stop()
	w.Exec("UPDATE removals SET removed_at = removed_at - ?", days*86_400_000)
	w.Exec("UPDATE matches SET created_at = created_at - ?", days*86_400_000)
	w.Restart()
}

func wantDataOf(w *World, guilds ...string) {
	w.T.Helper()
	if got := Must(w.Store.Guilds(w.T.Context()))(w.T); !slices.Equal(slices.Sorted(slices.Values(got)), guilds) {
		w.T.Errorf("there is data of %v, want %v", got, guilds)
	}
	if audit := Must(w.Bot.Archive.Verify(w.T.Context()))(w.T); len(audit.Faults) > 0 {
		w.T.Error(audit.Faults)
	}
}

func TestOnlyAServerThatIsGoneForThirtyDaysIsErased(t *testing.T) {
	t.Parallel()
	const removed, removedUnheard, outage, back, used, installed, late = "1", "2", "3", "4", "5", "6", "7"
	w := NewWorldOf(t, discordtest.Options{AckWindow: LongestWait, UserInstall: true})
	for _, guild := range []string{removed, removedUnheard, outage, back, used, installed, late} {
		playIn(w, guild)
	}
	w.Discord.GuildOutage(outage)
	for _, guild := range []string{back, removed, used, installed} {
		w.Discord.RemoveBot(guild)
	}
	waitForRemovals(w, removed, back, used, installed)
	w.Discord.AddBot(back)
	waitForRemovals(w, removed, used, installed)
	w.Discord.SetChannel(discordtest.Channel{ID: "96", GuildID: installed, NoBot: true})
	w.Stop()
	w.Discord.RemoveBot(removedUnheard)
	w.Restart()
	waitForRemovals(w, removed, removedUnheard, used, installed)
	restartAfter(w, 1)
	w.In(discordtest.Channel{ID: "95", GuildID: used, UserInstall: true}).Run(Ada, "help", nil)
	w.Discord.RemoveBot(late)
	waitForRemovals(w, removed, removedUnheard, used, installed, late)

	restartAfter(w, 29)
	waitForRemovals(w, used, installed, late)
	w.Restart() // ends whatever was under way
	wantDataOf(w, outage, back, used, installed, late)

	restartAfter(w, 1)
	waitForRemovals(w, installed)
	wantDataOf(w, outage, back, installed)
}

func TestAServerThatHadOnlyTheAppIsErasedOnceThatIsGone(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.In(discordtest.Channel{ID: "91", GuildID: "1", NoBot: true}).Run(Ada, "play", nil).WantPublic()
	waitForRemovals(w, "1")
	w.Discord.RemoveBot("1")
	restartAfter(w, 30)
	waitForRemovals(w)
	wantDataOf(w)
}

func TestNothingIsErasedWithoutDiscordsWord(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	playIn(w, "1")
	w.Discord.RemoveBot("1")
	waitForRemovals(w, "1")
	for i, route := range []discordtest.Route{discordtest.RouteGuild, discordtest.RouteCommandList} {
		w.Discord.SetFault(func(call discordtest.Call) (f discordtest.Fault) {
			if call.Route == route && strings.Contains(call.Path, "/guilds/") {
				f.Status = http.StatusNotFound // without Discord's code
			}
			return f
		})
		restartAfter(w, 30)
		w.Eventually("the bot gives up", func() bool { return strings.Count(w.Log(), "cannot keep track") > i })
		wantDataOf(w, "1")
	}
}

func TestAnErasureThatWasCutShortVerifiesAndIsFinished(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	playIn(w, "1")
	playIn(w, "2")
	w.Discord.RemoveBot("1")
	waitForRemovals(w, "1")
	w.Exec("CREATE TRIGGER jam BEFORE DELETE ON standings BEGIN SELECT RAISE(ABORT, 'disk full'); END")
	restartAfter(w, 30)
	w.Eventually("the erasure fails", func() bool { return strings.Contains(w.Log(), "cannot keep track") })
	if all := Must(w.Store.Removals(t.Context()))(t); !slices.ContainsFunc(all, func(r storage.Removal) bool { return r.Erasing }) {
		t.Errorf("removals: %+v", all)
	}
	wantDataOf(w, "1", "2")
	w.Exec("DROP TRIGGER jam")
	w.Restart()
	waitForRemovals(w)
	wantDataOf(w, "2")
}

func TestCommandsAreOnlyWhereTheSettingSays(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Discord.AddBot("1")
	w.Discord.SetChannel(discordtest.Channel{ID: "92", GuildID: "2", NoBot: true})
	set := func(setting string) (id string) {
		w.GuildID = setting
		w.Restart()
		w.Eventually("the commands are only in "+setting, func() bool {
			return !slices.ContainsFunc([]string{"", "1", "2"}, func(scope string) bool {
				return len(w.Discord.Commands(scope)) > 0 != (scope == setting)
			})
		})
		return w.Discord.Commands(setting)[0].ID
	}
	for _, setting := range []string{"1", "2", "", "1"} {
		if first, again := set(setting), set(setting); first != again {
			t.Errorf("a restart in %q made the commands anew", setting)
		}
	}
	set("")
	w.Exec("DELETE FROM command_scopes") // as in a database of the first release
	set("1")
	set("")
	w.Exec("INSERT INTO command_scopes VALUES ($1, '*')", discordtest.AppID) // as the second release could leave it
	w.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route == discordtest.RouteCommandList && strings.Contains(call.Path, "/guilds/") {
			t.Error("a server that has no commands was searched")
		}
		return discordtest.Fault{}
	})
	set("")
	w.Eventually("only the present scope is remembered", func() bool {
		scopes, err := hosting.New(w.Store).CommandScopes(t.Context(), discordtest.AppID)
		return err == nil && slices.Equal(scopes, []string{""})
	})
}
