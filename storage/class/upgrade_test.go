package class_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/migrations"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/storage/storagetest"
)

// posedBefore holds an open set with a given and a dealt problem, and a closed set with the same given one.
const posedBefore = `
	CREATE TABLE nimbot_migrations (id BIGINT DEFAULT 9, version_id BIGINT, is_applied BOOLEAN, tstamp TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
	INSERT INTO nimbot_migrations (id, version_id, is_applied) VALUES (1, 0, TRUE), (2, 1, TRUE), (3, 2, TRUE);
	INSERT INTO cards (id, kind, guild_id, lane, channel_id, locale, drawn_at)
		VALUES ('open', 'problems', '8', 0, 'hall', '', 0), ('shut', 'problems', '8', 0, 'hall', '', 0);
	INSERT INTO problem_sets VALUES ('open', '8', 'ada', '', 5, 0), ('shut', '8', 'ada', '', 4, 6);
	INSERT INTO problems VALUES ('open', 1, '2 2', '', 0, 'aaaaaaaaaaaa bbbbbbbbbbbb bbbbbbbbbbbb cccccccccccc'),
		('open', 2, 'nim', '', 0, ''), ('shut', 1, '2 2', '', 0, 'aaaaaaaaaaaa');
	INSERT INTO pupils (set_id, player_id, name, username) VALUES ('open', 'ben', 'Ben', '');
	INSERT INTO pupil_answers (set_id, player_id, number, setup, secrets) VALUES ('open', 'ben', 2, '1 2', 'dddddddddddd eeeeeeeeeeee')`

func TestSetsThatAreOpenAtTheUpgradeKeepTheirSecrets(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		check := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		for _, name := range []string{"00001_schema.sql", "00002_second_release.sql"} {
			schema, err := migrations.FS.ReadFile(name)
			check(err)
			db.Exec(t, string(schema))
		}
		db.Exec(t, posedBefore)
		store, err := abilities.Open(t.Context(), string(db), nil)
		check(err)
		defer store.Close()
		sets := class.New(store)

		// Each letter stands for a key. A problem is its number, with a plus if the key is one move on.
		want := func(player, guild, letters, want string) {
			t.Helper()
			var keys, got []string
			for _, letter := range letters {
				keys = append(keys, strings.Repeat(string(letter), class.KeyLength))
			}
			found, err := sets.Secrets(t.Context(), storage.Member{Guild: guild, Player: player}, "", false, keys)
			check(err)
			for _, s := range found {
				got = append(got, fmt.Sprint(s.Number, map[bool]string{true: "+"}[s.Near]))
			}
			if got := strings.Join(got, " "); got != want {
				t.Errorf("to %s in %q, %s gives away %q, want %q", player, guild, letters, got, want)
			}
		}
		want("cy", "8", "a", "1")
		want("cy", "8", "b", "1+")
		want("cy", "8", "fc", "1+")
		want("cy", "8", "def", "")
		want("cy", "9", "abc", "")
		want("ben", "9", "ecda", "2 1 2+ 1+")
		if dealt, err := sets.HasDealtProblem(t.Context(), "8", "dddddddddddd"); !dealt {
			t.Errorf("Ben's position is nobody's (%v)", err)
		}
		check(sets.Close(t.Context(), "open"))
		want("ben", "8", "abcde", "")
	})
}
