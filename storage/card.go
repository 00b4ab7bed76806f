package storage

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Card is a public message, other than a board, that is kept up to date. What it shows is stored by its kind.
type Card struct {
	ID         string
	Kind       string
	Guild      string
	Locale     string // when read, the server's fixed language if it has one
	WithoutBot bool   // it is read from the server, and not stored
	Deadline   int64  // 0 once nothing is awaited
	Allowance  int64  // if not 0, the deadline ends a span of this length, and downtime moves it. It is written, never read
	Version    int64
	Edition    int64 // how often it has been started afresh, as a new message
	CardDrawing
}

// A CardDrawing is what is known of a card's message.
type CardDrawing struct {
	Message Message     // its ID is empty until the card is posted
	Shown   int64       // the version that it shows
	Token   string      // a secret by which it can be edited for a while; may be empty
	Tried   time.Time   // when a post began that may have arrived; else zero
	Failure CardFailure // empty unless drawing was given up
}

// A CardFailure is why a message cannot be drawn. Its values are stored.
type CardFailure string

// TimeOrZero reads a stored time, which is 0 where there is none.
func TimeOrZero(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis)
}

// MillisOrZero is the reverse of [TimeOrZero].
func MillisOrZero(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// Card returns the card with an id, or ErrNotFound.
func (s *Store) Card(ctx context.Context, id string) (Card, error) {
	return ReadCard(ctx, s.db.Reader(), id)
}

// ReadCard is [Store.Card] within a transaction.
func ReadCard(ctx context.Context, q database.Querier, id string) (Card, error) {
	var tried int64
	c, err := database.One(ctx, q, func(c *Card) []any {
		return []any{&c.ID, &c.Kind, &c.Guild, &c.Locale, &c.WithoutBot, &c.Deadline, &c.Version, &c.Edition,
			&c.Message.Channel, &c.Message.ID, &c.Shown, &c.Token, &tried, &c.Failure}
	}, `SELECT id, kind, guild_id, COALESCE((SELECT NULLIF(language, '') FROM guilds WHERE guilds.guild_id = cards.guild_id), locale),
		`+strings.ReplaceAll(withoutBot, "matches.", "cards.")+`, COALESCE(deadline, 0), version, edition,
		channel_id, message_id, shown_version, token, tried_at, failure FROM cards WHERE id = $1`, id)
	c.Tried = TimeOrZero(tried)
	return c, err
}

// DueCards returns the ids of at most n of a shard's cards whose deadline has come by a time.
// The latest come first, so that a crowd of them holds up none that falls due after it.
func (s *Store) DueCards(ctx context.Context, shard Shard, by int64, n int) ([]string, error) {
	return database.Values[string](ctx, s.db.Reader(), `SELECT id FROM cards WHERE deadline <= $1 AND lane % $2 = $3
		ORDER BY deadline DESC LIMIT $4`, by, shard.Count, shard.ID, n)
}

// StaleCards returns the ids of a shard's cards that are behind, but for those that were made or drawn within
// the last pause and have had no urgent change. Edits come first, and then the posts that were asked for last.
func (s *Store) StaleCards(ctx context.Context, shard Shard, pause time.Duration) ([]string, error) {
	now := time.Now() // the range reaches ahead too, but not far, since the clock may have been set back
	return database.Values[string](ctx, s.db.Reader(), `SELECT id FROM cards WHERE shown_version < version AND failure = ''
		AND lane % $1 = $2 AND (shown_version < urgent_version OR drawn_at NOT BETWEEN $3 AND $4)
		ORDER BY message_id = '', CASE WHEN message_id = '' THEN -drawn_at ELSE drawn_at END`,
		shard.Count, shard.ID, now.Add(-pause).UnixMilli(), now.Add(pause).UnixMilli())
}

// UnpostedCards returns the ids of a channel's cards that have no message because of a failure.
func (s *Store) UnpostedCards(ctx context.Context, guild, channel, failure string) ([]string, error) {
	return database.Values[string](ctx, s.db.Reader(), `SELECT id FROM cards WHERE guild_id = $1 AND channel_id = $2
		AND message_id = '' AND failure = $3 ORDER BY drawn_at`, guild, channel, failure)
}

// RecordCard stores what became of a card's message. It returns ErrConflict if the card has been
// posted, moved, started afresh or deleted since it was read.
func (s *Store) RecordCard(ctx context.Context, was Card, d CardDrawing) error {
	return s.db.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error {
		return database.MustChange(ctx, tx, ErrConflict, `UPDATE cards SET channel_id = $1, message_id = $2, shown_version = $3, token = $4,
			tried_at = $5, failure = $6, drawn_at = $7 WHERE id = $8 AND edition = $9 AND message_id = $10 AND tried_at = $11`,
			d.Message.Channel, d.Message.ID, d.Shown, d.Token, MillisOrZero(d.Tried), string(d.Failure), time.Now().UnixMilli(),
			was.ID, was.Edition, was.Message.ID, MillisOrZero(was.Tried))
	})
}

// The rest of this file is for the transactions in which a kind of card changes its own tables.

// InsertCard stores a new card's id, kind, place and deadline. The answer to the command has a few seconds to post it.
func InsertCard(ctx context.Context, tx *sql.Tx, c Card) error {
	return database.MustChange(ctx, tx, ErrIDTaken, `INSERT INTO cards (id, kind, guild_id, lane, channel_id, locale, deadline, drawn_at, allowance_ms)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`,
		c.ID, c.Kind, c.Guild, shardKey(c.Guild), c.Message.Channel, c.Locale, database.OrNull(c.Deadline), time.Now().UnixMilli(), c.Allowance)
}

// TouchCard has a card redrawn within some seconds, or returns ErrNotFound. It also locks the card until the commit.
func TouchCard(ctx context.Context, tx *sql.Tx, id string) error {
	return database.MustChange(ctx, tx, ErrNotFound, `UPDATE cards SET version = version + 1 WHERE id = $1`, id)
}

// HurryCard is TouchCard for a change that must be shown at once. It is worth another try after a failure.
func HurryCard(ctx context.Context, tx *sql.Tx, id string) error {
	return database.MustChange(ctx, tx, ErrNotFound, `UPDATE cards SET version = version + 1, urgent_version = version + 1, failure = '' WHERE id = $1`, id)
}

// RenewCard has a card posted at once as a new message in a channel. The old message stays as it is.
func RenewCard(ctx context.Context, tx *sql.Tx, id, channel string) error {
	if err := database.Exec(ctx, tx, `UPDATE cards SET edition = edition + 1, channel_id = $2, message_id = '', token = '', tried_at = 0
		WHERE id = $1`, id, channel); err != nil {
		return err
	}
	return HurryCard(ctx, tx, id)
}

// SetCardDeadline says when the sweep is to hand a card to the referee. 0 is never. Downtime does not move it.
func SetCardDeadline(ctx context.Context, tx *sql.Tx, id string, deadline int64) error {
	return database.MustChange(ctx, tx, ErrNotFound, `UPDATE cards SET deadline = $2, allowance_ms = 0 WHERE id = $1`, id, database.OrNull(deadline))
}
