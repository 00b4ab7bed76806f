// Package locate tells the path of a SQLite file from the URL of a PostgreSQL database, and names either without a password.
package locate

import (
	"context"
	"fmt"
	"regexp"

	"github.com/nimbot/nimbot/storage/internal/postgres"
)

// address matches URLs, lists of settings, and user:password@host, but not C:\ada@home.
var address = regexp.MustCompile(`(?i)://|^\W*postgres(ql)?:|(password|pwd)\s*=|(^|[\s;])(host|dbname|user)\s*=|:[^/\\]*@|^[^/\\:]{2,}:.*@`)

// IsAddress reports whether text looks like the address of a server, well formed or not, and so must not be shown.
func IsAddress(text string) bool { return address.MatchString(text) }

// Name returns a location without its password, or an error that quotes none of it.
// A location is the path of a SQLite file or the URL of a PostgreSQL database.
func Name(location string) (string, error) {
	if !IsAddress(location) {
		return location, nil
	}
	return postgres.Name(location)
}

// An Operation does something with the database at a location.
type Operation[T any] func(ctx context.Context, location string) (T, error)

// ByKind runs the operation for a location's kind of database, and names the database in its error.
func ByKind[T any](ctx context.Context, location string, onSQLite, onPostgres Operation[T]) (result T, err error) {
	name, err := Name(location)
	if err != nil {
		return result, fmt.Errorf("the database %w", err)
	}
	run := onSQLite
	if postgres.IsURL(location) {
		run = onPostgres
	}
	if result, err = run(ctx, location); err != nil {
		return result, fmt.Errorf("database %s: %w", name, err)
	}
	return result, nil
}

// Refuse is the operation for a kind of database that cannot do what is asked.
func Refuse[T any](err error) Operation[T] {
	return func(context.Context, string) (none T, _ error) { return none, err }
}
