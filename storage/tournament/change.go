package tournament

import (
	"cmp"
	"context"
	"database/sql"
	"reflect"
	"slices"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/mark"
)

// ErrBanned is the refusal of an entrant who has been removed.
var ErrBanned = database.Refuse("the player was removed from the tournament")

// ban is a mark, so that being forgotten does not lift it.
func ban(t Tournament, player string) mark.Mark { return mark.Of(t.Guild, "removed "+t.ID+" "+player) }

// Add stores a tournament with its card. It returns ErrTooMany if the channel has one under way.
func (s *Store) Add(ctx context.Context, c storage.Card, t Tournament) error {
	var b database.Batch
	b.Add(database.With(t.admit, t.Host))
	b.Add(database.With(storage.InsertCard, c))
	b.MustChange(storage.ErrTooMany, `INSERT INTO tournaments (id, guild_id, channel_id, host_id, format, setup, clock_ms, rated, status, next_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`,
		c.ID, t.Guild, t.Channel, t.Host.ID, t.Format, t.Setup, t.Clock, database.Flag(t.Rated), t.Status, t.Next)
	return s.db.WriteGuild(ctx, t.Guild, b.Run)
}

func (t Tournament) admit(ctx context.Context, tx *sql.Tx, p storage.Person) error {
	return storage.AdmitPerson(ctx, tx, t.Guild, p)
}

// A Change is what goes with a change to a tournament, in the same transaction.
type Change struct {
	Due     int64            // the card's new deadline
	Matches []storage.Change // the sets of a new round
	Repost  bool             // whether the boards that are not posted become stale again
	Result  storage.Card     // if it has an id, a card of that kind is posted at once in the tournament's channel
}

// Change locks a tournament, lets change edit it, and stores what differs. Pairings can be added but not
// removed. Since change may run more than once, and other writes wait for it, it must be quick and do no I/O.
// Its error undoes everything, and is passed on.
// If an entrant is named, it also gets the tournaments under way that they are in, and they enter no other meanwhile.
func (s *Store) Change(ctx context.Context, id, entrant string, change func(t *Tournament, theirs []Tournament) (Change, error)) error {
	guild, err := database.Value[string](ctx, s.db.Reader(), `SELECT guild_id FROM tournaments WHERE id = $1`, id)
	if err != nil {
		return err
	}
	scope := database.Scope{Guilds: []string{guild}}
	if entrant != "" {
		scope.Players = []string{entrant}
	}
	return s.db.Write(ctx, scope, func(ctx context.Context, tx *sql.Tx) error {
		if err := database.MustChange(ctx, tx, storage.ErrNotFound, `UPDATE tournaments SET version = version WHERE id = $1`, id); err != nil {
			return err
		}
		was, err := tournament(ctx, tx, id)
		if err != nil {
			return err
		}
		var theirs []Tournament
		if entrant != "" {
			if banned, err := ban(was, entrant).Exists(ctx, tx); err != nil || banned {
				return cmp.Or(err, ErrBanned)
			}
			if err := each(ctx, tx, func(t Tournament) { theirs = append(theirs, t) }, selectEntered, entrant); err != nil {
				return err
			}
		}
		t := was
		t.Players, t.Pairings = slices.Clone(was.Players), slices.Clone(was.Pairings)
		with, err := change(&t, theirs)
		if err != nil {
			return database.Refused(err)
		}
		var b database.Batch
		if !reflect.DeepEqual(was, t) {
			saveTournament(&b, was, t)
		}
		if t.Status != "open" { // until then its deadline is the card's, which downtime may be moving
			with.save(&b, id)
		}
		return b.Run(ctx, tx)
	})
}

func (c Change) save(b *database.Batch, id string) {
	for _, set := range c.Matches {
		b.Add(set.Apply)
	}
	if c.Repost {
		b.Exec(`UPDATE matches SET version = version + 1 WHERE `+isHeld+`
			AND id IN (SELECT match_id FROM pairings WHERE tournament_id = $1)`, id)
	}
	if c.Result.ID != "" {
		b.Exec(`INSERT INTO cards (id, kind, guild_id, lane, channel_id, locale, urgent_version, drawn_at)
			SELECT $2, $3, t.guild_id, lane, t.channel_id, locale, 1, $4 FROM tournaments t JOIN cards USING (id) WHERE id = $1`,
			id, c.Result.ID, c.Result.Kind, time.Now().UnixMilli())
	}
	b.Add(func(ctx context.Context, tx *sql.Tx) error { return storage.SetCardDeadline(ctx, tx, id, c.Due) })
}

func saveTournament(b *database.Batch, was, t Tournament) {
	b.Exec(`UPDATE tournaments SET format = $3, status = $4, rounds = $5, next_at = $6, paused = $7, paused_at = $8, cancelled_by = $9,
		season = CASE WHEN status = 'running' AND $4 = 'finished' THEN `+clause.PresentSeason+` ELSE season END, version = version + 1 WHERE id = $2`,
		t.Guild, t.ID, t.Format, t.Status, t.Rounds, t.Next, t.Paused, t.PausedAt, t.CancelledBy)
	if t.Ban != "" {
		b.Add(database.With(ban(t, t.Ban).Save, time.Now().UnixMilli()+30*storage.DayMillis))
	}
	savePlayers(b, t, was.Players)
	for i, p := range t.Pairings {
		if i >= len(was.Pairings) || p != was.Pairings[i] {
			b.Exec(`INSERT INTO pairings (tournament_id, number, round, host_seed, guest_seed, match_id,
					host_points, guest_points, settled, through_seed) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
				ON CONFLICT (tournament_id, number) DO UPDATE SET settled = excluded.settled, through_seed = excluded.through_seed`,
				t.ID, i, p.Round, p.Seeds[0], p.Seeds[1], p.Match, p.Points[0], p.Points[1], database.Flag(p.Settled), p.Through)
		}
	}
	redraw := storage.TouchCard
	if t.Status != was.Status || t.Paused != was.Paused || len(t.Pairings) > len(was.Pairings) {
		redraw = storage.HurryCard
	}
	b.Add(database.With(redraw, t.ID))
}

// savePlayers replaces the rows from the first that differs, which for a newcomer is only their own.
func savePlayers(b *database.Batch, t Tournament, was []Player) {
	same := 0
	for same < min(len(was), len(t.Players)) && was[same] == t.Players[same] {
		same++
	}
	for _, p := range was[same:] {
		b.Exec(`DELETE FROM tournament_players WHERE player_id = $1 AND tournament_id = $2`, p.ID, t.ID)
	}
	for _, p := range t.Players[same:] {
		wasIn := slices.ContainsFunc(was, func(old Player) bool { return old.ID == p.ID && !old.Withdrawn })
		if !wasIn && !p.Withdrawn {
			b.Add(database.With(t.admit, p.Person))
		}
		// Those who left before the start may have left gaps in the numbers.
		b.Exec(`INSERT INTO tournament_players (tournament_id, number, player_id, withdrawn, winner, reason)
			VALUES ($1, (SELECT COALESCE(MAX(number), 0) + 1 FROM tournament_players WHERE tournament_id = $1), $2, $3, $4, $5)`,
			t.ID, p.ID, database.Flag(p.Withdrawn), database.Flag(p.Winner), string(p.Reason))
	}
}
