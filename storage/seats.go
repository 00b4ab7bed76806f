package storage

import (
	"context"
	"database/sql"
	"slices"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// MostSeats is how many live matches a player may have, over all places.
const MostSeats = 20

// A taken seat is where someone plays, and whom. The opponent is empty if they sit alone, as against the bot.
type taken struct{ channel, opponent string }

// takeSeats seats the people of a match. The caller's scope must name them, unless it is a tournament's set, which no limit holds up.
func takeSeats(ctx context.Context, tx *sql.Tx, h Header, players []string) error {
	for i, player := range players {
		seats, err := database.List(ctx, tx, func(t *taken) []any { return []any{&t.channel, &t.opponent} },
			`SELECT mine.channel_id, COALESCE(theirs.player_id, '') FROM seats mine
			LEFT JOIN seats theirs ON theirs.match_id = mine.match_id AND theirs.player_id <> mine.player_id
			WHERE mine.player_id = $1 AND mine.ended_at IS NULL`, player)
		wanted := taken{channel: h.Channel}
		if len(players) == 2 {
			wanted.opponent = players[1-i]
		}
		switch {
		case err != nil:
			return err
		case h.Tournament != "":
		case slices.Contains(seats, wanted):
			return ErrSeatTaken
		case len(seats) >= MostSeats:
			return ErrConflict
		}
		if err := database.Exec(ctx, tx, `INSERT INTO seats (match_id, player_id, guild_id, channel_id)
			VALUES ($1, $2, $3, $4)`, h.ID, player, h.Guild, h.Channel); err != nil {
			return err
		}
	}
	return nil
}

// ChallengesTo returns the pending challenges that name a player as the guest in a server, newest first.
func (s *Store) ChallengesTo(ctx context.Context, guild, guest string) ([]Header, error) {
	return database.List(ctx, s.db.Reader(), (*Header).Columns, `SELECT `+HeaderColumns+` FROM matches
		WHERE status = 'pending' AND guest_id = $1 AND guild_id = $2 ORDER BY created_at DESC`, guest, guild)
}

// LastEndedMatch returns the id of the match that a player left last in a server since a time, or ErrNotFound.
// One that began in the channel, or is shown there, comes before any other.
func (s *Store) LastEndedMatch(ctx context.Context, guild, channel, player string, since int64) (string, error) {
	return database.Value[string](ctx, s.db.Reader(), `SELECT match_id FROM seats JOIN matches ON id = match_id
		WHERE player_id = $1 AND seats.guild_id = $2 AND ended_at IS NOT NULL AND ended_at >= $3 AND status <> 'unreadable'
		ORDER BY $4 IN (matches.channel_id, board_channel_id) DESC, ended_at DESC LIMIT 1`, player, guild, since, channel)
}
