package abilities

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/nimbot/nimbot/migrations"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/storagetest"
)

// upgraded opens a database of the second release that holds some rows.
func upgraded(t *testing.T, db storagetest.Database, rows string) *storage.Store {
	t.Helper()
	for _, name := range []string{"00001_schema.sql", "00002_second_release.sql"} {
		schema, err := migrations.FS.ReadFile(name)
		check(t, err, nil)
		db.Exec(t, string(schema))
	}
	db.Exec(t, `CREATE TABLE nimbot_migrations (id BIGINT DEFAULT 9, version_id BIGINT, is_applied BOOLEAN, tstamp TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
		INSERT INTO nimbot_migrations (id, version_id, is_applied) VALUES (1, 0, TRUE), (2, 1, TRUE), (3, 2, TRUE);`+rows)
	store, err := Open(t.Context(), string(db), nil)
	check(t, err, nil)
	t.Cleanup(func() { check(t, store.Close(), nil) })
	return store
}

func TestTheUpgradeRespellsLikenessesAsTheCodeDoes(t *testing.T) {
	// The second release stored these letters as they are. Each is the name of the one member of a server.
	var letters, rows []string
	for r := rune(0x370); r < 0x530; r++ {
		letter := string(r)
		if unicode.IsLower(r) && cases.Fold().String(norm.NFKD.String(letter)) == letter {
			letters, rows = append(letters, letter), append(rows, fmt.Sprintf(`('ada', '%[1]s', 'A%[1]s%[1]s', 'ada', 'a%[1]s%[1]s')`, letter))
		}
	}
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		store := upgraded(t, db, `INSERT INTO members (player_id, guild_id, name, username, likeness) VALUES `+strings.Join(rows, ", "))
		respelt := 0
		for _, letter := range letters {
			name := storage.Likeness("A" + letter + letter)
			if name != "a"+letter+letter {
				respelt++
			}
			if found, err := store.HasNamesake(t.Context(), letter, storage.Player{ID: "ben", Name: name}); !found {
				t.Errorf("the name with %s is not found as %q (%v)", letter, name, err)
			}
		}
		if respelt != 33 {
			t.Errorf("%d letters have a Latin twin, want 33", respelt)
		}
	})
}

func TestTheUpgradeGivesAnAllowanceToWhatIsOpen(t *testing.T) {
	// The open tournament has been woken, so its card's deadline is not its expiry.
	const rows = `INSERT INTO cards (id, kind, guild_id, lane, channel_id, locale, drawn_at, deadline) VALUES
			('open set', 'problems', '8', 0, 'a', '', 0, 3605000), ('closed set', 'problems', '8', 0, 'a', '', 0, 9000000),
			('open cup', 'tournament', '8', 0, 'a', '', 0, 7), ('running cup', 'tournament', '8', 0, 'b', '', 0, 8), ('daily', 'daily', '8', 0, 'a', '', 0, 9);
		INSERT INTO problem_sets VALUES ('open set', '8', 'ada', '', 5000, 0), ('closed set', '8', 'ada', '', 4, 6);
		INSERT INTO tournaments (id, guild_id, channel_id, host_id, format, setup, clock_ms, rated, status, next_at) VALUES
			('open cup', '8', 'a', 'ada', '', 'nim', 1000, 0, 'open', 700000000), ('running cup', '8', 'b', 'ada', 'swiss', 'nim', 1000, 0, 'running', 8)`
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		got, err := upgraded(t, db, rows).CardWaits(t.Context(), storage.Shard{Count: 1})
		check(t, err, nil)
		slices.SortFunc(got, func(a, b storage.Wait) int { return strings.Compare(a.ID, b.ID) })
		want := []storage.Wait{
			{ID: "open cup", Guild: "8", Deadline: 700000000, Allowance: 7 * storage.DayMillis},
			{ID: "open set", Guild: "8", Deadline: 3605000, Allowance: 3600000},
		}
		if !slices.Equal(got, want) {
			t.Errorf("downtime would move %+v, want %+v", got, want)
		}
	})
}
