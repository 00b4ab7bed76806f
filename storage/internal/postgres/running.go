package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
)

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
		return database.Value[bool](ctx, q, `SELECT EXISTS (SELECT 1 FROM runners WHERE ABS(seen_at - $1) < 8000)`, now)
	}
	// The first release leaves a trace only at each of Discord's heartbeats, some 41 s apart.
	// That it has stopped shows sooner if no stranger is connected any more.
	return database.Value[bool](ctx, q, `SELECT EXISTS (SELECT 1 FROM shards WHERE ABS(seen_at - $1) < 90000) AND EXISTS (SELECT 1
		FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user AND application_name <> $2)`, now, sessionName)
}
