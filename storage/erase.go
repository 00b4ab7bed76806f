package storage

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/nimbot/nimbot/storage/internal/database"
)

var errErasing = database.Refuse("the server is being erased")

// erasureStep is how many matches, players, leaderboards or marks one write erases, since moves wait behind it.
const erasureStep = 25

// An erasure finds keys in a server ($1), and deletes the rows of each key ($2). Finding them holds up
// no writer, so it needs no index that every move would have to keep up.
type erasure struct {
	keys    string
	deletes []string
}

// erasures covers every table that holds a server's data, but for guilds, removals and visited_servers.
func erasures() []erasure {
	const (
		ofMatch  = ` WHERE match_id IN (SELECT id FROM matches WHERE guild_id = $1 AND id = $2)`
		ofPlayer = ` WHERE guild_id = $1 AND player_id = $2`
		// An answer that also counts elsewhere stays.
		onlyHere = ` WHERE player_id = $2 AND day IN (SELECT day FROM entries` + ofPlayer + `)
			AND day NOT IN (SELECT day FROM entries WHERE guild_id <> $1 AND player_id = $2)`
	)
	return []erasure{
		{`SELECT id FROM matches WHERE guild_id = $1`, []string{
			`DELETE FROM events` + ofMatch, `DELETE FROM seats` + ofMatch, `DELETE FROM results` + ofMatch, `DELETE FROM ratings` + ofMatch,
			`DELETE FROM matches WHERE guild_id = $1 AND id = $2`,
		}},
		{`SELECT player_id FROM members WHERE guild_id = $1 UNION SELECT player_id FROM standings WHERE guild_id = $1
			UNION SELECT player_id FROM scores WHERE guild_id = $1 UNION SELECT player_id FROM entries WHERE guild_id = $1
			UNION SELECT player_id FROM passes WHERE guild_id = $1`, []string{
			`DELETE FROM answers` + onlyHere, `DELETE FROM harder_answers` + onlyHere,
			`DELETE FROM passes` + ofPlayer,
			`DELETE FROM entries` + ofPlayer, `DELETE FROM scores` + ofPlayer, `DELETE FROM standings` + ofPlayer, `DELETE FROM members` + ofPlayer,
		}},
		{`SELECT id FROM cards WHERE guild_id = $1`, []string{`DELETE FROM cards WHERE guild_id = $1 AND id = $2`}}, // and by cascade what they show
		{`SELECT DISTINCT board FROM census WHERE guild_id = $1`, []string{`DELETE FROM census WHERE guild_id = $1 AND board = $2`}},
		{`SELECT hash FROM marks WHERE guild_id = $1`, []string{`DELETE FROM marks WHERE guild_id = $1 AND hash = $2`}},
	}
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
		for _, e := range erasures() {
			keys, err := s.scan(ctx, e.keys, r.Guild)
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
		for _, rows := range []string{`guilds WHERE guild_id`, `removals WHERE guild_id`, `visited_servers WHERE server_id`} {
			if _, err := tx.ExecContext(ctx, `DELETE FROM `+rows+` = $1`, r.Guild); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		s.db.Scrub(ctx)
	}
	return err
}

// writeErasure makes one write of an erasure, unless another caller has finished it: the rows may then be new ones.
func (s *Store) writeErasure(ctx context.Context, r Removal, change database.Change) error {
	return s.writeGuild(ctx, r.Guild, func(ctx context.Context, tx *sql.Tx) error {
		if err := mustChange(ctx, tx, ErrConflict, `UPDATE removals SET state = 'erasing'
			WHERE guild_id = $1 AND removed_at = $2 AND state = 'erasing'`, r.Guild, r.At); err != nil {
			return err
		}
		return change(ctx, tx)
	})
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
	latest, err := database.Value[int64](ctx, s.reader, `SELECT COALESCE(MAX(created_at), 0) FROM matches WHERE guild_id = $1 AND tournament_id = ''`, r.Guild)
	if err == nil && latest > r.At {
		err = s.exec(ctx, putOffErasure, r.Guild, latest)
	}
	if err != nil {
		return err
	}
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		return mustChange(ctx, tx, ErrConflict, `UPDATE removals SET state = 'erasing' WHERE guild_id = $1 AND guild_id <> '' AND removed_at = $2`, r.Guild, r.At)
	})
}

func (e erasure) step(ctx context.Context, tx *sql.Tx, guild string, keys []string) error {
	for _, key := range keys {
		for _, statement := range e.deletes {
			if _, err := tx.ExecContext(ctx, statement, guild, key); err != nil {
				return err
			}
		}
	}
	return nil
}
