package storage

import (
	"context"

	"github.com/nimbot/nimbot/storage/internal/database"
)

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
