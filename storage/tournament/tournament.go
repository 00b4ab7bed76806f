// Package tournament stores tournaments with their players and pairings. Their sets are matches like any other.
package tournament

import (
	"context"
	"database/sql"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Store is the part of a database that this package keeps.
type Store struct{ db database.Handle }

// New returns that part of a store.
func New(s *storage.Store) *Store { return &Store{s.SQL()} }

// Ability returns what package storage must do for these tables.
func Ability() storage.Ability {
	return storage.Ability{
		Aliased:  []string{"tournament_players"},
		Others:   []string{"tournaments", "pairings"},
		Forget:   forget,
		OnPosted: startClock, OnSetAside: wakeForSet, OnLanguage: redrawWaiting, OnListing: wakeForDeparture,
		OnExcluded: exclude,
	}
}

// A Tournament is what a card of that kind shows. Its ID is the card's.
type Tournament struct {
	ID, Guild, Channel string
	Host               storage.Person
	Format, Setup      string
	Clock              int64
	Rated              bool
	Status             string
	CancelledBy        string // "host" or "admin", if that is known
	Rounds             int    // how many are planned
	Next               int64  // the time of its expiry, its next round or its next try at posting; or 0
	Paused             string
	PausedAt           int64
	Version            int64     // rises with every change, and with every result
	Players            []Player  // in the order of joining, and from the start on by seed
	Pairings           []Pairing // by round
	Ban                string    // a player whom this change bars from joining again. It is written, never read
}

// A Player is someone who has joined a tournament.
type Player struct {
	storage.Person
	Withdrawn, Winner bool
	Reason            Reason // empty unless they are withdrawn, and in older tournaments

	// These are read, and never written.
	Rating   float64 // in the present season
	Departed bool    // from the server
}

// A Reason is why a player is withdrawn. Its values are stored.
type Reason string

// The reasons.
const (
	Left     Reason = "left"     // also by being forgotten
	Absent   Reason = "absent"   // they made no move in a set
	Departed Reason = "departed" // they left the server
	Removed  Reason = "removed"  // by the host or an admin
	Excluded Reason = "excluded" // from the server's tables
)

// A Pairing is a tournament's set, or what stands in place of one.
type Pairing struct {
	Round   int    // from 1
	Seeds   [2]int // by seat, from 1; 0 for nobody
	Match   string // empty in a bye, or if a player was withdrawn beforehand
	Points  [2]int
	Absent  [2]bool
	Settled bool // it is over, and Through is decided
	Through int  // the seed that goes on in a knockout, or 0

	// These are read from the match, and never written. One that is gone or set aside is not live.
	Live     bool
	GivenUp  bool // a player left or was removed during it
	Removed  bool // the latter
	Board    storage.Message
	Thinking [2]int64
}

const underWay = `status IN ('open', 'running')`

// Tournament returns the tournament with an id and its card, as they stood at one moment, or ErrNotFound.
func (s *Store) Tournament(ctx context.Context, id string) (t Tournament, c storage.Card, err error) {
	err = s.db.ViewInTime(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		if t, err = tournament(ctx, tx, id); err == nil {
			c, err = storage.ReadCard(ctx, tx, id)
		}
		return err
	})
	return t, c, err
}

func tournament(ctx context.Context, q database.Querier, id string) (Tournament, error) {
	t, err := database.One(ctx, q, func(t *Tournament) []any {
		return []any{&t.ID, &t.Guild, &t.Channel, &t.Host.ID, &t.Host.Name, &t.Host.Username, &t.Format, &t.Setup, &t.Clock, &t.Rated,
			&t.Status, &t.Rounds, &t.Next, &t.Paused, &t.PausedAt, &t.Version, &t.CancelledBy}
	}, `SELECT id, t.guild_id, channel_id, host_id, COALESCE(name, ''), COALESCE(username, ''), format, setup, clock_ms, rated,
			status, rounds, COALESCE((SELECT deadline FROM cards c WHERE c.id = t.id AND t.status = 'open'), next_at), paused, paused_at, version, cancelled_by
		FROM tournaments t LEFT JOIN members m ON m.player_id = host_id AND m.guild_id = t.guild_id WHERE id = $1`, id)
	if err != nil {
		return t, err
	}
	t.Players, err = database.List(ctx, q, func(p *Player) []any {
		return []any{&p.ID, &p.Name, &p.Username, &p.Withdrawn, &p.Winner, &p.Reason, &p.Departed, &p.Rating}
	}, `SELECT p.player_id, COALESCE(name, ''), COALESCE(username, ''), withdrawn, winner, reason, COALESCE(departed, 0), COALESCE(NULLIF(rating, 0), $3)
		FROM tournament_players p LEFT JOIN members m ON m.player_id = p.player_id AND m.guild_id = $1
		LEFT JOIN standings s ON s.player_id = p.player_id AND s.guild_id = $1 AND s.season = `+clause.PresentSeason+`
		WHERE tournament_id = $2 ORDER BY number`, t.Guild, id, float64(storage.FirstRating))
	if err != nil {
		return t, err
	}
	t.Pairings, err = database.List(ctx, q, func(p *Pairing) []any {
		return []any{&p.Round, &p.Seeds[0], &p.Seeds[1], &p.Match, &p.Points[0], &p.Points[1], &p.Absent[0], &p.Absent[1], &p.Settled, &p.Through,
			&p.Live, &p.GivenUp, &p.Removed, &p.Board.Channel, &p.Board.ID, &p.Thinking[0], &p.Thinking[1]}
	}, `SELECT p.round, host_seed, guest_seed, match_id, host_points, guest_points, host_absent, guest_absent, settled, through_seed,
			COALESCE(status, '') = 'live',
			EXISTS (SELECT 1 FROM events e WHERE e.match_id = m.id AND kind IN ('resign', 'cancel') AND data IN ('left', 'removed')),
			EXISTS (SELECT 1 FROM events e WHERE e.match_id = m.id AND kind = 'cancel' AND data = 'removed'),
			COALESCE(board_channel_id, ''), COALESCE(board_message_id, ''),
			COALESCE(host_thinking_ms, 0), COALESCE(guest_thinking_ms, 0)
		FROM pairings p LEFT JOIN matches m ON m.id = match_id WHERE p.tournament_id = $1 ORDER BY number`, id)
	return t, err
}

// InChannel returns the id of a channel's open or running tournament, or ErrNotFound.
func (s *Store) InChannel(ctx context.Context, guild, channel string) (string, error) {
	return database.Value[string](ctx, s.db.Reader(), `SELECT id FROM tournaments WHERE guild_id = $1 AND channel_id = $2 AND `+underWay, guild, channel)
}

// OfMember returns the ids of the open and running tournaments that a member hosts or has joined.
func (s *Store) OfMember(ctx context.Context, m storage.Member) ([]string, error) {
	return database.Values[string](ctx, s.db.Reader(), `SELECT id FROM tournaments WHERE guild_id = $2 AND `+underWay+`
		AND (host_id = $1 OR id IN (SELECT tournament_id FROM tournament_players WHERE player_id = $1)) ORDER BY channel_id`, m.Player, m.Guild)
}

// Entered returns the ids of the open and running tournaments, in all servers, that a player is in.
func (s *Store) Entered(ctx context.Context, player string) ([]string, error) {
	return database.Values[string](ctx, s.db.Reader(), selectEntered, player)
}

const selectEntered = `SELECT id FROM tournament_players JOIN tournaments ON id = tournament_id WHERE player_id = $1 AND withdrawn = 0 AND ` + underWay

// Paused reports whether a tournament is paused, because a board cannot be posted.
func (s *Store) Paused(ctx context.Context, id string) (bool, error) {
	return database.Exists(ctx, s.db.Reader(), `tournaments WHERE id = $1 AND paused <> ''`, id)
}

// Titles returns how many tournaments a player has won in a season.
func (s *Store) Titles(ctx context.Context, e storage.Entrant) (int, error) {
	return database.Value[int](ctx, s.db.Reader(), `SELECT COUNT(*) FROM tournament_players JOIN tournaments ON id = tournament_id
		WHERE `+clause.IsEntrant+` AND winner = 1`, e.Columns()...)
}

// Each calls visit with every tournament.
func Each(ctx context.Context, db storage.Snapshot, visit func(Tournament)) error {
	return each(ctx, db.Tx, visit, `SELECT id FROM tournaments ORDER BY id`)
}

// each calls visit with the tournaments whose ids a query returns.
func each(ctx context.Context, tx *sql.Tx, visit func(Tournament), query string, args ...any) error {
	ids, err := database.Values[string](ctx, tx, query, args...)
	for _, id := range ids {
		t, err := database.OrZero(tournament(ctx, tx, id)) // another server's may have been erased just now
		if err != nil {
			return err
		}
		visit(t)
	}
	return err
}
