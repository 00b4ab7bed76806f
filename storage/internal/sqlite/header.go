package sqlite

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// A field is a number in the file's header that SQLite leaves to the program.
type field string

const (
	stampField field = "application_id" // see checkLog
	owedField  field = "user_version"   // see Scrub
)

func (f field) read(ctx context.Context, q database.Querier) (int32, error) {
	return database.Value[int32](ctx, q, `PRAGMA `+string(f))
}

// change gives the field the value that next makes of its present one, and returns that.
func (f field) change(ctx context.Context, writer *sql.DB, next func(int32) int32) (value int32, err error) {
	err = database.Transact(ctx, writer, func(ctx context.Context, tx *sql.Tx) error {
		was, err := f.read(ctx, tx)
		if value = next(was); err != nil || value == was {
			return err
		}
		// A pragma takes no argument. Prepared by hand, its text is not kept for ever.
		statement, err := tx.PrepareContext(ctx, fmt.Sprintf(`PRAGMA %s = %d`, f, value))
		if err != nil {
			return err
		}
		defer statement.Close()
		_, err = statement.ExecContext(ctx)
		return err
	})
	return value, err
}
