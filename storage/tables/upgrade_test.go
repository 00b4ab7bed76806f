package tables_test

import (
	"testing"

	"github.com/nimbot/nimbot/migrations"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/storage/tables"
)

// firstSchema holds a set whose first game was played a season ago, and two players on the bot ladder, one without a win.
const firstSchema = `
	CREATE TABLE nimbot_migrations (id BIGINT DEFAULT 9, version_id BIGINT, is_applied BOOLEAN, tstamp TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
	INSERT INTO nimbot_migrations (id, version_id, is_applied) VALUES (1, 0, TRUE), (2, 1, TRUE);
	INSERT INTO guilds VALUES ('8', 2, '');
	INSERT INTO matches VALUES ('set', '8', 0, 'hall', '', '1', 'Ada', '2', 'Ben', 'nim', 0, 30000, 1, '', 1, 'live', 9, 30000, 3, 3, 'hall', '');
	INSERT INTO seats VALUES ('set', '1', '8', 'hall', NULL), ('set', '2', '8', 'hall', NULL);
	INSERT INTO results VALUES ('set', 1, '8', 1, '1', '2', 5);
	INSERT INTO members VALUES ('1', '8', 'Ada', 0), ('2', '8', 'Ben', 0);
	INSERT INTO standings SELECT player_id, '8', 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 FROM members;
	INSERT INTO scores VALUES ('1', '8', 1, 'bot', 0, 4294967297, NULL, 0), ('2', '8', 1, 'bot', 0, 0, NULL, 0);
	INSERT INTO census SELECT guild_id, season, board, score, 1 FROM scores`

func TestUpgradeKeepsASetsSeasonAndTidiesTheLadder(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		check := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		schema, err := migrations.FS.ReadFile("00001_schema.sql")
		check(err)
		db.Exec(t, string(schema)+firstSchema)
		store, err := abilities.Open(t.Context(), string(db), nil)
		check(err)
		defer store.Close()

		page, err := tables.New(store).Page(t.Context(), tables.Table{Guild: "8", Season: 1, Ranking: "bot"}, 0, 10, "2")
		check(err)
		if len(page.Lines) != 1 || page.Own != nil {
			t.Errorf("the ladder is %+v, want Ada alone", page)
		}

		header, err := store.Header(t.Context(), "set")
		check(err)
		second := storage.Result{Match: "set", Game: 2, Guild: "8", Winner: "1", Loser: "2", At: 6}
		check(store.Commit(t.Context(), storage.Change{Header: header, Result: &second}))
		var results []storage.Result
		check(store.View(t.Context(), func(db storage.Snapshot) (err error) { results, err = db.Results(t.Context(), "set"); return err }))
		if results[1].Game != 2 || results[1].Season != 1 {
			t.Errorf("the second game is stored as %+v, want it in season 1", results[1])
		}
	})
}
