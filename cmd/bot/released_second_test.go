package main

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/storage/storagetest"
)

// The test plays on a backup of the file, and on its copy in PostgreSQL.
func TestTheSecondReleasedDatabaseOpensWholeAndPlaysOn(t *testing.T) {
	onBoth(t, func(s *scene, db storagetest.Database) {
		file := s.thaw("schema2.db")
		file.Exec(s.t, `UPDATE matches SET board_token = ''; UPDATE cards SET token = ''`) // this Discord never issued them
		s.useDatabase(string(file))
		s.upgrade()
		if db.IsPostgres() {
			s.output("copy", string(db))
		} else {
			s.output("backup", string(db))
		}
		s.useDatabase(string(db))
		s.output("verify")
		s.start()
		s.wantExport("testdata/released/schema2.jsonl")
		old := s.leftovers("schema2.json")
		s.wantStandings(old)
		s.run(admin, "nim leaderboard", discordtest.Args{"board": "course"}, "Ada")
		s.run(cy, "nim settings", nil, ": plain")
		s.run(ada, "nim puzzle", nil, "3 of 3")

		s.useOld(ben, old["lesson"], "back:", "· ▰▱")
		s.useOld(ada, old["finished"], "review:", "Review of match")
		s.useOld(ben, old["closed set"], "sheet:", "✅ Yours: `B −1`")
		sheet := s.wantText(s.use(cy, s.useOld(cy, old["open set"], "sheet:", "2 of 3"), "pupil:"), "3 of 3")
		s.wantText(s.use(cy, sheet, "pupil:"), "Week two")
		s.useOld(eve, old["open set"], "results:", "Cy")
		s.useOld(eve, old["open tournament"], "t-join:", "Ada, Ben, Eve")
		s.useOld(cy, old["swiss"], "t-pairs:", "Round 3")
		s.useOld(cy, old["knockout"], "t-table:", "Eve")

		for _, name := range []string{"cram", "set", "friends"} {
			board := old[name]
			s.place = discordtest.Channel{ID: board.ChannelID, GuildID: channel.GuildID}
			if name == "friends" {
				s.place = discordtest.Channel{ID: board.ChannelID, Friends: true}
			}
			board.ID = s.run(mover(board), "nim board", nil, "Position:").ID
			s.wantText(s.playOut(board, ""), "not move")
		}
		// That set was the last of the round robin.
		s.ok(s.discord.WaitUntil(s.ctx, func() bool {
			return slices.ContainsFunc(s.discord.As(ada, discordtest.Channel{ID: old["round robin"].ChannelID, GuildID: channel.GuildID}).Messages(),
				func(m discordtest.Message) bool { return len(m.Files) > 0 })
		}))
		s.output("verify")
	})
}

// If a released migration were changed, a new database would differ from an upgraded one.
func TestReleasedSchemasLeadToTodays(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	schema := func(db storagetest.Database) [][]string {
		h.useDatabase(string(db))
		h.upgrade()
		return h.rows(db, `SELECT name, sql FROM sqlite_schema WHERE name <> 'nimbot_migrations' ORDER BY name`)
	}
	want := schema(storagetest.SQLite(t))
	files, _ := filepath.Glob("testdata/released/schema?.db")
	for _, file := range files {
		if diff := cmp.Diff(want, schema(h.thaw(filepath.Base(file)))); diff != "" {
			t.Errorf("%s (-new +upgraded):\n%s", file, diff)
		}
	}
}
