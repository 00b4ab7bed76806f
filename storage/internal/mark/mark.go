// Package mark stores facts that outlive a player's erasure, so that being forgotten lifts no limit.
package mark

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Mark is one such fact. Only its keyed hash is stored.
// That can be recognised when the player returns, but leads to none of their games.
type Mark struct{ guild, fact string }

// Of returns the mark of a fact in a server, or with "" in all.
func Of(guild, fact string) Mark { return Mark{guild, fact} }

// hash returns what is stored for the mark, or ErrNotFound if no mark has been saved yet.
func (m Mark) hash(ctx context.Context, q database.Querier) (string, error) {
	key, err := database.Value[string](ctx, q, `SELECT secret FROM mark_key`)
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(m.guild + " " + m.fact))
	return hex.EncodeToString(mac.Sum(nil)), err
}

// Save stores the mark until a time, or with 0 until it is removed.
func (m Mark) Save(ctx context.Context, tx *sql.Tx, until int64) error {
	if err := database.Exec(ctx, tx, `INSERT INTO mark_key (id, secret) VALUES (1, $1) ON CONFLICT DO NOTHING`, rand.Text()); err != nil {
		return err
	}
	hash, err := m.hash(ctx, tx)
	if err != nil {
		return err
	}
	return database.Insert(ctx, tx, "marks", `hash, guild_id, expires_at`, []any{hash, m.guild, database.OrNull(until)})
}

// Expiries returns when each stored copy of the mark expires.
func (m Mark) Expiries(ctx context.Context, q database.Querier) ([]int64, error) {
	hash, err := m.hash(ctx, q)
	if err != nil {
		return database.OrZero[[]int64](nil, err)
	}
	return database.Values[int64](ctx, q, `SELECT COALESCE(expires_at, 0) FROM marks WHERE hash = $1`, hash)
}

// Exists reports whether the mark is stored.
func (m Mark) Exists(ctx context.Context, q database.Querier) (bool, error) {
	copies, err := m.Expiries(ctx, q)
	return len(copies) > 0, err
}

// Remove deletes the mark, if it is there.
func (m Mark) Remove(ctx context.Context, tx *sql.Tx) error {
	hash, err := database.OrZero(m.hash(ctx, tx))
	if err != nil {
		return err
	}
	return database.Exec(ctx, tx, `DELETE FROM marks WHERE hash = $1`, hash)
}
