package abilities

import (
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/storage/storagetest"
)

func TestErasureLeavesNoRowOfAServer(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		s, tables := openAt(t, db), `SELECT name FROM sqlite_schema WHERE type = 'table'`
		if db.IsPostgres() {
			tables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
		}
		fill(t, s)
		// Rows without a server, such as a DM's, have an empty guild_id.
		ofServer := func() (holding []string) {
			for table, rows := range contents(t, s, tables) {
				if len(rows) > 0 && strings.Contains(rows[0], `"match_id"`) || slices.ContainsFunc(rows, func(row string) bool {
					return strings.Contains(row, `"guild_id"`) && strings.Contains(row, `"7"`)
				}) {
					holding = append(holding, table)
				}
			}
			return holding
		}
		before := ofServer()
		for table := range contents(t, s, tables) {
			// SQLite and PostgreSQL both refuse a column that is not there.
			held := db.Try(`SELECT guild_id FROM `+table) == nil || db.Try(`SELECT match_id FROM `+table) == nil
			if held && !slices.Contains(before, table) {
				t.Errorf("fill puts no row of server 7 into %s", table)
			}
		}
		removal := storage.Removal{Guild: "7", At: removedAt}
		check(t, s.EraseGuild(t.Context(), storage.Removal{Guild: "7", At: removedAt + 1}), storage.ErrConflict)
		unjam := db.Jam(t, "DELETE ON standings", "true")
		check(t, s.EraseGuild(t.Context(), removal), storage.ErrUnwritable)
		unjam()
		check(t, s.CancelRemoval(t.Context(), "7"), nil) // too late
		check(t, s.EraseGuild(t.Context(), removal), nil)
		if left, answers := ofServer(), slices.Concat(contents(t, s, tables)["answers"], contents(t, s, tables)["harder_answers"]); len(left)+len(answers) > 0 {
			t.Errorf("rows are left in %v, and the answers %v", left, answers)
		}
	})
}

func TestErasureKeepsAnAnswerThatCountsElsewhere(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		s, ctx := openAt(t, db), t.Context()
		fill(t, s)
		db.Exec(t, `INSERT INTO entries (player_id, day, guild_id, season) VALUES ('ada', 1, '8', 1)`)
		check(t, s.EraseGuild(ctx, storage.Removal{Guild: "7", At: removedAt}), nil)
		for round := 1; round <= 2; round++ {
			check(t, errorOf(puzzle.New(s).Answer(ctx, "ada", 1, round)), nil)
		}
	})
}
