package storage

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/storage/storagetest"
)

func TestDamageNamesABrokenIndex(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "nim.db")
	s := openAt(t, path)
	check(t, s.Commit(ctx, challenge("a", "ada", "ben")), nil)
	check(t, s.Close(), nil)
	check(t, storagetest.Database(path).Try(`PRAGMA writable_schema = ON;
		UPDATE sqlite_schema SET sql = replace(sql, 'created_at', 'locale') WHERE name = 'matches_by_age'`), nil)
	check(t, openAt(t, path).View(ctx, func(db Snapshot) error {
		damage, err := db.Damage(ctx)
		if len(damage) != 1 || !strings.Contains(damage[0], "matches_by_age") {
			t.Errorf("found %q", damage)
		}
		return err
	}), nil)
}
