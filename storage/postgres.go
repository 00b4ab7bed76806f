package storage

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/nimbot/nimbot/migrations"
)

const (
	// postgresPatience is how long a read or a write may take before the server counts as lost.
	postgresPatience = 5 * time.Second
	// Reads have a pool of their own, so that writes which wait for a lock do not hold them up.
	postgresPool   = 8
	postgresTables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
)

// An unescaped delimiter would turn a part of the password into a host or a database, which errors quote.
var unambiguous = regexp.MustCompile(`^\w+://([^@/?#]*@)?[^@]*$`)

func parsePostgres(location string) (*pgx.ConnConfig, error) {
	if !isPostgres(location) || !unambiguous.MatchString(location) {
		return nil, errLocation
	}
	config, err := pgx.ParseConfig(location)
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("names a certificate or key that cannot be read: %w", file.Err)
	}
	if err != nil || strings.Contains(config.Host+config.User+config.Database, "=") || strings.Contains(config.User, ":") {
		return nil, errLocation // pgx's own error may quote the password
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresPatience
	}
	config.RuntimeParams["client_encoding"] = "UTF8"
	return config, nil
}

func postgresName(c *pgx.ConnConfig) string {
	name := url.URL{Scheme: "postgres", User: url.User(c.User), Host: net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))), Path: c.Database}
	return name.String()
}

// connectPostgres returns a store that has no connection yet. Without patience it waits as long as its caller does.
func connectPostgres(config *pgx.ConnConfig, patience time.Duration) *Store {
	connect := func() pool {
		db := sql.OpenDB(postgresConnector{stdlib.GetConnector(*config)})
		db.SetMaxOpenConns(postgresPool)
		db.SetMaxIdleConns(postgresPool)
		db.SetConnMaxLifetime(time.Minute) // after a failover, the old server still answers but takes no writes
		return pool{db, patience}
	}
	return &Store{reader: connect(), writer: connect(), postgres: true}
}

type postgresConnector struct{ driver.Connector }

func (c postgresConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, withoutCause(err)
	}
	return postgresConn{conn.(*stdlib.Conn)}, nil
}

type postgresConn struct{ *stdlib.Conn }

func (postgresConn) CheckNamedValue(v *driver.NamedValue) error { return convert(v) }

func openPostgres(ctx context.Context, location string) (*Store, error) {
	config, err := parsePostgres(location)
	if err != nil {
		return nil, err
	}
	s := connectPostgres(config, postgresPatience)
	if err := s.migratePostgres(ctx, func(querier) error { return nil }); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// migratePostgres updates the schema if the database passes a check. Processes that start together take turns.
func (s *Store) migratePostgres(ctx context.Context, check func(querier) error) error {
	return transact(ctx, s.writer.DB, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock(hashtext('nimbot schema ' || current_schema()))`); err != nil {
			return err
		}
		if _, err := postgresVersion(ctx, s.writer.DB); err != nil {
			return err
		}
		if err := check(s.writer.DB); err != nil {
			return err
		}
		return unwritable(migrate(ctx, goose.DialectPostgres, s.writer.DB, bytewise{migrations.FS}))
	})
}

func postgresVersion(ctx context.Context, q querier) (int64, error) {
	encoding, err := one(ctx, q, single[string], `SHOW server_encoding`)
	if err != nil {
		return 0, err
	}
	if encoding != "UTF8" {
		return 0, fmt.Errorf("its encoding is %s, and players' names need UTF8", encoding)
	}
	return schemaVersion(ctx, q, postgresTables)
}

func inspectPostgres(ctx context.Context, location string) (*Store, int64, error) {
	config, err := parsePostgres(location)
	if err != nil {
		return nil, 0, err
	}
	config.RuntimeParams["default_transaction_read_only"] = "on"
	s := connectPostgres(config, 0)
	version, err := postgresVersion(ctx, s.reader)
	if err != nil {
		return nil, 0, errors.Join(err, s.Close())
	}
	return s, version, nil
}

func checkPostgres(ctx context.Context, location string) (exists bool, err error) {
	config, err := parsePostgres(location)
	if err != nil {
		return false, err
	}
	s := connectPostgres(config, 0)
	defer s.Close()
	version, err := postgresVersion(ctx, s.reader)
	if err != nil {
		return false, err
	}
	writable, err := one(ctx, s.reader, single[bool], `SELECT current_setting('transaction_read_only') = 'off'
		AND COALESCE(has_table_privilege(to_regclass('matches'), 'INSERT'), has_schema_privilege(current_schema(), 'CREATE'), false)`)
	if err == nil && !writable {
		err = ErrUnwritable
	}
	return version > 0, err
}

// bytewise serves migrations whose text columns compare byte by byte, as SQLite's do, whatever the server's locale.
type bytewise struct{ fs.FS }

var textType = regexp.MustCompile(`\bTEXT\b`)

func (b bytewise) Open(name string) (fs.File, error) {
	file, err := b.FS.Open(name)
	if err != nil || !strings.HasSuffix(name, ".sql") {
		return file, err
	}
	source, err := io.ReadAll(file)
	return rewritten{file, strings.NewReader(textType.ReplaceAllString(string(source), `TEXT COLLATE "C"`))}, err
}

type rewritten struct {
	fs.File
	text io.Reader
}

func (r rewritten) Read(p []byte) (int, error) { return r.text.Read(p) }
