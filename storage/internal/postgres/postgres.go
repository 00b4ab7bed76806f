// Package postgres keeps the database in a schema on a PostgreSQL server, which several processes may share.
//
// [Open] returns a [DB]. Writes run side by side, and take advisory locks for their scope. A server
// that does not answer in time counts as lost, and a commit whose answer is lost is looked up.
// [Fill] copies another database in. No error from here quotes a password.
package postgres

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/nimbot/nimbot/storage/internal/database"
)

const (
	// serverTimeout is how long a read or a write may take before the server counts as lost.
	serverTimeout = 5 * time.Second
	// Reads have a pool of their own, so that writes which wait for a lock do not hold them up.
	poolSize     = 8
	selectTables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
)

// A DB is an open database. It implements [database.DB].
type DB struct{ reader, writer database.Pool }

// connect returns a database that has no connection yet, and no timeout.
func connect(location string, readOnly bool) (*DB, error) {
	config, err := parseURL(location)
	if err != nil {
		return nil, err
	}
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], sessionName)
	if readOnly {
		config.RuntimeParams["default_transaction_read_only"] = "on"
	}
	pool := func() database.Pool {
		db := sql.OpenDB(connector{stdlib.GetConnector(*config)})
		db.SetMaxOpenConns(poolSize)
		db.SetMaxIdleConns(poolSize)
		db.SetConnMaxLifetime(time.Minute) // after a failover, the old server still answers but takes no writes
		return database.Pool{DB: db}
	}
	return &DB{pool(), pool()}, nil
}

// WithTimeout returns the same database with a limit on each read and write.
func (db DB) WithTimeout(d time.Duration) *DB {
	db.reader.Timeout, db.writer.Timeout = d, d
	return &db
}

// Reader returns the pool for reads.
func (db *DB) Reader() database.Pool { return db.reader }

// Damage finds none: the server guards its own structure and foreign keys.
func (*DB) Damage(context.Context, *sql.Tx) ([]string, error) { return nil, nil }

// Scrub does nothing: erased rows are left to the server's own vacuum.
func (*DB) Scrub(context.Context) {}

// Alone is never certain: a process may be between two connections.
func (*DB) Alone() bool { return false }

// Close closes both pools.
func (db *DB) Close() error { return errors.Join(db.reader.Close(), db.writer.Close()) }

// A connector makes connections that convert arguments as SQLite's do.
type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, database.HideDeadline(err)
	}
	return connection{conn.(*stdlib.Conn)}, nil
}

type connection struct{ *stdlib.Conn }

func (connection) CheckNamedValue(v *driver.NamedValue) error { return database.Convert(v) }

// Open connects to the database at a URL, and brings its schema up to date.
func Open(ctx context.Context, location string, log *slog.Logger) (database.DB, error) {
	db, err := connect(location, false)
	if err != nil {
		return nil, err
	}
	err = db.updateSchema(ctx, func(ctx context.Context, version int64) error {
		if version <= 0 || version == database.LatestVersion() {
			return nil
		}
		// A process of an older release checks the schema only when it starts, and would spoil a newer one.
		if inUse, err := botRuns(ctx, db.writer, version); err != nil || inUse {
			return cmp.Or(err, database.ErrInUse)
		}
		log.Info("upgrading the database")
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db.WithTimeout(serverTimeout), nil
}

// OpenReadOnly connects to an existing database so that every write fails, and returns the schema version.
func OpenReadOnly(ctx context.Context, location string) (database.DB, int64, error) {
	return inspect(ctx, location, true)
}

// Check is [OpenReadOnly] that also refuses a database which this user cannot write.
func Check(ctx context.Context, location string) (database.DB, int64, error) {
	return inspect(ctx, location, false)
}

func inspect(ctx context.Context, location string, readOnly bool) (database.DB, int64, error) {
	db, err := connect(location, readOnly)
	if err != nil {
		return nil, 0, err
	}
	version, err := schemaVersion(ctx, db.reader)
	if err == nil && !readOnly {
		err = checkWritable(ctx, db.reader)
	}
	if err == nil && version <= 0 {
		err = database.ErrMissing
	}
	if err != nil {
		return nil, 0, errors.Join(err, db.Close())
	}
	return db, version, nil
}

// sessionName tells this release's connections from those of the first, unless the URL gives them a name.
const sessionName = "nimbot (Discord bot)"

// InUse reports whether a bot of any release runs on the database at a URL, or did until some seconds ago.
func InUse(ctx context.Context, location string) (bool, error) {
	db, version, err := OpenReadOnly(ctx, location)
	if errors.Is(err, database.ErrMissing) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer db.Close()
	return botRuns(ctx, db.Reader(), version)
}

func botRuns(ctx context.Context, q database.Querier, version int64) (bool, error) {
	now := time.Now().UnixMilli()
	if version > 1 { // a process checks in every few seconds, and out when it stops
		return database.Exists(ctx, q, `runners WHERE ABS(seen_at - $1) < 8000`, now)
	}
	// The first release leaves a trace only at each of Discord's heartbeats, some 41 s apart.
	// That it has stopped shows sooner if no stranger is connected any more.
	return database.Value[bool](ctx, q, `SELECT EXISTS (SELECT 1 FROM shards WHERE ABS(seen_at - $1) < 90000) AND EXISTS (SELECT 1
		FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user AND application_name <> $2)`, now, sessionName)
}

// errLocation is the refusal of a database's location. It quotes none of it, as it may hold a password.
var errLocation = errors.New("must be the path of a SQLite file, or a URL such as " +
	"postgres://user:password@host:5432/database, with any @ / ? # & or % in the password percent-encoded")

var (
	errSSLMode   = errors.New("has an sslmode that is none of disable, allow, prefer, require, verify-ca and verify-full")
	errParameter = errors.New("has a parameter after its ? that PostgreSQL's clients do not accept: check each one's value")
)

// IsURL reports whether a location is meant for PostgreSQL.
func IsURL(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// An unescaped delimiter would turn a part of the password into a host or a database, which errors quote.
var unambiguous = regexp.MustCompile(`^\w+://([^@/?#]*@)?[^@]*$`)

func parseURL(location string) (*pgx.ConnConfig, error) {
	if !IsURL(location) || !unambiguous.MatchString(location) {
		return nil, errLocation
	}
	config, err := pgx.ParseConfig(location)
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("names a certificate or key that cannot be read: %w", file.Err)
	}
	if base, _, _ := strings.Cut(location, "?"); err != nil {
		if strings.Contains(err.Error(), "sslmode is invalid") { // pgx has no value for this error
			return nil, errSSLMode
		}
		if _, err := pgx.ParseConfig(base); err == nil {
			return nil, errParameter
		}
	}
	if err != nil || strings.Contains(config.Host+config.User+config.Database, "=") || strings.Contains(config.User, ":") {
		return nil, errLocation // pgx's own error may quote the password
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = serverTimeout
	}
	config.RuntimeParams["client_encoding"] = "UTF8"
	return config, nil
}

// Name returns a URL without its password, or an error that quotes none of it.
func Name(location string) (string, error) {
	c, err := parseURL(location)
	if err != nil {
		return "", err
	}
	name := url.URL{Scheme: "postgres", User: url.User(c.User), Host: net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))), Path: c.Database}
	return name.String(), nil
}
