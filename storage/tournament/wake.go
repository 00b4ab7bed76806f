package tournament

import (
	"context"
	"database/sql"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// This file holds what other transactions do to a tournament, so that no kill can part a cause from its effect.

// isHeld holds for the row of a tournament's set whose clock waits for its board.
const isHeld = `status = 'live' AND deadline IS NULL AND tournament_id <> ''`

// wakeTournament has the next sweep look at a tournament. It also locks it, so call it before changing its rows.
// An open one has no step to take, and keeps its allowance.
func wakeTournament(b *database.Batch, id string) {
	b.Exec(`UPDATE tournaments SET version = version + 1 WHERE id = $1`, id)
	b.Exec(`UPDATE cards SET version = version + 1, deadline = CASE WHEN allowance_ms > 0 THEN deadline ELSE $2 END WHERE id = $1`, id, time.Now().UnixMilli())
}

// wake returns the change that wakes the tournaments whose ids a query returns.
func wake(query string, args ...any) database.Change {
	return func(ctx context.Context, tx *sql.Tx) error {
		ids, err := database.Values[string](ctx, tx, query, args...)
		if err != nil {
			return err
		}
		var b database.Batch
		for _, id := range ids {
			wakeTournament(&b, id)
		}
		return b.Run(ctx, tx)
	}
}

// ScoreSet returns the step that writes a set's points into its tournament, by seat, and withdraws whoever made no move.
func ScoreSet(points [2]int, absent [2]bool) storage.Step {
	return func(ctx context.Context, tx *sql.Tx, c storage.Change) error {
		var b database.Batch
		h := c.Header
		wakeTournament(&b, h.Tournament)
		for seat, p := range []storage.Player{h.Host, h.Guest} {
			if absent[seat] {
				b.Exec(`UPDATE tournament_players SET withdrawn = 1, reason = 'absent'
					WHERE player_id = $1 AND tournament_id = $2 AND withdrawn = 0`, p.ID, h.Tournament)
			}
		}
		b.Exec(`UPDATE pairings SET host_points = $3, guest_points = $4, host_absent = $5, guest_absent = $6
			WHERE tournament_id = $1 AND match_id = $2`, h.Tournament, h.ID, points[0], points[1], database.Flag(absent[0]), database.Flag(absent[1]))
		return b.Run(ctx, tx)
	}
}

// startClock starts a held set's clock if its board is posted. The board shows that deadline already.
func startClock(ctx context.Context, tx *sql.Tx, match string) error {
	return wake(`UPDATE matches SET deadline = allowance_ms + $2, version = version + 1, shown_version = shown_version + 1
		WHERE id = $1 AND board_message_id <> '' AND `+isHeld+` RETURNING tournament_id`, match, time.Now().UnixMilli())(ctx, tx)
}

// HoldSet stops the clock of a tournament's set and drops its board, so that it waits for a new one, which tells both players.
// It does nothing if the set is over, or has another version or board by now.
func (s *Store) HoldSet(ctx context.Context, match string, version int64, board storage.Message) error {
	return s.db.WriteRows(ctx, wake(`UPDATE matches SET deadline = NULL, board_message_id = '', board_token = '',
			notice = 3, notice_version = version + 1, version = version + 1
		WHERE id = $1 AND version = $2 AND board_message_id = $3 AND status = 'live' AND tournament_id <> ''
		RETURNING tournament_id`, match, version, board.ID))
}

// entries picks a player's ($1) rows of tournament_players in the tournaments that meet a condition.
func entries(condition string) string {
	return ` WHERE player_id = $1 AND tournament_id IN (SELECT id FROM tournaments WHERE ` + condition + `)`
}

// wakeForDeparture wakes the tournaments of a member who has left the server.
func wakeForDeparture(ctx context.Context, tx *sql.Tx, m storage.Member) error {
	return wake(`SELECT tournament_id FROM tournament_players`+entries(`guild_id = $2 AND `+underWay)+`
		AND EXISTS (SELECT 1 FROM members WHERE `+clause.IsMember+` AND departed = 1)`, m.Player, m.Guild)(ctx, tx)
}

// exclude takes a member out of all their server's tournaments that are under way.
func exclude(ctx context.Context, tx *sql.Tx, m storage.Member) error {
	var b database.Batch
	b.Add(wake(`SELECT tournament_id FROM tournament_players`+entries(`guild_id = $2 AND `+underWay), m.Player, m.Guild))
	b.Exec(`DELETE FROM tournament_players`+entries(`guild_id = $2 AND status = 'open'`), m.Player, m.Guild)
	b.Exec(`UPDATE tournament_players SET withdrawn = 1, reason = 'excluded'`+entries(`guild_id = $2 AND status = 'running'`)+`
		AND withdrawn = 0`, m.Player, m.Guild)
	return b.Run(ctx, tx)
}

// forget leaves a player's results to an alias, which a running tournament's next step withdraws if it has a set left. What they host goes on.
func forget(ctx context.Context, tx *sql.Tx, player, alias string) error {
	const theirs = `(host_id = $1 OR id IN (SELECT tournament_id FROM tournament_players WHERE player_id = $1))`
	var b database.Batch
	// The card of one that ended long ago is left alone, like any other message that has been posted.
	b.Exec(`UPDATE cards SET version = version + 1 WHERE id IN (SELECT id FROM tournaments WHERE `+theirs+`
		AND (`+underWay+` OR drawn_at >= $2))`, player, time.Now().Add(-storage.JustEnded).UnixMilli())
	b.Add(wake(`SELECT tournament_id FROM tournament_players`+entries(underWay), player))
	b.Exec(`DELETE FROM tournament_players`+entries(`status = 'open'`), player)
	b.Exec(`UPDATE tournaments SET host_id = $2 WHERE host_id = $1`, player, alias)
	return b.Run(ctx, tx)
}

// wakeForSet wakes the tournament of a set that is taken out of play, if its players are still seated.
func wakeForSet(ctx context.Context, tx *sql.Tx, match string) error {
	return wake(`SELECT tournament_id FROM matches WHERE id = $1 AND tournament_id <> ''
		AND EXISTS (SELECT 1 FROM seats WHERE match_id = $1 AND ended_at IS NULL)`, match)(ctx, tx)
}

// redrawWaiting has a server's tournaments redrawn that are under way although their cards have no deadline.
func redrawWaiting(ctx context.Context, tx *sql.Tx, guild string) error {
	return database.Exec(ctx, tx, `UPDATE cards SET version = version + 1
		WHERE deadline IS NULL AND id IN (SELECT id FROM tournaments WHERE guild_id = $1 AND `+underWay+`)`, guild)
}
