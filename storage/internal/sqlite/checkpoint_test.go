package sqlite

import (
	"bytes"
	"database/sql"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
)

var megabyte = run(`INSERT OR REPLACE INTO bookmarks (id, notation) VALUES ('big', hex(randomblob(500000)))`)

func logSize(t *testing.T, path string) int64 {
	t.Helper()
	info, err := os.Stat(path + "-wal")
	check(t, err, nil)
	return info.Size()
}

// holdReader keeps a read transaction open, as sqlite3 might.
func holdReader(t *testing.T, path string) (leave func()) {
	db, err := connect(path, readerSettings, 1)
	check(t, err, nil)
	tx, err := db.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true})
	check(t, err, nil)
	_, err = database.Value[int](t.Context(), tx, `SELECT COUNT(*) FROM bookmarks`)
	check(t, err, nil)
	return func() { check(t, tx.Rollback(), nil); check(t, db.Close(), nil) }
}

func TestLogIsBoundedAndShrinksAfterALongReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path, log := t.TempDir()+"/nim.db", new(strings.Builder)
		s, err := Open(t.Context(), path, slog.New(slog.NewTextHandler(log, nil)))
		check(t, err, nil)
		defer s.Close()
		for range 40 {
			check(t, s.Write(t.Context(), database.Scope{}, megabyte), nil)
			synctest.Wait()
			if size := logSize(t, path); size > 2*logLimit {
				t.Fatalf("the log has %d bytes", size)
			}
		}
		leave := holdReader(t, path)
		for logSize(t, path) <= logWarning {
			check(t, s.Write(t.Context(), database.Scope{}, megabyte), nil)
		}
		time.Sleep(time.Second)
		leave()
		time.Sleep(time.Second)
		synctest.Wait()
		if size := logSize(t, path); size > 5000 || strings.Count(log.String(), errReader.Error()) != 1 {
			t.Errorf("the log has %d bytes, want only the page of its stamp, and one warning:\n%s", size, log)
		}
	})
}

func TestScrubFinishesAfterTheReaderLeaves(t *testing.T) {
	for _, restart := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			path := t.TempDir() + "/nim.db"
			s := openAt(t, path)
			traces := func() (n int) {
				synctest.Wait()
				for _, name := range fileNames(path) {
					data, err := os.ReadFile(name)
					check(t, err, nil)
					n += bytes.Count(data, []byte("Evangeline"))
				}
				return n
			}
			check(t, s.Write(t.Context(), database.Scope{}, mark("Evangeline", nothing)), nil)
			leave := holdReader(t, path)
			check(t, s.Write(t.Context(), database.Scope{}, run(`DELETE FROM bookmarks`)), nil)
			s.Scrub(t.Context())
			check(t, s.Write(t.Context(), database.Scope{}, mark("other", nothing)), nil)
			if restart {
				check(t, s.Close(), nil)
				s = openAt(t, path)
			}
			if traces() == 0 {
				t.Fatal("the reader was not in the way")
			}
			leave()
			time.Sleep(time.Second)
			if owed := isScrubOwed(t.Context(), s.reader); traces() > 0 || owed {
				t.Errorf("restart %v: %d traces, owed %v", restart, traces(), owed)
			}
		})
	}
}

// A read that was cancelled may still hold its connection when its caller goes on to close the file.
func TestTheClosedFileHoldsEverythingDespiteALateReader(t *testing.T) {
	for _, moved := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			path := t.TempDir() + "/nim.db"
			s := openAt(t, path)
			late, err := s.reader.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true})
			check(t, err, nil)
			_, err = database.Value[int](t.Context(), late, `SELECT COUNT(*) FROM bookmarks`)
			check(t, err, nil)
			check(t, s.Write(t.Context(), database.Scope{}, mark("Evangeline", nothing)), nil)
			synctest.Wait()
			if moved {
				check(t, os.Rename(path, path+".moved"), nil)
				path += ".moved"
			}
			time.AfterFunc(100*time.Millisecond, func() { _ = late.Rollback() })
			check(t, s.Close(), nil)
			time.Sleep(time.Second)
			if data, err := os.ReadFile(path); !bytes.Contains(data, []byte("Evangeline")) {
				t.Errorf("moved %v: the last write is not in the file (%v)", moved, err)
			}
		})
	}
}

func TestAMissingFileWithItsLogIsNotBegunAfresh(t *testing.T) {
	path := filepath.Join(t.TempDir(), "nimbot.db")
	if err := os.WriteFile(path+"-wal", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_, opening := Open(t.Context(), path, nil)
	_, _, looking := OpenReadOnly(t.Context(), path)
	for _, err := range []error{opening, looking} {
		if err == nil || !strings.Contains(err.Error(), "put it back") {
			t.Errorf("got %v, want the remedy", err)
		}
	}
}

func TestALargeFileIsScrubbedInALullOrWithinADay(t *testing.T) {
	for _, then := range []string{"lull", "busy", "stop"} {
		synctest.Test(t, func(t *testing.T) {
			path := t.TempDir() + "/nim.db"
			s := openAt(t, path)
			write := func(scope database.Scope, c database.Change) { check(t, s.Write(t.Context(), scope, c), nil) }
			write(database.Scope{}, run(`INSERT INTO bookmarks (id, notation) VALUES ('big', zeroblob(17 << 20))`))
			// Without secure_delete a row stays behind for sure, as it otherwise does only when a page has been split.
			write(database.Scope{}, mark("Evangeline", run(`PRAGMA secure_delete = 0; DELETE FROM bookmarks WHERE id <> 'big'`)))
			traced := func() bool {
				synctest.Wait()
				data, err := os.ReadFile(path)
				check(t, err, nil)
				return bytes.Contains(data, []byte("Evangeline"))
			}
			if then == "busy" { // all but three seconds of the longest delay have passed
				time.Sleep(57 * time.Second)
				_, err := owedField.change(t.Context(), s.writer, func(int32) int32 { return int32(time.Now().Add(-longestDelay).Unix()/60 + 1) })
				check(t, err, nil)
				write(database.Scope{}, nothing)
			}
			if s.Scrub(t.Context()); !traced() {
				t.Fatalf("%s: the file was rewritten while in use", then)
			}
			if then == "stop" {
				check(t, s.Close(), nil)
			} else {
				for range 4 {
					time.Sleep(time.Second)
					write(database.Scope{Routine: then == "lull"}, nothing)
				}
			}
			if traced() {
				t.Errorf("%s: the erased row is still in the file", then)
			}
		})
	}
}
