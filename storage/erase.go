package storage

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/storage/internal/database"
)

var errErasing = database.Refuse("the server is being erased")

// erasureStep is how many matches, players, leaderboards or marks one write erases, since moves wait behind it.
const erasureStep = 25

// An Erasure finds keys in a server ($1), and deletes the rows of each key ($2). Finding them holds up
// no writer, so it needs no index that every move would have to keep up.
type Erasure struct {
	Keys    string
	Deletes []string
}

// EraseBy returns the erasure of some tables that have a guild_id, by the values of a column that they share.
func EraseBy(column string, tables ...string) (e Erasure) {
	var keys []string
	for _, table := range tables {
		keys = append(keys, `SELECT DISTINCT `+column+` FROM `+table+` WHERE guild_id = $1`)
		e.Deletes = append(e.Deletes, `DELETE FROM `+table+` WHERE guild_id = $1 AND `+column+` = $2`)
	}
	e.Keys = strings.Join(keys, ` UNION `)
	return e
}

// erasures covers every table that holds a server's data, but for guilds, removals and visited_servers.
// The matches go first, so that no game ends on tables that are half gone.
func (s *Store) erasures() []Erasure {
	const ofMatch = ` WHERE match_id IN (SELECT id FROM matches WHERE guild_id = $1 AND id = $2)`
	all := []Erasure{EraseBy("id", "matches").After(
		`DELETE FROM events`+ofMatch, `DELETE FROM seats`+ofMatch, `DELETE FROM results`+ofMatch, `DELETE FROM ratings`+ofMatch)}
	for _, a := range s.abilities {
		all = append(all, a.Erasures...)
	}
	return all
}

// After returns the erasure with some deletes before its own.
func (e Erasure) After(deletes ...string) Erasure {
	return Erasure{e.Keys, append(deletes, e.Deletes...)}
}

// EraseGuild deletes all that is stored of a removed server, in small writes. If it is cut short, call it again.
// It returns ErrConflict, and deletes nothing, if the removal has changed or the server has been used since.
// No match begins there meanwhile: [Store.Commit] finishes the erasure first, and then this call too returns ErrConflict.
func (s *Store) EraseGuild(ctx context.Context, r Removal) error {
	if err := s.beginErasure(ctx, r); err != nil {
		return err
	}
	// The last round finds nothing, so a game that ended meanwhile leaves no half of itself behind.
	for found := true; found; {
		found = false
		for _, e := range s.erasures() {
			keys, err := s.db.Scan(ctx, e.Keys, r.Guild)
			if err != nil {
				return err
			}
			for step := range slices.Chunk(keys, erasureStep) {
				found = true
				if err := s.writeErasure(ctx, r, func(ctx context.Context, tx *sql.Tx) error { return e.step(ctx, tx, r.Guild, step) }); err != nil {
					return err
				}
			}
		}
	}
	err := s.writeErasure(ctx, r, func(ctx context.Context, tx *sql.Tx) error {
		return database.ExecAll(ctx, tx, []string{`DELETE FROM guilds WHERE guild_id = $1`,
			`DELETE FROM removals WHERE guild_id = $1`, `DELETE FROM visited_servers WHERE server_id = $1`}, r.Guild)
	})
	if err == nil {
		s.db.Scrub(ctx)
	}
	return err
}

// writeErasure makes one write of an erasure, unless another caller has finished it: the rows may then be new ones.
func (s *Store) writeErasure(ctx context.Context, r Removal, change database.Change) error {
	var b database.Batch
	b.MustChange(ErrConflict, `UPDATE removals SET state = 'erasing' WHERE guild_id = $1 AND removed_at = $2 AND state = 'erasing'`, r.Guild, r.At)
	b.Add(change)
	return s.db.WriteGuild(ctx, r.Guild, b.Run)
}

// admitMatch keeps a new match and an erasure apart. One that has not begun is put off; one that has gives errErasing.
// A tournament's set puts off nothing, since the bot makes it unasked.
func admitMatch(ctx context.Context, tx *sql.Tx, h Header) error {
	states, err := database.Values[string](ctx, tx, `UPDATE removals
		SET removed_at = CASE WHEN state = 'waiting' AND removed_at < $2 AND $3 = '' THEN $2 ELSE removed_at END
		WHERE guild_id = $1 RETURNING state`, h.Guild, h.CreatedAt, h.Tournament)
	if slices.Contains(states, "erasing") {
		return errErasing
	}
	return err
}

// finishErasures completes the erasures that are under way in the servers of some changes.
func (s *Store) finishErasures(ctx context.Context, changes []Change) error {
	removals, err := s.Removals(ctx)
	for _, r := range removals {
		if r.Erasing && slices.ContainsFunc(changes, func(c Change) bool { return c.Header.Guild == r.Guild }) {
			if err := s.EraseGuild(ctx, r); err != nil && !errors.Is(err, ErrConflict) {
				return err
			}
		}
	}
	return err
}

func (s *Store) beginErasure(ctx context.Context, r Removal) error {
	// A match that began before the removal was stored has not put it off.
	latest, err := database.Value[int64](ctx, s.db.Reader(), `SELECT COALESCE(MAX(created_at), 0) FROM matches WHERE guild_id = $1 AND tournament_id = ''`, r.Guild)
	if err == nil && latest > r.At {
		err = s.db.Exec(ctx, putOffErasure, r.Guild, latest)
	}
	if err != nil {
		return err
	}
	return s.db.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error {
		return database.MustChange(ctx, tx, ErrConflict, `UPDATE removals SET state = 'erasing' WHERE guild_id = $1 AND guild_id <> '' AND removed_at = $2`, r.Guild, r.At)
	})
}

func (e Erasure) step(ctx context.Context, tx *sql.Tx, guild string, keys []string) error {
	for _, key := range keys {
		if err := database.ExecAll(ctx, tx, e.Deletes, guild, key); err != nil {
			return err
		}
	}
	return nil
}
