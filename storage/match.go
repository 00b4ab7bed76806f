package storage

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Header is the row of a match.
type Header struct {
	ID        string
	Guild     string // empty in a direct message; see also [ChatPrefix]
	Channel   string
	Locale    string
	Host      Player
	Guest     Player
	Setup     string
	First     int
	Clock     int64
	Rated     bool
	RematchOf string
	CreatedAt int64
	Status    string
	Deadline  int64 // 0 once nothing is awaited
	Allowance int64 // the whole time given for what is awaited
	Version   int64
	Shown     int64 // the version that the board's message shows
	Board     Message
	Secret    string // the fingerprint of the position, while that must not be shared
	Token     string // see [Drawing]
	Notice    Notice
	Plain     bool // either player has chosen [Settings.Plain]

	Set        bool   // two games, even if it is not rated
	LocksHelp  bool   // its players may have no help, even if it is not rated
	Tournament string // whose set it is, if any. It is live without a deadline until its board is posted
	Round      int
	OverQuota  bool     // its tournament is rated, but the pair had no rated set left
	Thinking   [2]int64 // in a tournament, how long each seat's clock has run

	WithoutBot bool // the bot is no member there today; it is read, never written
}

// A Player is an id and the name that went with it.
type Player struct{ ID, Name string }

// A Message locates a board in Discord.
type Message struct{ Channel, ID string }

// An Event is one entry in the log of a match. Seq counts from 1.
type Event struct {
	Seq  int
	Kind string
	Seat int
	Data string
	At   int64
}

// Held reports whether the match is a tournament's set whose clock waits for a board.
func (h Header) Held() bool { return h.Tournament != "" && h.Status == "live" && h.Deadline == 0 }

// A Match is a header and its whole log.
type Match struct {
	Header
	Events  []Event
	Ratings []RatingChange // of a finished set
	Results []Result       // of its finished games
}

// HeaderColumns selects what [Header.Columns] is read from.
const HeaderColumns = `id, guild_id, channel_id, locale, host_id, host_name, guest_id, guest_name,
	setup, first_seat, clock_ms, rated, rematch_of, created_at, status, COALESCE(deadline, 0), allowance_ms,
	version, shown_version, board_channel_id, board_message_id, secret, board_token, notice, notice_version, plain,
	is_set, locks_help, tournament_id, round, over_quota, host_thinking_ms, guest_thinking_ms, ` + withoutBot

// Columns returns the fields to scan a row into.
func (h *Header) Columns() []any {
	return []any{&h.ID, &h.Guild, &h.Channel, &h.Locale, &h.Host.ID, &h.Host.Name, &h.Guest.ID, &h.Guest.Name,
		&h.Setup, &h.First, &h.Clock, &h.Rated, &h.RematchOf, &h.CreatedAt, &h.Status, &h.Deadline, &h.Allowance,
		&h.Version, &h.Shown, &h.Board.Channel, &h.Board.ID, &h.Secret, &h.Token, &h.Notice.Seats, &h.Notice.Version, &h.Plain,
		&h.Set, &h.LocksHelp, &h.Tournament, &h.Round, &h.OverQuota, &h.Thinking[0], &h.Thinking[1], &h.WithoutBot}
}

// Columns returns the fields to scan a row into.
func (e *Event) Columns() []any { return []any{&e.Seq, &e.Kind, &e.Seat, &e.Data, &e.At} }

// Header returns the row of a match, or ErrNotFound.
func (s *Store) Header(ctx context.Context, id string) (Header, error) {
	return header(ctx, s.db.Reader(), id)
}

func header(ctx context.Context, q database.Querier, id string) (Header, error) {
	return database.One(ctx, q, (*Header).Columns, `SELECT `+HeaderColumns+` FROM matches WHERE id = $1`, id)
}

// Match returns one match as it stood at one moment, or ErrNotFound.
// One that holds a value of the wrong type is set aside, since no caller could ever read it.
func (s *Store) Match(ctx context.Context, id string) (m Match, err error) {
	err = s.db.ViewInTime(ctx, func(ctx context.Context, tx *sql.Tx) error {
		h, err := header(ctx, tx, id)
		if err == nil {
			m, err = withEvents(ctx, tx, h)
		}
		return err
	})
	if errors.Is(err, database.ErrMalformed) {
		err = errors.Join(err, s.SetAside(ctx, id, time.Now().UnixMilli()))
	}
	return m, err
}

func withEvents(ctx context.Context, q database.Querier, h Header) (Match, error) {
	events, err := database.List(ctx, q, (*Event).Columns,
		`SELECT seq, kind, seat, data, at FROM events WHERE match_id = $1 ORDER BY seq`, h.ID)
	m := Match{Header: h, Events: events}
	secondGame := len(events) > 1 && slices.ContainsFunc(events[1:], func(e Event) bool { return e.Kind == "start" })
	if err == nil && (h.Deadline == 0 || secondGame) {
		m.Results, err = results(ctx, q, h.ID)
	}
	if err == nil && h.Rated && h.Deadline == 0 {
		m.Ratings, err = RatingChanges(ctx, q, h.ID)
	}
	return m, err
}

// Matches yields every match, oldest first, as they all stood at one moment. Its errors are those of [Snapshot.Matches].
func (s *Store) Matches(ctx context.Context) iter.Seq2[Match, error] {
	return func(yield func(Match, error) bool) {
		err := s.View(ctx, func(db Snapshot) error {
			db.Matches(ctx)(yield)
			return nil
		})
		if err != nil {
			yield(Match{}, err)
		}
	}
}

// Playing returns a player's live matches in all servers, newest first.
func (s *Store) Playing(ctx context.Context, player string) ([]Header, error) {
	return database.List(ctx, s.db.Reader(), (*Header).Columns, `SELECT `+HeaderColumns+` FROM matches
		WHERE id IN (SELECT match_id FROM seats WHERE player_id = $1 AND ended_at IS NULL)
		ORDER BY created_at DESC`, player)
}

// Challenges returns the pending challenges that a player has made in a server, newest first.
func (s *Store) Challenges(ctx context.Context, guild, host string) ([]Header, error) {
	return database.List(ctx, s.db.Reader(), (*Header).Columns, `SELECT `+HeaderColumns+` FROM matches
		WHERE status = 'pending' AND host_id = $1 AND guild_id = $2 ORDER BY created_at DESC`, host, guild)
}

// ChallengesSince returns the matches to which host has challenged guest in a server since a time, newest first.
func (s *Store) ChallengesSince(ctx context.Context, guild, host, guest string, since int64) ([]Header, error) {
	return database.List(ctx, s.db.Reader(), (*Header).Columns, `SELECT `+HeaderColumns+` FROM matches
		WHERE host_id = $1 AND guest_id = $2 AND created_at >= $3 AND guild_id = $4
		ORDER BY created_at DESC`, host, guest, since, guild)
}

// LastPlayed returns the id of the match that a player last finished in a server, or ErrNotFound.
func (s *Store) LastPlayed(ctx context.Context, guild, player string) (string, error) {
	return database.Value[string](ctx, s.db.Reader(), `SELECT match_id FROM seats JOIN matches ON id = match_id
		WHERE player_id = $1 AND seats.guild_id = $2 AND ended_at IS NOT NULL AND status = 'finished' AND `+clause.NotForgetting(`$1`)+`
		ORDER BY ended_at DESC LIMIT 1`, player, guild)
}

// Sets returns when two players began each of their rated sets in a server since a time, oldest first.
func (s *Store) Sets(ctx context.Context, guild, a, b string, since int64) ([]int64, error) {
	return sets(ctx, s.db.Reader(), guild, a, b, since)
}

func sets(ctx context.Context, q database.Querier, guild, a, b string, since int64) ([]int64, error) {
	begun, err := database.Values[int64](ctx, q, `SELECT at FROM matches JOIN events ON match_id = id AND seq <= 2
		WHERE (host_id = $1 AND guest_id = $2 OR host_id = $2 AND guest_id = $1)
			AND guild_id = $3 AND rated = 1 AND kind = 'start' AND at > $4 AND (status = 'live' OR `+clause.NotForgetting(`$1, $2`)+`)`, a, b, guild, since)
	if err != nil {
		return nil, err
	}
	expiries, err := setMark(guild, a, b).Expiries(ctx, q) // of sets from before either was forgotten
	for _, expiry := range expiries {
		if at := expiry - DayMillis; at > since {
			begun = append(begun, at)
		}
	}
	slices.Sort(begun)
	return begun, err
}

// HasSecretMatch reports whether a live match has a fingerprint as its [Header.Secret]. It reads one index.
func (s *Store) HasSecretMatch(ctx context.Context, fingerprint string) (bool, error) {
	return database.Value[bool](ctx, s.db.Reader(), selectSecretMatch, fingerprint)
}

const selectSecretMatch = `SELECT EXISTS (SELECT 1 FROM matches WHERE secret = $1 AND secret <> '' AND status = 'live')`

// MostSeats is how many live matches a player may have, over all places.
const MostSeats = 20

// A taken seat is where someone plays, and whom. The opponent is empty if they sit alone, as against the bot.
type taken struct{ channel, opponent string }

// takeSeats seats the people of a match. The caller's scope must name them, unless it is a tournament's set, which no limit holds up.
func (c Change) takeSeats(ctx context.Context, tx *sql.Tx) error {
	h, players := c.Header, c.Seat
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
