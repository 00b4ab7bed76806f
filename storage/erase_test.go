package storage

import (
	"context"
	"database/sql"
	"testing"

	"github.com/nimbot/nimbot/storage/storagetest"
)

const removedAt = 1 << 50

func TestAMatchSinceTheRemovalStopsTheErasure(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		s := openAt(t, db)
		check(t, s.Commit(t.Context(), challenge("a", "ada", "ben")), nil)
		check(t, s.NoteRemoval(t.Context(), "7", removedAt), nil)
		db.Exec(t, `UPDATE matches SET created_at = $1`, removedAt+1)
		check(t, s.EraseGuild(t.Context(), Removal{Guild: "7", At: removedAt}), ErrConflict)
		check(t, errorOf(s.Match(t.Context(), "a")), nil)
	})
}

func TestAMatchBegunDuringAnErasureIsKept(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		s, ctx, removal := openAt(t, db), t.Context(), Removal{Guild: "7", At: removedAt}
		check(t, s.Commit(t.Context(), challenge("a", "ada", "ben")), nil)
		check(t, s.NoteRemoval(t.Context(), "7", removedAt), nil)
		h, err := s.Header(ctx, "a")
		check(t, err, nil)
		check(t, s.beginErasure(ctx, removal), nil)

		h.ID, h.Version, h.CreatedAt = "new", 0, removedAt+1
		check(t, s.Commit(ctx, Change{Header: h}), nil)
		check(t, errorOf(s.Header(ctx, "a")), ErrNotFound)

		// Neither the next step of the overtaken erasure nor its next try may take effect.
		check(t, s.writeErasure(ctx, removal, func(context.Context, *sql.Tx) error { return nil }), ErrConflict)
		check(t, s.EraseGuild(ctx, removal), ErrConflict)
		check(t, errorOf(s.Header(ctx, "new")), nil)
	})
}
