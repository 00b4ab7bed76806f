// Package contest stores races and rushes while they last and for a day after, and each week's best rushes for good.
package contest

import (
	"context"
	"database/sql"
	"slices"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/tables"
)

// A Store is the part of a database that this package keeps.
type Store struct{ db database.Handle }

// New returns that part of a store.
func New(s *storage.Store) *Store { return &Store{s.SQL()} }

// Ability returns what package storage must do for these tables.
func Ability() storage.Ability {
	return storage.Ability{
		Aliased: []string{"rushes"}, Deleted: []string{"contestants"}, Others: []string{"contests"},
		Traces:   []string{"contests WHERE host_id"},
		Erasures: []storage.Erasure{storage.EraseBy("player_id", "rushes")},
		Forget: func(ctx context.Context, tx *sql.Tx, player, _ string) error {
			return database.ExecAll(ctx, tx, []string{ // a race that runs goes on for the others
				`DELETE FROM cards WHERE id IN (SELECT id FROM contests WHERE (rounds = 0 OR stage IN ('open', 'over')) AND host_id = $1
					OR stage = 'over' AND id IN (SELECT contest_id FROM contestants WHERE player_id = $1))`,
				`UPDATE contests SET host_id = '' WHERE host_id = $1`,
			}, player)
		},
	}
}

// A Stage is how far a contest has come. Its values are stored.
type Stage string

// The stages. A rush is only ever Asking or Over.
const (
	Open    Stage = "open" // the host has yet to start it
	Asking  Stage = "asking"
	Showing Stage = "showing" // the last round's answer, or before the first that it is about to begin
	Over    Stage = "over"
)

// A Contest is a race or a rush.
type Contest struct {
	Card                storage.Card // of which only the id, Guild, Deadline and Allowance are read back
	Host, Locale, Setup string
	Rounds, Seconds     int // a rush has no rounds, and its seconds are for all of it
	Progress
	Players []Player // the most points first
	Best    *Best    // if set by a change, it is stored
}

// IsRush tells a rush from a race.
func (c Contest) IsRush() bool { return c.Rounds == 0 }

// Progress is what changes in a contest.
type Progress struct {
	Stage            Stage
	Round, Asked     int // a round that is repeated asks twice
	Question, Missed string
	AskedAt          int64 // when a race's question came into view
	Ends             int64 // the stage
}

// A Player is someone who has answered, or who rushes.
type Player struct {
	storage.Person
	Points      int
	Round, Gain int // the last that they answered, and its part of the points
}

// A Best is a rush's score, which is kept if it is the best of its week.
type Best struct {
	storage.Entrant
	Setup string
	Week  int64
	Score int
	Tally *tables.Tally // what it does to the standings, if anything; never read
}

// Add stores a contest with its card. It returns ErrTooMany if the channel has a race under way, or the host a rush.
func (s *Store) Add(ctx context.Context, c Contest) error {
	b := database.Batch{database.With(storage.InsertCard, c.Card)}
	b.MustChange(storage.ErrTooMany, `INSERT INTO contests (id, guild_id, channel_id, host_id, locale, setup, rounds, seconds,
		stage, round, asked, question, ends_at, missed, asked_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, '', 0) ON CONFLICT DO NOTHING`,
		c.Card.ID, c.Card.Guild, c.Card.Message.Channel, c.Host, c.Locale, c.Setup, c.Rounds, c.Seconds, string(c.Stage), c.Round, c.Asked, c.Question, c.Ends)
	savePlayers(&b, c, nil)
	return s.db.WriteGuild(ctx, c.Card.Guild, b.Run)
}

// Contest returns the contest with an id, or ErrNotFound.
func (s *Store) Contest(ctx context.Context, id string) (c Contest, err error) {
	err = s.db.ViewInTime(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		c, err = contest(ctx, tx, id)
		return err
	})
	return c, err
}

func contest(ctx context.Context, q database.Querier, id string) (Contest, error) {
	c, err := database.One(ctx, q, func(c *Contest) []any {
		return []any{&c.Card.ID, &c.Card.Guild, &c.Card.Deadline, &c.Card.Allowance, &c.Host, &c.Locale, &c.Setup, &c.Rounds, &c.Seconds,
			&c.Stage, &c.Round, &c.Asked, &c.Question, &c.Ends, &c.Missed, &c.AskedAt}
	}, `SELECT id, c.guild_id, COALESCE(deadline, 0), allowance_ms, host_id, c.locale, setup, rounds, seconds, stage, round, asked, question, ends_at, missed, asked_at
		FROM contests c JOIN cards USING (id) WHERE id = $1`, id)
	if err == nil {
		c.Players, err = database.List(ctx, q, func(p *Player) []any { return []any{&p.ID, &p.Name, &p.Username, &p.Points, &p.Round, &p.Gain} },
			`SELECT player_id, name, username, points, round, gain FROM contestants WHERE contest_id = $1 ORDER BY points DESC, player_id`, id)
	}
	return c, err
}

// Change locks a server's contest, lets change edit it, and stores what differs. Since change may run more than once,
// and other writes wait for it, it must be quick and do no I/O. It returns ErrNotFound if there is no such contest.
func (s *Store) Change(ctx context.Context, guild, id string, change func(*Contest)) error {
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		if err := database.MustChange(ctx, tx, storage.ErrNotFound, `UPDATE cards SET version = version WHERE id = $1 AND guild_id = $2`, id, guild); err != nil {
			return err
		}
		was, err := contest(ctx, tx, id)
		if err != nil {
			return err
		}
		c := was
		c.Players = slices.Clone(was.Players)
		if change(&c); c.Progress == was.Progress && slices.Equal(c.Players, was.Players) {
			return nil
		}
		b := database.Batch{database.With(storage.TouchCard, id)}
		if c.Stage != was.Stage || c.Asked != was.Asked {
			b = database.Batch{database.With(storage.HurryCard, id)}
		}
		if c.Progress != was.Progress {
			b.Exec(`UPDATE cards SET deadline = $2, allowance_ms = $3 WHERE id = $1`, id, c.Card.Deadline, c.Card.Allowance)
			b.Exec(`UPDATE contests SET stage = $2, round = $3, asked = $4, question = $5, ends_at = $6, missed = $7, asked_at = $8 WHERE id = $1`,
				id, string(c.Stage), c.Round, c.Asked, c.Question, c.Ends, c.Missed, c.AskedAt)
		}
		if savePlayers(&b, c, was.Players); c.Best != nil {
			b.Add(database.With(saveBest, c))
		}
		return b.Run(ctx, tx)
	})
}

func savePlayers(b *database.Batch, c Contest, was []Player) {
	for i, p := range c.Players {
		if i >= len(was) || p != was[i] {
			b.Exec(`INSERT INTO contestants (contest_id, player_id, name, username, points, round, gain) VALUES ($1, $2, $3, $4, $5, $6, $7)
				ON CONFLICT (contest_id, player_id) DO UPDATE SET points = $5, round = $6, gain = $7`, c.Card.ID, p.ID, p.Name, p.Username, p.Points, p.Round, p.Gain)
		}
	}
}

func saveBest(ctx context.Context, tx *sql.Tx, c Contest) error {
	season, err := database.Value[int](ctx, tx, `INSERT INTO rushes (guild_id, player_id, setup, week, score, season) VALUES ($1, $2, $3, $4, $5, `+clause.PresentSeason+`)
		ON CONFLICT (player_id, guild_id, season, setup, week) DO UPDATE SET score = CASE WHEN rushes.score < $5 THEN $5 ELSE rushes.score END
		RETURNING season`, c.Card.Guild, c.Host, c.Setup, c.Best.Week, c.Best.Score)
	if err != nil || c.Best.Tally == nil {
		return err
	}
	return c.Best.Tally.Apply(ctx, tx, c.Card.Guild, season, "")
}

// Delete removes a contest with its card.
func (s *Store) Delete(ctx context.Context, id string) error {
	return s.db.Exec(ctx, `DELETE FROM cards WHERE id = $1`, id)
}

// UnderWay returns the contest that keeps another from being added, or ErrNotFound.
func (s *Store) UnderWay(ctx context.Context, c Contest) (Contest, error) {
	id, err := database.Value[string](ctx, s.db.Reader(), `SELECT id FROM contests WHERE rounds = 0 AND stage <> 'over' AND host_id = $1 AND $4 = 0
		UNION ALL SELECT id FROM contests WHERE rounds > 0 AND stage <> 'over' AND guild_id = $2 AND channel_id = $3 AND $4 > 0`,
		c.Host, c.Card.Guild, c.Card.Message.Channel, c.Rounds)
	if err != nil {
		return c, err
	}
	return s.Contest(ctx, id)
}

// An OpenQuestion is one that is being answered.
type OpenQuestion struct {
	Question string
	Theirs   bool // the player is in its rush, or has answered this round or the last
}

// OpenQuestions returns those of a player, and of the races in a server and in the others where they are a member, or everywhere.
func (s *Store) OpenQuestions(ctx context.Context, m storage.Member, everywhere bool) ([]OpenQuestion, error) {
	const theirs = `EXISTS (SELECT 1 FROM contestants p WHERE contest_id = c.id AND player_id = $1 AND p.round >= c.round - 1)`
	return database.List(ctx, s.db.Reader(), func(o *OpenQuestion) []any { return []any{&o.Question, &o.Theirs} },
		`SELECT question, `+theirs+` FROM contests c WHERE stage = 'asking' AND (`+theirs+` OR rounds > 0 AND
			(guild_id = $2 OR $3 = 1 OR EXISTS (SELECT 1 FROM members m WHERE m.guild_id = c.guild_id AND player_id = $1)))`, m.Player, m.Guild, database.Flag(everywhere))
}

// BestScore returns a player's best rush of a game, anywhere.
func (s *Store) BestScore(ctx context.Context, player, setup string) (int, error) {
	return database.Value[int](ctx, s.db.Reader(), `SELECT COALESCE(MAX(score), 0) FROM rushes WHERE player_id = $1 AND setup = $2`, player, setup)
}

// Bests returns all that are kept.
func Bests(ctx context.Context, db storage.Snapshot) ([]Best, error) {
	return database.List(ctx, db.Tx, func(b *Best) []any { return append(b.Columns(), &b.Setup, &b.Week, &b.Score) },
		`SELECT player_id, guild_id, season, setup, week, score FROM rushes`)
}
