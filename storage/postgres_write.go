package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// A scope is what a write must have to itself, beyond the rows that it changes.
// With SQLite's single writer, every write has everything.
type scope struct {
	guilds     []string // their seasons, seats, standings, scores and census
	everything bool
}

func inGuild(id string) scope { return scope{guilds: []string{id}} }

// Advisory locks are shared by a whole database, so their keys name the schema.
const (
	writersKey = `hashtext('nimbot writers ' || current_schema())`
	lockGuild  = `SELECT pg_advisory_xact_lock(hashtext('nimbot ' || current_schema()), hashtext($1))`
)

// writePostgres heeds ctx only until the change is begun: to cancel a commit would leave its outcome open.
func (s *Store) writePostgres(ctx context.Context, needs scope, c change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	var committing string // the id of the transaction, once only its commit is left
	err := s.writer.within(ctx, func(ctx context.Context) error {
		for {
			committing = ""
			err := transact(ctx, s.writer.DB, func(ctx context.Context, tx *sql.Tx) error {
				id, err := needs.claim(ctx, tx, s.writer.patience)
				if err == nil {
					err = c(ctx, tx)
				}
				if err == nil {
					committing = id
				}
				return err
			})
			if !lostRace(err) {
				return err
			}
		}
	})
	if err != nil && committing != "" {
		return s.outcome(ctx, committing, err)
	}
	return err
}

// claim takes the scope's locks, the widest first, and returns the id of the transaction.
// It has the server end the transaction if this process falls silent, which would else keep the locks.
func (needs scope) claim(ctx context.Context, tx *sql.Tx, patience time.Duration) (string, error) {
	lock := "pg_advisory_xact_lock_shared"
	if needs.everything {
		lock = "pg_advisory_xact_lock"
	}
	id, err := one(ctx, tx, single[string], `SELECT pg_current_xact_id()::text
		FROM set_config('idle_in_transaction_session_timeout', $1, true), `+lock+`(`+writersKey+`)`,
		strconv.FormatInt((patience/2).Milliseconds(), 10))
	if err != nil {
		return "", err
	}
	for _, guild := range slices.Compact(slices.Sorted(slices.Values(needs.guilds))) {
		if _, err := tx.ExecContext(ctx, lockGuild, guild); err != nil {
			return "", err
		}
	}
	return id, nil
}

// lostRace reports whether the server undid a transaction so that another could go on.
func lostRace(err error) bool {
	const serializationFailure, deadlock = "40001", "40P01"
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (e.Code == serializationFailure || e.Code == deadlock)
}

// outcome asks what became of a commit that failed, since it may be only the answer that was lost.
func (s *Store) outcome(ctx context.Context, transaction string, failure error) error {
	ctx, cancel := s.reader.bound(ctx)
	defer cancel()
	for {
		status, err := one(ctx, s.reader, single[string], `SELECT pg_xact_status($1::text::xid8)`, transaction)
		// A server that lost the transaction in a crash calls its id invalid, and will soon give it to another.
		const invalidParameter = "22023"
		switch refusal, _ := errors.AsType[*pgconn.PgError](err); {
		case status == "committed":
			return nil
		case status == "aborted", refusal != nil && refusal.Code == invalidParameter:
			return failure
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w (the server did not say whether the commit took effect)", failure)
		case <-time.After(50 * time.Millisecond):
		}
	}
}
