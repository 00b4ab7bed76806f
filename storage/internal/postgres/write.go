package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// Advisory locks are shared by a whole database, so their keys name the schema.
const (
	writersKey = `hashtext('nimbot writers ' || current_schema())`
	lockGuild  = `SELECT pg_advisory_xact_lock(hashtext('nimbot ' || current_schema()), hashtext($1))`
	lockPlayer = `SELECT pg_advisory_xact_lock(hashtext('nimbot players ' || current_schema()), hashtext($1))`
)

// Write makes a change, and tries again after a deadlock. Once it has begun it ignores ctx,
// because nobody would know whether a cancelled commit took effect.
func (db *DB) Write(ctx context.Context, scope database.Scope, c database.Change) error {
	if err := ctx.Err(); err != nil {
		return database.Unwritable(err)
	}
	ctx = context.WithoutCancel(ctx)
	var committing string // the id of the transaction, once only its commit is left
	err := db.writer.Within(ctx, func(ctx context.Context) error {
		for {
			committing = ""
			err := database.Transact(ctx, db.writer.DB, func(ctx context.Context, tx *sql.Tx) error {
				id, err := lock(ctx, tx, scope, db.writer.Timeout)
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
		err = db.outcome(ctx, committing, err)
	}
	return database.Unwritable(err)
}

// lock takes a scope's locks, the widest first, and returns the id of the transaction.
// It tells the server to end the transaction if this process hangs, so that the locks are freed.
func lock(ctx context.Context, tx *sql.Tx, scope database.Scope, timeout time.Duration) (string, error) {
	function := "pg_advisory_xact_lock_shared"
	if scope.Everything {
		function = "pg_advisory_xact_lock"
	}
	id, err := database.Value[string](ctx, tx, `SELECT pg_current_xact_id()::text
		FROM set_config('idle_in_transaction_session_timeout', $1, true), `+function+`(`+writersKey+`)`,
		strconv.FormatInt((timeout/2).Milliseconds(), 10))
	if err != nil {
		return "", err
	}
	var b database.Batch
	for _, guild := range slices.Compact(slices.Sorted(slices.Values(scope.Guilds))) {
		b.Exec(lockGuild, guild)
	}
	for _, player := range slices.Sorted(slices.Values(scope.Players)) {
		b.Exec(lockPlayer, player)
	}
	return id, b.Run(ctx, tx)
}

// lostRace reports whether the server undid a transaction so that another could go on.
func lostRace(err error) bool {
	const serializationFailure, deadlock = "40001", "40P01"
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (e.Code == serializationFailure || e.Code == deadlock)
}

// outcome asks what became of a commit that failed, since it may be only the answer that was lost.
func (db *DB) outcome(ctx context.Context, transaction string, failure error) error {
	return db.askUntilSure(ctx, failure, func(ctx context.Context) (bool, error) {
		status, err := database.Value[string](ctx, db.reader, `SELECT pg_xact_status($1::text::xid8)`, transaction)
		if status == "committed" {
			return true, nil
		}
		// A server that lost the transaction in a crash calls its id invalid, and will soon give it to another.
		const invalidParameter = "22023"
		refusal, refused := errors.AsType[*pgconn.PgError](err)
		return status == "aborted" || refused && refusal.Code == invalidParameter, failure
	})
}

// askUntilSure asks about a commit that seemed to fail, until the server knows its outcome or counts as lost.
func (db *DB) askUntilSure(ctx context.Context, failure error, ask func(context.Context) (sure bool, outcome error)) error {
	return db.writer.Within(ctx, func(ctx context.Context) error {
		for {
			if sure, outcome := ask(ctx); sure {
				return outcome
			}
			select {
			case <-ctx.Done():
				return fmt.Errorf("%w (the server did not say whether the commit took effect)", failure)
			case <-time.After(50 * time.Millisecond):
			}
		}
	})
}

// MayWrite is a condition that waits for any write whose scope is everything, and then keeps such writes out until the commit.
const MayWrite = `(SELECT true FROM pg_advisory_xact_lock_shared(` + writersKey + `))`

// A Statement is a write that commits by itself. It must include [MayWrite], and take effect only once however often
// it runs. With inDoubt an earlier run may have taken effect, and it must succeed if it finds that one has.
type Statement func(ctx context.Context, q database.Querier, inDoubt bool) error

// WriteStatement is [DB.Write] in one round trip. There is no transaction id to ask about
// if the answer is lost, so the statement is repeated until the server answers.
func (db *DB) WriteStatement(ctx context.Context, s Statement) error {
	if err := ctx.Err(); err != nil {
		return database.Unwritable(err)
	}
	ctx = context.WithoutCancel(ctx)
	var inDoubt bool
	failure := db.writer.Within(ctx, func(ctx context.Context) error {
		conn, err := db.writer.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		for err = s(ctx, conn, false); lostRace(err); {
			err = s(ctx, conn, false)
		}
		inDoubt = !settled(err) && !undone(err)
		return err
	})
	if !inDoubt {
		return database.Unwritable(failure)
	}
	return database.Unwritable(db.askUntilSure(ctx, failure, func(ctx context.Context) (bool, error) {
		err := s(ctx, db.writer.DB, true)
		return settled(err), err
	}))
}

// settled reports whether a statement succeeded or was refused, rather than the database failing.
func settled(err error) bool { return !errors.Is(database.Unwritable(err), database.ErrUnwritable) }

// undone reports whether the server rolled a statement back. An error that ends the session may come after the commit.
func undone(err error) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && e.SeverityUnlocalized == "ERROR"
}
