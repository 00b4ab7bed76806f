// Package hosting is what a host does with a database: checking, backup, restore and copy. It also records
// which application owns it, which processes run on it, and where their commands are registered.
package hosting

import (
	"context"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Store is the part of a database that this package keeps.
type Store struct{ db database.Handle }

// New returns that part of a store.
func New(s *storage.Store) *Store { return &Store{s.SQL()} }

// Ability lists this package's tables. Nothing in them is a player's, or is erased with a server.
func Ability() storage.Ability {
	return storage.Ability{Others: []string{"owner", "runners", "command_scopes"}}
}

// CommandScopes returns the places where an application's commands may be registered.
func (s *Store) CommandScopes(ctx context.Context, application string) ([]string, error) {
	return database.Values[string](ctx, s.db.Reader(), `SELECT scope FROM command_scopes WHERE application_id = $1 ORDER BY scope`, application)
}

// SetCommandScope adds a place to the [Store.CommandScopes], or takes it out.
func (s *Store) SetCommandScope(ctx context.Context, application, scope string, registered bool) error {
	if registered {
		return s.db.Exec(ctx, `INSERT INTO command_scopes (application_id, scope) VALUES ($1, $2) ON CONFLICT DO NOTHING`, application, scope)
	}
	return s.db.Exec(ctx, `DELETE FROM command_scopes WHERE application_id = $1 AND scope = $2`, application, scope)
}
