package storage

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/mark"
)

// isExcluded holds for the row of a member whom an admin has hidden.
const isExcluded = `hidden = 1`

// Excluded reports whether an admin has hidden a player, even one who has been forgotten since.
func (s *Store) Excluded(ctx context.Context, m Member) (bool, error) {
	return excluded(ctx, s.db.Reader(), m)
}

func excluded(ctx context.Context, q database.Querier, m Member) (bool, error) {
	hidden, err := database.Exists(ctx, q, `members WHERE player_id = $1 AND guild_id = $2 AND `+isExcluded, m.Player, m.Guild)
	if err != nil || hidden {
		return hidden, err
	}
	return exclusionMark(m).Exists(ctx, q)
}

// ResumeExclusion hides a member again who was forgotten while excluded. Call it before their first score is stored.
func ResumeExclusion(ctx context.Context, tx *sql.Tx, m Member) error {
	marked, err := exclusionMark(m).Remove(ctx, tx)
	if marked {
		err = database.Exec(ctx, tx, `UPDATE members SET hidden = 1 WHERE player_id = $1 AND guild_id = $2`, m.Player, m.Guild)
	}
	return err
}

// Hide takes a player off a server's leaderboards, or puts them back. Their results count either way.
func (s *Store) Hide(ctx context.Context, guild string, player Player, hidden bool) error {
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		if err := SaveMembers(ctx, tx, guild, []Player{player}); err != nil {
			return err
		}
		if _, err := exclusionMark(Member{guild, player.ID}).Remove(ctx, tx); err != nil {
			return err
		}
		if err := database.Exec(ctx, tx, `UPDATE members SET hidden = $3 WHERE `+clause.IsMember, player.ID, guild, database.Flag(hidden)); err != nil {
			return err
		}
		if hidden {
			if err := notify(ctx, tx, s, Member{guild, player.ID}, func(a Ability) hook[Member] { return a.OnExcluded }); err != nil {
				return err
			}
		}
		return notify(ctx, tx, s, Member{guild, player.ID}, func(a Ability) hook[Member] { return a.OnListing })
	})
}

func exclusionMark(m Member) mark.Mark { return mark.Of(m.Guild, "excluded "+m.Player) }

func markExclusions(ctx context.Context, tx *sql.Tx, player string) error {
	guilds, err := database.Values[string](ctx, tx, `SELECT guild_id FROM members WHERE player_id = $1 AND `+isExcluded, player)
	for _, guild := range guilds {
		if err := exclusionMark(Member{guild, player}).Save(ctx, tx, 0); err != nil {
			return err
		}
	}
	return err
}

// ErrExcluded is the refusal to let an excluded member take part.
var ErrExcluded = database.Refuse("the member is excluded")

// AdmitPerson makes someone a member, or returns ErrExcluded.
func AdmitPerson(ctx context.Context, tx *sql.Tx, guild string, p Person) error {
	barred, err := excluded(ctx, tx, Member{guild, p.ID})
	if err != nil {
		return err
	}
	if barred {
		return ErrExcluded
	}
	return savePeople(ctx, tx, guild, []Person{p})
}

// MarkOnce returns ErrConflict if the same deed has been marked in a server and has not expired. Only its keyed hash is stored.
func (s *Store) MarkOnce(ctx context.Context, guild, deed string, until int64) error {
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		if done, err := mark.Of(guild, deed).Exists(ctx, tx); err != nil || done {
			return cmp.Or(err, ErrConflict)
		}
		return mark.Of(guild, deed).Save(ctx, tx, until)
	})
}

// Unmark undoes [Store.MarkOnce].
func (s *Store) Unmark(ctx context.Context, guild, deed string) error {
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		_, err := mark.Of(guild, deed).Remove(ctx, tx)
		return err
	})
}
