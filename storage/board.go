package storage

import (
	"context"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Drawing says that a message shows a version of a match.
type Drawing struct {
	Match   string
	Message Message
	Version int64
	Token   string // a secret by which the message can be edited for a while; may be empty
	Told    int64  // the players have had every notice up to this version
}

// A Notice says who is still to be told of a change to a match.
type Notice struct {
	Seats   int   // 1 for the host, plus 2 for the guest
	Version int64 // of the match, after that change
}

// told ends a statement's list of assignments, given the Told of a drawing as $1.
const told = `notice = CASE WHEN notice_version <= $1 THEN 0 ELSE notice END`

// Stale returns the ids of a shard's matches whose board is behind.
func (s *Store) Stale(ctx context.Context, shard Shard) ([]string, error) {
	return database.Values[string](ctx, s.db.Reader(),
		`SELECT id FROM matches WHERE shown_version < version AND lane % $1 = $2`, shard.Count, shard.ID)
}

// Posted makes a message the board of its match. The id of a friends' chat that has been erased stays so.
func (s *Store) Posted(ctx context.Context, d Drawing) error {
	var b database.Batch
	b.MustChange(ErrNotFound, `UPDATE matches
		SET board_channel_id = CASE WHEN channel_id = '' AND `+clause.InChat+` THEN '' ELSE $2 END, board_message_id = $3, shown_version = $4, board_token = $5, `+told+` WHERE id = $6`,
		d.Told, d.Message.Channel, d.Message.ID, d.Version, d.Token, d.Match)
	notify(&b, s, d.Match, func(a Ability) hook[string] { return a.OnPosted })
	return s.db.WriteRows(ctx, b.Run)
}

// Shown records drawings of boards. One of a message that is no longer the board is ignored.
func (s *Store) Shown(ctx context.Context, drawings []Drawing) error {
	var b database.Batch
	for _, d := range drawings {
		b.Exec(`UPDATE matches SET shown_version = $2, board_token = $3, `+told+`
			WHERE id = $4 AND board_message_id = $5 AND shown_version <= $2`, d.Told, d.Version, d.Token, d.Match, d.Message.ID)
	}
	return s.db.WriteRows(ctx, b.Run)
}

// RedrawIn makes the boards of the unfinished matches in a channel stale.
func (s *Store) RedrawIn(ctx context.Context, channel string) error {
	const there = `deadline IS NOT NULL AND board_channel_id = $1`
	if found, err := database.Exists(ctx, s.db.Reader(), `matches WHERE `+there, channel); !found {
		return err
	}
	return s.db.Exec(ctx, `UPDATE matches SET version = version + 1 WHERE `+there, channel)
}
