package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/migrations"
	"github.com/nimbot/nimbot/storage/storagetest"
)

func (h *host) schema(db storagetest.Database) string {
	return h.rows(db, `SELECT MAX(version_id) FROM nimbot_migrations`)[0][0]
}

func latestSchema() string {
	files, _ := migrations.FS.ReadDir(".")
	return strconv.Itoa(len(files))
}

func TestAnotherApplicationIsRefusedUntilItAdopts(t *testing.T) {
	onBoth(t, func(s *scene, db storagetest.Database) {
		bot := s.start()
		s.run(ada, "nim play", nil, "Your move")
		db.Exec(s.t, `UPDATE owner SET application_id = '7'; INSERT INTO removals (guild_id, removed_at, state) VALUES ('82', 1e14, 'waiting')`)
		s.wantIn(s.refusal("LOG_LEVEL=info", "adopt"), "Stop it first")
		bot.stop(os.Interrupt)

		read, calls := s.contents(db), s.discord.Stats()
		before := read()
		for _, command := range []string{"run", "check"} {
			s.wantIn(s.refusal("LOG_LEVEL=info", command), "belongs to application 7", "bot adopt")
		}
		if diff, now := cmp.Diff(before, read()), s.discord.Stats(); diff != "" || now.Identifies != calls.Identifies ||
			now.Calls[discordtest.RouteCommands] != calls.Calls[discordtest.RouteCommands] {
			s.t.Errorf("the refused start made calls (%+v) or changed rows:\n%s", now, diff)
		}

		s.wantIn(string(s.output("adopt")), "erased 30 days after", "Done")
		s.wantIn(string(s.output("adopt")), "already belongs")
		if left := s.rows(db, `SELECT guild_id FROM removals`); len(left) > 0 {
			s.t.Errorf("the old bot's removals are left: %q", left)
		}
		s.start()
		s.run(ada, "nim board", nil, "Your move")
	})
}

func TestAnOlderDatabaseIsUpgradedOnlyForItsOwnBot(t *testing.T) {
	t.Parallel()
	const second = `INSERT INTO command_scopes VALUES ('7', '')`
	for _, c := range []struct {
		name, file, change, server, setting, refusal string
	}{
		{name: "a wrong token", file: "schema2.db", setting: "DISCORD_TOKEN=wrong", refusal: "Reset Token"},
		{name: "another's commands", file: "schema2.db", change: `DELETE FROM command_scopes;` + second, refusal: "application 7"},
		{name: "its commands", file: "schema2.db", server: "55"},
		{name: "both's commands, elsewhere", file: "schema2.db", change: second, server: "55", refusal: "bot adopt"},
		{name: "both's commands, in the server", file: "schema2.db", change: second, server: channel.GuildID},
		{name: "elsewhere", file: "schema1.db", server: "55", refusal: "bot adopt"},
		{name: "in no server", file: "schema1.db", refusal: "bot adopt"},
		{name: "made since", file: "schema1.db", change: `UPDATE matches SET created_at = 1500000000000`, server: channel.GuildID, refusal: "bot adopt"},
		{name: "in the server", file: "schema1.db", server: channel.GuildID},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := newHost(t)
			h.overwrite("testdata/released/" + c.file)
			storagetest.Database(h.file("nimbot.db")).Exec(t, `SELECT 1;`+c.change)
			if c.server != "" {
				h.discord.AddBot(c.server)
			}
			if c.refusal == "" {
				h.upgrade()
			} else {
				h.wantUntouched(func() { h.wantIn(h.refusal(c.setting), c.refusal) })
			}
		})
	}
}

func TestABotWithCommandsButNoServerKeepsItsOlderDatabase(t *testing.T) {
	h := newHost(t)
	h.start().stop(os.Interrupt)
	h.overwrite("testdata/released/schema1.db")
	h.start()
}

func TestAnUpgradeKeepsACopyForAWeek(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.install("testdata/released/schema1.db")
	backup := h.file("nimbot.db.schema1.backup")
	h.wantIn(h.refusal(stopEarly), "copy="+backup)
	h.output("restore", backup)
	if got := h.schema(storagetest.Database(h.file("nimbot.db"))); got != "1" {
		t.Errorf("the copy has schema %s", got)
	}
	h.upgrade()
	h.wantExport("testdata/released/schema1.jsonl")
	for _, days := range []int{6, 8} {
		h.ok(os.Chtimes(backup, time.Time{}, time.Now().AddDate(0, 0, -days)))
		h.upgrade()
		if names, _ := filepath.Glob(h.file("*")); slices.Contains(names, backup) != (days < 7) {
			t.Errorf("after %d days the folder holds %q", days, names)
		}
	}
}

// With -released-bot that binary runs. Otherwise the test shows the signs that it would: an open connection and a recent sighting.
func TestAnUpgradeWaitsForTheOldProcess(t *testing.T) {
	onBoth(t, func(s *scene, db storagetest.Database) {
		s.installFirst(s.thaw("schema1.db"), db)
		var stopOld func()
		if *releasedBot != "" {
			old := s.launch(s.released())
			s.run(ada, "nim help", nil, "nim")
			time.Sleep(2 * time.Second) // for its first sweep
			stopOld = func() { old.stop(os.Kill) }
		} else {
			pool := s.connect(db)
			pool.SetMaxIdleConns(1)
			if !db.IsPostgres() {
				_, err := pool.ExecContext(s.ctx, `PRAGMA journal_mode = WAL`)
				s.ok(err)
			}
			_, err := pool.ExecContext(s.ctx, `UPDATE shards SET seen_at = $1`, time.Now().Add(-45*time.Second).UnixMilli())
			s.ok(err)
			stopOld = func() {
				db.Exec(s.t, `UPDATE shards SET seen_at = seen_at - 600000`) // other tests are connected to the same server
				s.ok(pool.Close())
			}
		}
		was := s.schema(db)
		setting, site := s.freeAddress()
		next := s.spawn(s.command(), setting)
		s.awaitPage(site+"/metrics", `nimbot_shard_doubled{shard="0"} 1`)
		if now := s.schema(db); now != was {
			s.t.Errorf("schema %s became %s beside the old process", was, now)
		}
		stopOld()
		s.awaitPage(site+"/healthz", `{"gateway":"ok","database":"ok"}`)
		_, log := next.stop(os.Interrupt)
		s.wantIn(log, "waiting to upgrade")
		s.output("verify")
	})
}

func TestTheGatewayCountsAsDownBeforeSignIn(t *testing.T) {
	h := newHost(t)
	h.discord.SetFault(func(discordtest.Call) discordtest.Fault { return discordtest.Fault{Status: 502} })
	setting, site := h.freeAddress()
	h.wantUntouched(func() {
		bot := h.spawn(h.command(), setting)
		h.awaitPage(site+"/metrics", `nimbot_gateway_connected{shard="0"} 0`)
		if status := h.awaitPage(site+"/healthz", `"gateway":"down"`); status != 503 {
			t.Errorf("status %d", status)
		}
		if code, log := bot.stop(os.Interrupt); code != 0 {
			t.Errorf("exit code %d:\n%s", code, log)
		}
	})
}
