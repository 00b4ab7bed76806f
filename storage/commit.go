package storage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Change is everything that one action does to one match.
type Change struct {
	// Header is the row as it should be. Its Version is the one that was read, or 0 for a new match.
	// Of a stored match only the guest, names, status, deadline, allowance, secret, Plain and Thinking change.
	Header        Header
	Events        []Event  // to append
	Seat          []string // players who sit down, and must have no other live match with the same company in the channel
	Ended         int64    // if not 0, when the players left their seats
	Quota         *Quota   // if not nil, a limit that the match must keep within as it starts
	Tell, Settled int      // seats, as in a [Notice]: those to be told of the change, and those who no longer need an earlier one
	Result        *Result  // if not nil, a game that has finished
	Steps         []Step   // what abilities store with it, in order and after all else

	People    []Person // whose names to store as members of the server
	OwnLocale string   // if set, the match's locale whenever the server's is not fixed
}

// A Step is an ability's part of a commit. It sees the change with the season of its Result filled in.
type Step func(context.Context, *sql.Tx, Change) error

// A Quota is the most rated sets that two players may have begun since a time.
type Quota struct {
	Since int64
	Sets  int
}

func (q *Quota) check(ctx context.Context, tx *sql.Tx, h Header) error {
	if err := SaveMembers(ctx, tx, h.Guild, []Player{h.Host, h.Guest}); err != nil {
		return err
	}
	begun, err := sets(ctx, tx, h.Guild, h.Host.ID, h.Guest.ID, q.Since)
	if len(begun) > q.Sets {
		return ErrConflict
	}
	return err
}

// Commit stores the changes together or not at all, and raises each match's version by one.
// It returns ErrConflict, ErrIDTaken, ErrChallenged or ErrSeatTaken if another action got in first.
func (s *Store) Commit(ctx context.Context, changes ...Change) error {
	err := s.commit(ctx, changes)
	if !errors.Is(err, errErasing) {
		return err
	}
	// A new match would be erased with the old ones, or add to tables that are half gone.
	if err := s.finishErasures(ctx, changes); err != nil {
		return err
	}
	return s.commit(ctx, changes)
}

func (s *Store) commit(ctx context.Context, changes []Change) error {
	var scope database.Scope
	var b database.Batch
	for _, c := range changes {
		b.Add(c.Apply)
		scope.Players = append(scope.Players, c.Seat...)
		if len(c.Seat) > 0 || len(c.People) > 0 || c.Quota != nil || c.Result != nil || c.Header.Status == "pending" { // a plain move needs no lock: the match's version guards it
			scope.Guilds = append(scope.Guilds, c.Header.Guild)
		}
	}
	return s.db.Write(ctx, scope, b.Run)
}

// Apply makes the change in a write that is under way.
func (c Change) Apply(ctx context.Context, tx *sql.Tx) error {
	var b database.Batch
	h := c.Header
	if h.Version == 0 {
		b.Add(database.With(admitMatch, h))
		b.Add(c.insertHeader)
	} else {
		c.updateHeader(&b)
	}
	for _, p := range c.People {
		b.Exec(savePerson, p.row(h.Guild)...)
	}
	if c.OwnLocale != "" {
		b.Exec(`UPDATE matches SET own_locale = $1 WHERE id = $2`, c.OwnLocale, h.ID)
	}
	insertEvents(&b, h.ID, c.Events)
	b.Add(c.takeSeats)
	if c.Ended != 0 {
		b.Exec(freeSeats, c.Ended, h.ID)
	}
	if h.Rated && len(c.Seat) > 0 { // all its games count in the present season, whenever they end
		b.Exec(`UPDATE matches SET season = `+clause.PresentSeason+` WHERE id = $2`, h.Guild, h.ID)
	}
	if c.Quota != nil {
		b.Add(database.With(c.Quota.check, h))
	}
	if c.Result != nil {
		c.Result = new(*c.Result) // the caller's stays as it is
		b.Add(c.Result.save)
	}
	for _, step := range c.Steps {
		b.Add(database.With(step, c))
	}
	return b.Run(ctx, tx)
}

func (c Change) insertHeader(ctx context.Context, tx *sql.Tx) error {
	h := c.Header
	boardChannel := h.Channel
	if h.Tournament != "" { // the set may get a thread
		boardChannel = ""
	}
	err := database.MustChange(ctx, tx, ErrIDTaken, `INSERT INTO matches (id, guild_id, lane, channel_id, locale,
			host_id, host_name, guest_id, guest_name, setup, first_seat, clock_ms, rated, rematch_of, created_at,
			status, deadline, allowance_ms, version, shown_version, board_channel_id, board_message_id, notice, notice_version, secret, plain,
			is_set, locks_help, tournament_id, round, over_quota)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, 1, 0, $27, '', $19, 1, $20, $21,
			$22, $23, $24, $25, $26)
		ON CONFLICT DO NOTHING`,
		h.ID, h.Guild, shardKey(h.Guild), h.Channel, h.Locale, h.Host.ID, h.Host.Name, h.Guest.ID, h.Guest.Name,
		h.Setup, h.First, h.Clock, database.Flag(h.Rated), h.RematchOf, h.CreatedAt, h.Status, database.OrNull(h.Deadline), h.Allowance, c.Tell, h.Secret, database.Flag(h.Plain),
		database.Flag(h.Set), database.Flag(h.LocksHelp), h.Tournament, h.Round, database.Flag(h.OverQuota), boardChannel)
	if !errors.Is(err, ErrIDTaken) {
		return err
	}
	// Two keys can conflict. If it was not the id, it was the pending challenge.
	_, err = database.Value[string](ctx, tx, `SELECT id FROM matches WHERE id = $1`, h.ID)
	return IfNotFound(cmp.Or(err, ErrIDTaken), ErrChallenged)
}

func (c Change) updateHeader(b *database.Batch) {
	h := c.Header
	if h.Status == "pending" { // an open challenge may have got its guest, and two people can have only one
		b.RefuseIf(ErrConflict, `SELECT EXISTS (SELECT 1 FROM matches WHERE status = 'pending' AND guild_id = $1 AND id <> $2
			AND (host_id = $3 AND guest_id = $4 OR host_id = $4 AND guest_id = $3))`, h.Guild, h.ID, h.Host.ID, h.Guest.ID)
	}
	// The notice is changed in place, because telling the players does not raise the version.
	b.MustChange(ErrConflict, `UPDATE matches
		SET guest_id = $1, guest_name = $2, status = $3, deadline = $4, allowance_ms = $5, secret = $10, host_name = $11, plain = $12,
			host_thinking_ms = $13, guest_thinking_ms = $14, version = version + 1,
			notice = CASE WHEN $8 > 0 THEN $8 ELSE notice & $9 END,
			notice_version = CASE WHEN $8 > 0 THEN version + 1 ELSE notice_version END
		WHERE id = $6 AND version = $7`,
		h.Guest.ID, h.Guest.Name, h.Status, database.OrNull(h.Deadline), h.Allowance, h.ID, h.Version, c.Tell, ^c.Settled, h.Secret, h.Host.Name, database.Flag(h.Plain),
		h.Thinking[0], h.Thinking[1])
}

func insertEvents(b *database.Batch, id string, events []Event) {
	for _, e := range events {
		b.Exec(`INSERT INTO events (match_id, seq, kind, seat, data, at) VALUES ($1, $2, $3, $4, $5, $6)`, id, e.Seq, e.Kind, e.Seat, e.Data, e.At)
	}
}

const freeSeats = `UPDATE seats SET ended_at = $1 WHERE match_id = $2 AND ended_at IS NULL`

// SetAside takes a match that cannot be read out of play and frees its players. Its log is kept.
func (s *Store) SetAside(ctx context.Context, id string, now int64) error {
	var b database.Batch
	b.Exec(`UPDATE matches SET deadline = NULL, shown_version = version,
		status = CASE WHEN status IN ('pending', 'live') THEN 'unreadable' ELSE status END WHERE id = $1`, id)
	notify(&b, s, id, func(a Ability) hook[string] { return a.OnSetAside })
	b.Exec(freeSeats, now, id)
	return s.db.WriteRows(ctx, b.Run)
}
