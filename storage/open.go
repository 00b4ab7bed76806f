package storage

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// errLocation is the refusal of a database's location. It quotes none of it, as it may hold a password.
var errLocation = errors.New("must be the path of a SQLite file, or a URL such as " +
	"postgres://user:password@host:5432/database, with any @ / ? # & or % in the password percent-encoded")

// address matches URLs, lists of settings, and user:password@host, but not C:\ada@home.
var address = regexp.MustCompile(`(?i)://|^\W*postgres(ql)?:|(password|pwd)\s*=|(^|[\s;])(host|dbname|user)\s*=|:[^/\\]*@|^[^/\\:]{2,}:.*@`)

// IsAddress reports whether text looks like the address of a server, well formed or not, and so must not be shown.
func IsAddress(text string) bool { return address.MatchString(text) }

func isPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Name returns a location without its password, or an error that quotes none of it.
// A location is the path of a SQLite file or the URL of a PostgreSQL database.
func Name(location string) (string, error) {
	if !IsAddress(location) {
		return location, nil
	}
	config, err := parsePostgres(location)
	if err != nil {
		return "", err
	}
	return postgresName(config), nil
}

// Open opens the database at a location and brings its schema up to date. It creates a missing SQLite file.
// A database that is not nimbot's, or that a newer release wrote, is refused untouched.
func Open(ctx context.Context, location string) (*Store, error) {
	return visit(ctx, location, openSQLite, openPostgres)
}

// OpenReadOnly opens an existing database and never changes it, so it is safe beside a running bot.
// It refuses a schema that is not up to date with ErrOlder.
func OpenReadOnly(ctx context.Context, location string) (*Store, error) {
	return visit(ctx, location, reading(inspectSQLite, checkCurrent), reading(inspectPostgres, checkCurrent))
}

// Check reports whether a database is at a location, and why [Open] would refuse it. It leaves nothing
// behind. It is for a process that does not have the database open, whose file locks it would drop.
func Check(ctx context.Context, location string) (exists bool, err error) {
	return visit(ctx, location, checkSQLite, checkPostgres)
}

type visitor[T any] func(ctx context.Context, location string) (T, error)

// visit calls the visitor for a location's kind of database, and names the database in its error.
func visit[T any](ctx context.Context, location string, sqlite, postgres visitor[T]) (result T, err error) {
	name, err := Name(location)
	if err != nil {
		return result, fmt.Errorf("the database %w", err)
	}
	chosen := sqlite
	if isPostgres(location) {
		chosen = postgres
	}
	if result, err = chosen(ctx, location); err != nil {
		return result, fmt.Errorf("database %s: %w", name, err)
	}
	return result, nil
}

// reading returns a visitor that opens a store for reading, if its schema is acceptable.
func reading(inspect func(context.Context, string) (*Store, int64, error), accept func(version int64) error) visitor[*Store] {
	return func(ctx context.Context, location string) (*Store, error) {
		s, version, err := inspect(ctx, location)
		if err != nil {
			return nil, err
		}
		if err := accept(version); err != nil {
			return nil, errors.Join(err, s.Close())
		}
		return s, nil
	}
}
