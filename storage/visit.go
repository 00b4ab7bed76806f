package storage

import (
	"context"
	"database/sql"
	"errors"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// ChatPrefix begins what a friends' chat has in place of a server's id. Like a direct message, it is in shard 0.
const ChatPrefix = clause.ChatPrefix

// withoutBot is asked of the server, so that all its matches follow when it gains or loses the bot.
const withoutBot = `(matches.` + clause.InChat + ` OR EXISTS (SELECT 1 FROM visited_servers WHERE server_id = matches.guild_id)
		OR EXISTS (SELECT 1 FROM removals WHERE removals.guild_id = matches.guild_id))`

// VisitedGuilds returns the servers that are played in without the bot.
func (s *Store) VisitedGuilds(ctx context.Context) ([]string, error) {
	return s.db.Scan(ctx, `SELECT server_id FROM visited_servers`)
}

// useStep is how exactly the last use of a removed server is kept, so that few uses cost a write.
const useStep = 60_000

func (s *Store) visited(ctx context.Context, guild string) (bool, error) {
	return database.Exists(ctx, s.db.Reader(), `visited_servers WHERE server_id = $1`, guild)
}

// NoteVisit records a use of the app in a server without the bot. If that has removed the bot, its wait starts again.
// Call it before anything else of that use is stored.
func (s *Store) NoteVisit(ctx context.Context, guild string, at int64) error {
	visited, err := s.visited(ctx, guild)
	if err == nil && !visited {
		err = s.noteFirstVisit(ctx, guild, at)
	}
	if err != nil {
		return err
	}
	stale, err := database.Value[bool](ctx, s.db.Reader(), `SELECT EXISTS (SELECT 1 FROM removals
		WHERE guild_id = $1 AND removed_at < $2 AND state = 'waiting')`, guild, at-useStep)
	if err != nil || !stale {
		return err
	}
	return s.db.Exec(ctx, putOffErasure, guild, at)
}

// noteFirstVisit takes a server that has data already to have removed the bot, in case that went unheard.
func (s *Store) noteFirstVisit(ctx context.Context, guild string, at int64) error {
	hadBot, err := database.Value[bool](ctx, s.db.Reader(), `SELECT EXISTS (SELECT 1 FROM guilds WHERE guild_id = $1)
		OR EXISTS (SELECT 1 FROM cards WHERE guild_id = $1) OR EXISTS (SELECT 1 FROM members WHERE guild_id = $1)`, guild)
	if err != nil {
		return err
	}
	err = s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		err := database.MustChange(ctx, tx, ErrConflict, `INSERT INTO visited_servers (server_id) VALUES ($1) ON CONFLICT DO NOTHING`, guild)
		if err == nil && hadBot {
			err = database.Exec(ctx, tx, `INSERT INTO removals (guild_id, removed_at, state) VALUES ($1, $2, 'waiting') ON CONFLICT DO NOTHING`, guild, at)
		}
		return err
	})
	if errors.Is(err, ErrConflict) { // another visit came first, and the data may be its own
		return nil
	}
	return err
}

// EndVisits records that a server has the bot, if it was played in without. Only a change costs a write.
func (s *Store) EndVisits(ctx context.Context, guild string) error {
	if visited, err := s.visited(ctx, guild); err != nil || !visited {
		return err
	}
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		if err := database.Exec(ctx, tx, `DELETE FROM visited_servers WHERE server_id = $1`, guild); err != nil {
			return err
		}
		return database.Exec(ctx, tx, cancelRemoval, guild)
	})
}

// UntoldMatch returns the id of a channel's oldest match whose end could not be told to its players, or ErrNotFound.
// A friends' chat has only one channel, whose id may have been erased.
func (s *Store) UntoldMatch(ctx context.Context, guild, channel string) (string, error) {
	return database.Value[string](ctx, s.db.Reader(), `SELECT id FROM matches WHERE notice <> 0 AND guild_id = $1
		AND (board_channel_id = $2 OR `+clause.InChat+`) AND status = 'finished' AND shown_version = version ORDER BY created_at LIMIT 1`, guild, channel)
}
