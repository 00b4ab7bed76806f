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
	if marked, err := exclusionMark(m).Exists(ctx, tx); !marked {
		return err
	}
	return setHidden(m, true).Run(ctx, tx)
}

// setHidden keeps a member's exclusion, or its end, in their row and no longer in a mark.
func setHidden(m Member, hidden bool) *database.Batch {
	b := &database.Batch{exclusionMark(m).Remove}
	b.Exec(`UPDATE members SET hidden = $3 WHERE `+clause.IsMember, m.Player, m.Guild, database.Flag(hidden))
	return b
}

// Hide takes a player off a server's leaderboards, or puts them back. Their results count either way.
func (s *Store) Hide(ctx context.Context, guild string, player Player, hidden bool) error {
	var b database.Batch
	m := Member{guild, player.ID}
	b.Exec(saveMember, player.ID, guild, player.Name)
	b.Add(setHidden(m, hidden).Run)
	if hidden {
		notify(&b, s, m, func(a Ability) hook[Member] { return a.OnExcluded })
	}
	notify(&b, s, m, func(a Ability) hook[Member] { return a.OnListing })
	return s.db.WriteGuild(ctx, guild, b.Run)
}

func exclusionMark(m Member) mark.Mark { return mark.Of(m.Guild, "excluded "+m.Player) }

// ErrExcluded is the refusal to let an excluded member take part.
var ErrExcluded = database.Refuse("the member is excluded")

// AdmitPerson makes someone a member, or returns ErrExcluded.
func AdmitPerson(ctx context.Context, tx *sql.Tx, guild string, p Person) error {
	if barred, err := excluded(ctx, tx, Member{guild, p.ID}); err != nil || barred {
		return cmp.Or(err, ErrExcluded)
	}
	return database.Exec(ctx, tx, savePerson, p.row(guild)...)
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
	return s.db.WriteGuild(ctx, guild, mark.Of(guild, deed).Remove)
}
