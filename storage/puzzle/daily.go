package puzzle

import (
	"context"
	"database/sql"
	"errors"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Daily is a server's wish for the daily card. The card's deadline is the next post, or 0 if there is to be none.
type Daily struct {
	Card    storage.Card
	Channel string // where the next one goes
	Hour    int    // UTC
	Day     int64  // of the puzzle that the card is for
}

// Daily returns a server's daily card, or ErrNotFound if it has never had one.
func (s *Store) Daily(ctx context.Context, guild string) (Daily, error) {
	return daily(ctx, s.db.Reader(), guild)
}

func daily(ctx context.Context, q database.Querier, guild string) (Daily, error) {
	d, err := database.One(ctx, q, func(d *Daily) []any { return []any{&d.Card.ID, &d.Channel, &d.Hour, &d.Day} },
		`SELECT card_id, channel_id, hour, day FROM dailies WHERE guild_id = $1`, guild)
	if err == nil {
		d.Card, err = storage.ReadCard(ctx, q, d.Card.ID)
	}
	return d, err
}

// ChangeDaily lets change set the channel, hour, day and deadline of the daily card in c's server, and say whether
// it is to be posted afresh. If the server has none, c becomes its card, unless c has no id: that gives ErrNotFound.
// No post of the card begins meanwhile. Change may be called more than once.
func (s *Store) ChangeDaily(ctx context.Context, c storage.Card, change func(*Daily) (post bool)) error {
	return s.db.WriteGuild(ctx, c.Guild, func(ctx context.Context, tx *sql.Tx) error {
		d := Daily{Card: c}
		err := database.MustChange(ctx, tx, storage.ErrNotFound, `UPDATE cards SET version = version
			WHERE id IN (SELECT card_id FROM dailies WHERE guild_id = $1)`, c.Guild) // for the lock
		if err == nil {
			d, err = daily(ctx, tx, c.Guild)
		} else if errors.Is(err, storage.ErrNotFound) && c.ID != "" {
			err = storage.InsertCard(ctx, tx, c)
		}
		if err == nil && change(&d) {
			err = storage.RenewCard(ctx, tx, d.Card.ID, d.Channel)
		}
		if err != nil {
			return err
		}
		if err := database.Exec(ctx, tx, `INSERT INTO dailies (guild_id, card_id, channel_id, hour, day) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (guild_id) DO UPDATE SET channel_id = excluded.channel_id, hour = excluded.hour, day = excluded.day`,
			c.Guild, d.Card.ID, d.Channel, d.Hour, d.Day); err != nil {
			return err
		}
		return storage.SetCardDeadline(ctx, tx, d.Card.ID, d.Card.Deadline)
	})
}

// Solvers returns those on a server's tables who solved a day's puzzle without help, by name.
func (s *Store) Solvers(ctx context.Context, guild string, day int64) ([]storage.Player, error) {
	return database.List(ctx, s.db.Reader(), func(p *storage.Player) []any { return []any{&p.ID, &p.Name} },
		`SELECT DISTINCT members.player_id, members.name FROM entries
		JOIN answers ON answers.player_id = entries.player_id AND answers.day = entries.day
		JOIN members ON members.player_id = entries.player_id AND members.guild_id = entries.guild_id
		WHERE entries.guild_id = $1 AND entries.day = $2 AND correct = 1 AND helped = 0 AND `+clause.OffTables+` = 0
		ORDER BY members.name, members.player_id`, guild, day)
}
