package storage

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/storage/storagetest"
)

func TestBackupIsOnePrivateCompleteFile(t *testing.T) {
	ctx, db, dir := t.Context(), string(storagetest.SQLite(t)), t.TempDir()
	s := openAt(t, db)
	path := filepath.Join(dir, "it's #1.db")
	check(t, s.Commit(ctx, challenge("a", "ada", "ben")), nil) // so far only in the write-ahead log
	check(t, Backup(ctx, db, path), nil)
	check(t, s.Commit(ctx, challenge("b", "cy", "di")), nil)
	check(t, Backup(ctx, db, path), fs.ErrExist)

	if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
		t.Errorf("the folder holds %v (%v)", files, err)
	}
	info, err := os.Stat(path)
	check(t, err, nil)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
	restored := openAt(t, path)
	check(t, errorOf(restored.Match(ctx, "a")), nil)
	check(t, errorOf(restored.Match(ctx, "b")), ErrNotFound)
}

func TestBackupAvoidsAStaleLog(t *testing.T) {
	path := filepath.Join(t.TempDir(), "copy.db")
	check(t, os.WriteFile(path+"-wal", nil, 0o600), nil)
	db := string(storagetest.SQLite(t))
	openAt(t, db)
	check(t, Backup(t.Context(), db, path), fs.ErrExist)
}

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
