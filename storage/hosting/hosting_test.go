package hosting_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/hosting"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/storagetest"
)

func TestOtherSchemasAreRefusedUntouched(t *testing.T) {
	ctx, foreign, newer := t.Context(), storagetest.Postgres(t), storagetest.Postgres(t)
	foreign.Exec(t, `CREATE TABLE recipes (name TEXT)`)
	openAt(t, newer)
	newer.Exec(t, `INSERT INTO `+database.VersionTable+` (version_id, is_applied) VALUES (999, true)`)
	source := openAt(t, storagetest.SQLite(t))
	for db, want := range map[storagetest.Database]error{foreign: storage.ErrForeign, newer: storage.ErrNewer} {
		before := db.Dump(t)
		check(t, errorOf(abilities.Open(ctx, string(db), nil)), want)
		check(t, errorOf(storage.OpenReadOnly(ctx, string(db))), want)
		check(t, errorOf(hosting.Check(ctx, string(db))), want)
		check(t, errorOf(hosting.New(source).CopyTo(ctx, string(db))), want)
		if db.Dump(t) != before {
			t.Errorf("changed, though it is %v", want)
		}
	}
}

func TestLookingChangesNothing(t *testing.T) {
	ctx, db := t.Context(), storagetest.Postgres(t)
	if found, err := hosting.Check(ctx, string(db)); found.Exists || err != nil {
		t.Errorf("an empty schema: %+v, %v", found, err)
	}
	check(t, errorOf(storage.OpenReadOnly(ctx, string(db))), storage.ErrMissing)
	openAt(t, db)
	check(t, errorOf(hosting.Check(ctx, string(db)+"&default_transaction_read_only=on")), storage.ErrUnwritable)
	beside, err := storage.OpenReadOnly(ctx, string(db))
	check(t, err, nil)
	defer beside.Close()
	check(t, beside.Commit(ctx, challenge("a", "ada", "ben")), storage.ErrUnwritable)
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	garbage, foreign, newer := filepath.Join(dir, "garbage"), filepath.Join(dir, "foreign"), filepath.Join(dir, "newer")
	check(t, os.WriteFile(garbage, []byte("DEAR=diary\n"), 0o600), nil)
	check(t, storagetest.Database(foreign).Try(`CREATE TABLE recipes (name TEXT)`), nil)
	check(t, openAt(t, newer).Close(), nil)
	check(t, storagetest.Database(newer).Try(`INSERT INTO `+database.VersionTable+` (version_id, is_applied) VALUES (999, 1)`), nil)

	for path, want := range map[string]error{garbage: storage.ErrForeign, foreign: storage.ErrForeign, newer: storage.ErrNewer} {
		before, err := os.ReadFile(path)
		check(t, err, nil)
		_, err = abilities.Open(ctx, path, nil)
		check(t, err, want)
		_, err = storage.OpenReadOnly(ctx, path)
		check(t, err, want)
		_, err = hosting.Check(ctx, path)
		check(t, err, want)
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
			t.Errorf("%s was changed (%v)", path, err)
		}
	}
}

func TestUnusableLocationIsNamed(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]error{dir: storage.ErrFolder, filepath.Join(dir, "missing", "nim.db"): storage.ErrUnwritable} {
		_, err := hosting.Check(t.Context(), path)
		check(t, err, want)
		_, err = abilities.Open(t.Context(), path, nil)
		check(t, err, want)
		if !strings.Contains(err.Error(), path) {
			t.Errorf("%q does not name the path", err)
		}
	}
	_, err := storage.OpenReadOnly(t.Context(), filepath.Join(dir, "nim.db"))
	check(t, err, storage.ErrMissing)
}

func TestBackupIsOnePrivateCompleteFile(t *testing.T) {
	ctx, db, dir := t.Context(), string(storagetest.SQLite(t)), t.TempDir()
	s := openAt(t, db)
	path := filepath.Join(dir, "it's #1.db")
	check(t, s.Commit(ctx, challenge("a", "ada", "ben")), nil) // so far only in the write-ahead log
	check(t, hosting.Backup(ctx, db, path), nil)
	check(t, s.Commit(ctx, challenge("b", "cy", "di")), nil)
	check(t, hosting.Backup(ctx, db, path), fs.ErrExist)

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
	check(t, errorOf(restored.Match(ctx, "b")), storage.ErrNotFound)
}

func TestBackupAvoidsAStaleLog(t *testing.T) {
	path := filepath.Join(t.TempDir(), "copy.db")
	check(t, os.WriteFile(path+"-wal", nil, 0o600), nil)
	db := string(storagetest.SQLite(t))
	openAt(t, db)
	check(t, hosting.Backup(t.Context(), db, path), fs.ErrExist)
}

func openAt[L ~string](t *testing.T, location L) *storage.Store {
	t.Helper()
	s, err := abilities.Open(t.Context(), string(location), nil)
	check(t, err, nil)
	t.Cleanup(func() { check(t, s.Close(), nil) })
	return s
}

func check(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func challenge(id, host, guest string) storage.Change {
	return storage.Change{Header: storage.Header{
		ID: id, Guild: "7", Channel: "hall", Host: storage.Player{ID: host}, Guest: storage.Player{ID: guest}, Status: "pending", Deadline: 100,
	}}
}

func errorOf[T any](_ T, err error) error { return err }

func wantRemovals(t *testing.T, s *storage.Store, want ...storage.Removal) {
	t.Helper()
	if got, err := s.Removals(t.Context()); err != nil || !slices.Equal(got, want) {
		t.Errorf("the removals are %+v (%v), want %+v", got, err, want)
	}
}

func TestARemovedServerWaitsFromItsLastUse(t *testing.T) {
	const removedAt = 1 << 50
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		const day = 86_400_000
		s, ctx := openAt(t, db), t.Context()
		check(t, s.NoteRemoval(ctx, "7", removedAt), nil)
		check(t, s.NoteVisit(ctx, "7", removedAt+day), nil)
		check(t, s.NoteVisit(ctx, "7", removedAt+2*day), nil)
		check(t, s.NoteRemoval(ctx, "7", removedAt), nil) // late news
		check(t, hosting.New(s).Adopt(ctx, "1"), nil)
		wantRemovals(t, s, storage.Removal{Guild: "7", At: removedAt + 2*day})

		c := challenge("a", "ada", "ben")
		c.Header.CreatedAt = removedAt + 3*day
		check(t, s.Commit(ctx, c), nil)
		check(t, s.EraseGuild(ctx, storage.Removal{Guild: "7", At: removedAt + 2*day}), storage.ErrConflict)
		check(t, s.EraseGuild(ctx, storage.Removal{Guild: "7", At: removedAt + 3*day}), nil)
		wantRemovals(t, s)
		if left, err := s.VisitedGuilds(ctx); err != nil || len(left) > 0 {
			t.Errorf("the ids %v are left (%v)", left, err)
		}
	})
}
