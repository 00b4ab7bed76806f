package storage

import (
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/migrations"
	"github.com/nimbot/nimbot/storage/storagetest"
)

func wantRemovals(t *testing.T, s *Store, want ...Removal) {
	t.Helper()
	if got, err := s.Removals(t.Context()); err != nil || !slices.Equal(got, want) {
		t.Errorf("the removals are %+v (%v), want %+v", got, err, want)
	}
}

func TestAVisitedServerIsWithoutTheBotUntilThatJoins(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		s, ctx := openAt(t, db), t.Context()
		wantWithoutBot := func(want bool) {
			t.Helper()
			if h, err := s.Header(ctx, "a"); err != nil || h.WithoutBot != want {
				t.Errorf("WithoutBot is %v (%v), want %v", h.WithoutBot, err, want)
			}
		}
		check(t, s.NoteVisit(ctx, "7", removedAt), nil)
		check(t, s.Commit(ctx, challenge("a", "ada", "ben")), nil)
		check(t, s.SetLanguage(ctx, "7", "pl", "pl"), nil)
		check(t, s.NoteVisit(ctx, "7", removedAt), nil)
		wantWithoutBot(true)
		wantRemovals(t, s) // it has never had the bot
		check(t, s.EndVisits(ctx, "7"), nil)
		wantWithoutBot(false)

		check(t, s.NoteVisit(ctx, "7", removedAt), nil)
		wantWithoutBot(true)
		wantRemovals(t, s, Removal{Guild: "7", At: removedAt}) // it has had the bot, though no removal was heard
		check(t, s.EndVisits(ctx, "7"), nil)
		wantWithoutBot(false)
	})
}

func TestAServerThatTheSecondReleaseKeptForGoodWaitsFromTheUpgrade(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		for _, name := range []string{"00001_schema.sql", "00002_second_release.sql"} {
			schema, err := migrations.FS.ReadFile(name)
			check(t, err, nil)
			db.Exec(t, string(schema))
		}
		db.Exec(t, `CREATE TABLE nimbot_migrations (id BIGINT DEFAULT 9, version_id BIGINT, is_applied BOOLEAN, tstamp TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
			INSERT INTO nimbot_migrations (id, version_id, is_applied) VALUES (1, 0, TRUE), (2, 1, TRUE), (3, 2, TRUE);
			INSERT INTO removals (guild_id, removed_at, state) VALUES ('7', 5, 'used')`)
		s, now := openAt(t, db), time.Now().UnixMilli()
		check(t, s.Seen(t.Context(), Sighting{Shard: Shard{Count: 1}, At: now}, nil), nil)
		wantRemovals(t, s, Removal{Guild: "7", At: now})
	})
}

func TestForgettingErasesTheIDOfAFriendsChat(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		s, ctx, c := openAt(t, db), t.Context(), challenge("a", "ada", "ben")
		c.Header.Guild, c.Header.Channel, c.Header.Status, c.Header.Deadline, c.Tell = ChatPrefix+"1", "61", "finished", 0, 3
		check(t, s.Commit(ctx, c), nil)
		drawing := Drawing{Match: "a", Message: Message{"61", "5"}, Version: 1}
		check(t, s.Posted(ctx, drawing), nil)
		check(t, errorOf(s.UntoldMatch(ctx, c.Header.Guild, "61")), nil)
		check(t, errorOf(s.UntoldMatch(ctx, ChatPrefix+"2", "61")), ErrNotFound)
		check(t, forget(ctx, s, "ben", "gone:1"), nil)
		check(t, s.Posted(ctx, drawing), nil)
		check(t, errorOf(s.UntoldMatch(ctx, c.Header.Guild, "61")), nil)
		if h, err := s.Header(ctx, "a"); err != nil || h.Channel != "" || h.Board.Channel != "" || !h.WithoutBot {
			t.Errorf("got %+v, %v", h, err)
		}
	})
}
