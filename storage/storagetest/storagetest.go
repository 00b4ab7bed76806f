// Package storagetest gives tests databases of their own: a SQLite file, and a schema
// on the PostgreSQL server whose URL is in NIMBOT_TEST_POSTGRES.
//
// [Each] runs a test on both, and [Database.Jam] makes chosen writes fail.
// The package is for this module's tests, and may change.
package storagetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the drivers
	_ "modernc.org/sqlite"
)

// A Database is the location of one that starts empty, and is removed when its test ends.
type Database string

// Each runs a test on SQLite and then on PostgreSQL.
func Each(t *testing.T, test func(*testing.T, Database)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns the path of a file that does not exist yet.
func SQLite(t testing.TB) Database { return Database(filepath.Join(t.TempDir(), "nim.db")) }

// Postgres returns the URL of a new schema. It skips the test if there is no server.
func Postgres(t testing.TB) Database {
	t.Helper()
	server := Database(os.Getenv("NIMBOT_TEST_POSTGRES"))
	if server == "" {
		t.Skip("NIMBOT_TEST_POSTGRES is not set")
	}
	location, err := url.Parse(string(server))
	if err != nil || !server.IsPostgres() {
		t.Fatal("NIMBOT_TEST_POSTGRES must be a postgres:// URL")
	}
	schema := "nimbot_test_" + strings.ToLower(rand.Text())
	server.Exec(t, `CREATE SCHEMA `+schema)
	t.Cleanup(func() { server.Exec(t, `DROP SCHEMA `+schema+` CASCADE`) })
	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return Database(location.String())
}

// IsPostgres tells the two kinds apart.
func (d Database) IsPostgres() bool { return strings.HasPrefix(string(d), "postgres") }

// Try runs a statement on a connection of its own, behind the back of any store.
func (d Database) Try(statement string, args ...any) error {
	return d.with(func(ctx context.Context, db *sql.DB) error {
		_, err := db.ExecContext(ctx, statement, args...)
		return err
	})
}

// Exec is Try for a statement that must succeed.
func (d Database) Exec(t testing.TB, statement string, args ...any) {
	t.Helper()
	if err := d.Try(statement, args...); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}

// Jam makes some writes fail until the function that it returns is called.
// The event is such as "INSERT ON events", and the condition may refer to NEW.
func (d Database) Jam(t testing.TB, event, condition string) (unjam func()) {
	t.Helper()
	create := `CREATE TRIGGER jam BEFORE ` + event + ` FOR EACH ROW WHEN (` + condition + `) `
	if d.IsPostgres() {
		d.Exec(t, `CREATE FUNCTION jam() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';`+create+`EXECUTE FUNCTION jam()`)
		return func() { d.Exec(t, `DROP FUNCTION jam CASCADE`) }
	}
	d.Exec(t, create+`BEGIN SELECT RAISE(ABORT, 'disk full'); END`)
	return func() { d.Exec(t, `DROP TRIGGER jam`) }
}

// Dump returns every row of every table of a PostgreSQL schema, as XML.
func (d Database) Dump(t testing.TB) (dump string) {
	t.Helper()
	err := d.with(func(ctx context.Context, db *sql.DB) error {
		return db.QueryRowContext(ctx, `SELECT schema_to_xml(current_schema(), true, false, '')::text`).Scan(&dump)
	})
	if err != nil {
		t.Fatal(err)
	}
	return dump
}

func (d Database) with(use func(context.Context, *sql.DB) error) error {
	driver, source := "sqlite", string(d)+"?_pragma=busy_timeout(5000)" // a running bot may be writing
	if d.IsPostgres() {
		driver, source = "pgx", string(d)
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		return err
	}
	return errors.Join(use(context.Background(), db), db.Close()) // also during cleanup, when the test's context has ended
}

// A Carrier copies one direction of a connection until it fails, and may count, delay or lose what it reads.
type Carrier func(from, to net.Conn)

// Relayed is [Postgres] through a relay on loopback. The traffic is not encrypted, so that the carriers can read it.
func Relayed(t testing.TB, toServer, toClient Carrier) Database {
	t.Helper()
	location, err := url.Parse(string(Postgres(t)))
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := location.Host
	var running sync.WaitGroup
	t.Cleanup(func() { _ = listener.Close(); running.Wait() })
	running.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", server)
			if err != nil {
				t.Error(errors.Join(err, near.Close()))
				return
			}
			context.AfterFunc(t.Context(), func() { _, _ = near.Close(), far.Close() })
			running.Go(func() { toServer(near, far) })
			running.Go(func() { toClient(far, near) })
		}
	})
	query := location.Query()
	query.Set("sslmode", "disable")
	location.Host, location.RawQuery = listener.Addr().String(), query.Encode()
	return Database(location.String())
}
