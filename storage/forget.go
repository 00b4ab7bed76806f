package storage

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/mark"
)

// JustEnded covers the time between giving up a player's matches and forgetting them.
const JustEnded = time.Minute

const selectUnfinished = `SELECT id FROM matches WHERE host_id = $1 AND status = 'pending'
	UNION SELECT id FROM matches WHERE guest_id = $1 AND status = 'pending'
	UNION SELECT match_id FROM seats WHERE player_id = $1 AND ended_at IS NULL`

// Unfinished returns the ids of the pending and live matches that name a player, in all servers.
func (s *Store) Unfinished(ctx context.Context, player string) ([]string, error) {
	return database.Values[string](ctx, s.db.Reader(), selectUnfinished, player)
}

// BeginForgetting replaces a player's id with an alias, and erases their names, everywhere but in their past matches,
// which [Store.FinishForgetting] does. After it they are a newcomer. Their games stay, so that their opponents' records
// still add up, and so do marks of the limits that they have reached. Boards of matches that have just ended become stale.
// If they have an unfinished match it returns ErrConflict.
func (s *Store) BeginForgetting(ctx context.Context, player, alias string) error {
	if err := s.FinishForgetting(ctx, player); err != nil {
		return err
	}
	// Erasing holds up everyone's moves, so a repeated request must not do it again.
	known, err := s.knows(ctx, player)
	if err != nil || !known {
		return err
	}
	// It reaches into every server, and no match of theirs may begin between the check and the erasure.
	return s.db.Write(ctx, database.Scope{Everything: true}, func(ctx context.Context, tx *sql.Tx) error {
		unfinished, err := database.Values[string](ctx, tx, selectUnfinished, player)
		if err != nil {
			return err
		}
		if len(unfinished) > 0 {
			return ErrConflict
		}
		if err := database.MustChange(ctx, tx, ErrConflict, `INSERT INTO forgettings (player_id, alias, began_at) VALUES ($1, $2, $3)
			ON CONFLICT DO NOTHING`, player, alias, time.Now().UnixMilli()); err != nil {
			return err
		}
		for _, a := range s.abilities {
			if err := a.forget(ctx, tx, player, alias); err != nil {
				return err
			}
		}
		return nil
	})
}

// knows reports whether anything is stored of a player.
func (s *Store) knows(ctx context.Context, player string) (bool, error) {
	var rows []string
	for _, a := range s.abilities {
		rows = append(rows, a.Traces...)
		for _, table := range slices.Concat(a.Aliased, a.Deleted) {
			rows = append(rows, table+" WHERE player_id")
		}
	}
	return database.Exists(ctx, s.db.Reader(), strings.Join(rows, ` = $1) OR EXISTS (SELECT 1 FROM `)+` = $1`, player)
}

func (a Ability) forget(ctx context.Context, tx *sql.Tx, player, alias string) (err error) {
	if a.Forget != nil {
		err = a.Forget(ctx, tx, player, alias)
	}
	for _, table := range a.Aliased {
		if err == nil {
			err = database.Exec(ctx, tx, `UPDATE `+table+` SET player_id = $2 WHERE player_id = $1`, player, alias)
		}
	}
	for _, table := range a.Deleted {
		if err == nil {
			err = database.Exec(ctx, tx, `DELETE FROM `+table+` WHERE player_id = $1`, player)
		}
	}
	return err
}

func forgetMember(ctx context.Context, tx *sql.Tx, player, alias string) error {
	if err := errors.Join(markExclusions(ctx, tx, player), markSets(ctx, tx, player, time.Now().UnixMilli()-DayMillis)); err != nil {
		return err
	}
	return database.Exec(ctx, tx, `UPDATE members SET player_id = $2, name = '', username = '', likeness = '', hidden = 1 WHERE player_id = $1`, player, alias)
}

func setMark(guild, a, b string) mark.Mark { return mark.Of(guild, "set "+min(a, b)+" "+max(a, b)) }

func markSets(ctx context.Context, tx *sql.Tx, player string, since int64) error {
	type set struct {
		guild, host, guest string
		began              int64
	}
	recent, err := database.List(ctx, tx, func(s *set) []any { return []any{&s.guild, &s.host, &s.guest, &s.began} },
		`SELECT guild_id, host_id, guest_id, at FROM matches JOIN events ON match_id = id AND seq <= 2
		WHERE id IN (SELECT match_id FROM seats WHERE player_id = $1 AND ended_at > $2) AND rated = 1 AND kind = 'start' AND at > $2`, player, since)
	for _, s := range recent {
		if err := setMark(s.guild, s.host, s.guest).Save(ctx, tx, s.began+DayMillis); err != nil {
			return err
		}
	}
	return err
}
