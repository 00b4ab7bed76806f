package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/storage/storagetest"
)

// With -released-bot, that binary meets today's schema. Today's binary meets a later one.
func TestANewerSchemaIsRefusedUnharmed(t *testing.T) {
	onBoth(t, func(s *scene, db storagetest.Database) {
		s.installFirst(s.thaw("schema1.db"), db)
		s.upgrade()
		refuses := func(command func(...string) *exec.Cmd) {
			read := s.contents(db)
			before := read()
			for _, name := range []string{"run", "export", "verify", "check"} {
				cmd := command(name)
				out, _ := cmd.CombinedOutput()
				if said := string(out); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(said, "written by a newer release") || !strings.Contains(said, "Run the newer release") {
					s.t.Errorf("%s %s: %v: %s", cmd.Path, name, cmd.ProcessState, said)
				}
			}
			if diff := cmp.Diff(before, read()); diff != "" {
				s.t.Errorf("rows have changed (-before +after):\n%s", diff)
			}
		}
		if *releasedBot != "" {
			refuses(s.released)
			s.output("verify")
		}
		db.Exec(s.t, `INSERT INTO nimbot_migrations (version_id, is_applied) SELECT MAX(version_id) + 1, TRUE FROM nimbot_migrations`)
		refuses(s.command)
	})
}

var upgradedGames = flag.Int("games", 400_000, "how many games BenchmarkUpgrade starts from")

// manyGames adds %d copies of a short game to a database of the first schema, and as many puzzle answers.
// Each pair of players has ten. It runs on both databases.
const manyGames = `
	CREATE TEMP TABLE copies AS WITH RECURSIVE n (i) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < %d)
		SELECT i, 'x' || (i * 7919 %% 100000007) AS code, '5' || (10000000000000000 + i / 10) AS host, '6' || (10000000000000000 + i / 10) AS guest FROM n;
	CREATE TEMP TABLE people AS SELECT host AS who FROM copies UNION SELECT guest FROM copies;
	INSERT INTO matches SELECT code, guild_id, lane, channel_id, locale, host, host_name, guest, guest_name, setup, first_seat, clock_ms, rated,
		rematch_of, i, status, deadline, allowance_ms, version, version, board_channel_id, board_message_id FROM copies CROSS JOIN matches WHERE id = 'sf23';
	INSERT INTO events SELECT code, seq, kind, seat, data, at FROM copies CROSS JOIN events WHERE match_id = 'sf23';
	INSERT INTO seats SELECT code, host, '81', '91', i FROM copies UNION ALL SELECT code, guest, '81', '91', i FROM copies;
	INSERT INTO results SELECT code, 1, '81', 1, host, guest, i FROM copies;
	INSERT INTO members SELECT who, '81', 'Player ' || who, 0 FROM people;
	INSERT INTO scores SELECT who, '81', 1, 'wins', 0, 5, NULL, 0 FROM people;
	INSERT INTO answers SELECT host, i %% 10, '3 4 5', 'A2', 1 FROM copies;
	INSERT INTO entries SELECT host, i %% 10, '81', 1 FROM copies`

// BenchmarkUpgrade kills the upgrade of a large database ever later, until one gets through, which it times.
// The export must then be that of the first release's binary. The processor time leaves out PostgreSQL's own.
func BenchmarkUpgrade(b *testing.B) {
	if *releasedBot == "" {
		b.Skip("it needs -released-bot")
	}
	b.Run("sqlite", func(b *testing.B) { upgradeWithKills(b, storagetest.SQLite(b)) })
	b.Run("postgres", func(b *testing.B) { upgradeWithKills(b, storagetest.Postgres(b)) })
}

func upgradeWithKills(b *testing.B, db storagetest.Database) {
	h := newBenchHost(b)
	h.useDatabase(string(db))
	h.installFirst(h.thaw("schema1.db"), db)
	db.Exec(b, fmt.Sprintf(manyGames, *upgradedGames))
	digest := func(export *exec.Cmd) string {
		hash := sha256.New()
		export.Stdout, export.Stderr = hash, b.Output()
		h.ok(export.Run())
		return string(hash.Sum(nil))
	}
	want := digest(h.released("export"))

	for kills, limit := 0, 100*time.Millisecond; ; kills, limit = kills+1, limit*3/2 {
		start, began := h.command(), time.Now()
		start.Env = append(start.Env, stopEarly)
		h.ok(start.Start())
		kill := time.AfterFunc(limit, func() { _ = start.Process.Kill() })
		_ = start.Wait() // it fails, killed or not
		took, killed := time.Since(began), !kill.Stop()
		if h.schema(db) == latestSchema() && !killed {
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took.Seconds(), "s")
			b.ReportMetric((start.ProcessState.UserTime() + start.ProcessState.SystemTime()).Seconds(), "cpu-s")
			b.ReportMetric(float64(kills), "kills")
			break
		}
		if !killed {
			b.Fatal(h.refusal(stopEarly))
		}
		b.Log("killed after", limit)
		time.Sleep(limit) // PostgreSQL finishes its statement
	}
	if digest(h.command("export")) != want {
		b.Error("the export has changed")
	}
}
