package storage

import (
	"context"
	"database/sql"
	"maps"
	"slices"
)

// A Standing is what a player has achieved in a server.
type Standing struct {
	Player      Player
	Wins        int
	Losses      int
	UnaidedWins int
}

func (s *Standing) columns() []any {
	return []any{&s.Player.ID, &s.Player.Name, &s.Wins, &s.Losses, &s.UnaidedWins}
}

// A Tally changes the standings of some players, which stay locked from reading to writing.
type Tally struct {
	Players []string
	Update  func(standings map[string]*Standing)
}

func (t *Tally) apply(ctx context.Context, tx *sql.Tx, guild string) error {
	standings := make(map[string]*Standing)
	// The upsert locks the row. Locking in the order of ids rules out a deadlock.
	for _, id := range slices.Sorted(slices.Values(t.Players)) {
		s, err := one(ctx, tx, (*Standing).columns, `INSERT INTO standings (guild_id, player_id) VALUES ($1, $2)
			ON CONFLICT (guild_id, player_id) DO UPDATE SET name = standings.name
			RETURNING player_id, name, wins, losses, unaided_wins`, guild, id)
		if err != nil {
			return err
		}
		standings[id] = &s
	}
	t.Update(standings)
	for s := range maps.Values(standings) {
		if _, err := tx.ExecContext(ctx, `UPDATE standings SET name = $1, wins = $2, losses = $3, unaided_wins = $4
			WHERE guild_id = $5 AND player_id = $6`,
			s.Player.Name, s.Wins, s.Losses, s.UnaidedWins, guild, s.Player.ID); err != nil {
			return err
		}
	}
	return nil
}

// Ranked is a standing and its place. Ties share a rank.
type Ranked struct {
	Rank int
	Standing
}

// Leaders returns the first n of a server's table of wins, and after them the given player if they are further down.
func (s *Store) Leaders(ctx context.Context, guild, player string, n int) ([]Ranked, error) {
	return list(ctx, s.reader, func(r *Ranked) []any { return append(r.columns(), &r.Rank) },
		`SELECT player_id, name, wins, losses, unaided_wins, place FROM (
			SELECT *, RANK() OVER (ORDER BY unaided_wins DESC) AS place,
				ROW_NUMBER() OVER (ORDER BY unaided_wins DESC, player_id) AS line
			FROM standings WHERE guild_id = $1) AS ranked
		WHERE line <= $2 OR player_id = $3 ORDER BY line`, guild, n, player)
}
