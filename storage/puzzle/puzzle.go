// Package puzzle stores the answers to the daily puzzle, who chose help with it, and each server's daily card.
package puzzle

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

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
	// An answer that also counts elsewhere stays.
	const onlyHere = ` WHERE player_id = $2 AND day IN (SELECT day FROM entries WHERE guild_id = $1 AND player_id = $2)
		AND day NOT IN (SELECT day FROM entries WHERE guild_id <> $1 AND player_id = $2)`
	return storage.Ability{
		Aliased:  []string{"answers", "harder_answers", "entries"},
		Deleted:  []string{"puzzle_help"},
		Others:   []string{"opened_puzzles", "dailies"},
		Forget:   leaveMarks,
		Erasures: []storage.Erasure{storage.EraseBy("player_id", "entries").After(`DELETE FROM answers`+onlyHere, `DELETE FROM harder_answers`+onlyHere)},
	}
}

// An Answer is a player's one attempt at the puzzle of a day.
type Answer struct {
	Player   string
	Day      int64  // since 1970-01-01 UTC
	Position string // empty on a day that the bot was down for, which neither adds to a streak nor ends it
	Move     string // empty for "no winning move"
	Correct  bool
	Helped   bool // [Store.SaveAnswer] sets it after [Store.MarkHelped]
}

const answerColumns = `player_id, day, notation, move, correct, helped`

func (a *Answer) columns() []any {
	return []any{&a.Player, &a.Day, &a.Position, &a.Move, &a.Correct, &a.Helped}
}

// Answer returns a player's answer in a round, from 1, of a day's puzzle, or ErrNotFound.
func (s *Store) Answer(ctx context.Context, player string, day int64, round int) (Answer, error) {
	return answer(ctx, s.db.Reader(), player, day, round)
}

func answer(ctx context.Context, q database.Querier, player string, day int64, round int) (Answer, error) {
	if round == 1 {
		return database.One(ctx, q, (*Answer).columns, `SELECT `+answerColumns+` FROM answers WHERE player_id = $1 AND day = $2`, player, day)
	}
	return database.One(ctx, q, (*Answer).columns, `SELECT `+answerColumns+` FROM harder_answers
		WHERE player_id = $1 AND day = $2 AND round = $3`, player, day, round)
}

// CheckAttempt returns ErrAttemptUsed if a player answered on a day and was then forgotten.
func (s *Store) CheckAttempt(ctx context.Context, player string, day int64) error {
	return checkAttempt(ctx, s.db.Reader(), player, day)
}

func checkAttempt(ctx context.Context, q database.Querier, player string, day int64) error {
	used, err := attemptMark(player, day).Exists(ctx, q)
	if used {
		return storage.ErrAttemptUsed
	}
	return err
}

// SaveAnswer stores an answer unless the player has given one that day, and returns the one that stands.
// That one is tallied in the given server's present season, if it has not been yet, with the streak that leads up to it.
// The tally gets all of the season's days, oldest first, since a system clock that was ahead may have stored later ones.
// See also [Store.CheckAttempt].
func (s *Store) SaveAnswer(ctx context.Context, guildID string, a Answer, tally func([]Entry) tables.Tally) (stands Answer, err error) {
	err = s.db.WriteGuild(ctx, guildID, func(ctx context.Context, tx *sql.Tx) error {
		if err := checkAttempt(ctx, tx, a.Player, a.Day); err != nil {
			return err
		}
		withHelp, err := helped(ctx, tx, a.Player, a.Day, 1)
		if err != nil {
			return err
		}
		if err := database.Exec(ctx, tx, `INSERT INTO answers (`+answerColumns+`) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT DO NOTHING`, a.Player, a.Day, a.Position, a.Move, database.Flag(a.Correct), database.Flag(withHelp)); err != nil {
			return err
		}
		if stands, err = answer(ctx, tx, a.Player, a.Day, 1); err != nil {
			return err
		}
		season, err := database.Value[int](ctx, tx, `INSERT INTO entries (guild_id, player_id, day, season) VALUES ($1, $2, $3, `+clause.PresentSeason+`)
			ON CONFLICT (player_id, day, guild_id, season) DO UPDATE SET downtime = 0 WHERE entries.downtime = 1 RETURNING season`, guildID, a.Player, a.Day)
		if errors.Is(err, storage.ErrNotFound) { // it is tallied already
			return nil
		}
		if err != nil {
			return err
		}
		entrant := storage.Entrant{Member: storage.Member{Guild: guildID, Player: a.Player}, Season: season}
		if err := carryStreak(ctx, tx, entrant, a.Day); err != nil {
			return err
		}
		days, err := entries(ctx, tx, `e.player_id = $1 AND guild_id = $2 AND season = $3`, entrant.Columns()...)
		if err != nil {
			return err
		}
		return tally(days).Apply(ctx, tx, guildID, season, "")
	})
	return stands, err
}

// SaveHarderAnswer is [Store.SaveAnswer] for a round after the first, which counts on no table. It returns ErrNotFound unless
// the first is answered. So the one mark that a forgotten player leaves, ErrAttemptUsed, closes all of the day's rounds.
func (s *Store) SaveHarderAnswer(ctx context.Context, round int, a Answer) (stands Answer, err error) {
	err = s.db.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error {
		// The write locks the first answer's row, so that forgetting the player comes wholly before or after.
		if err := database.MustChange(ctx, tx, storage.ErrNotFound, `UPDATE answers SET day = day WHERE player_id = $1 AND day = $2`, a.Player, a.Day); err != nil {
			return cmp.Or(checkAttempt(ctx, tx, a.Player, a.Day), err)
		}
		withHelp, err := helped(ctx, tx, a.Player, a.Day, round)
		if err != nil {
			return err
		}
		if err := database.Exec(ctx, tx, `INSERT INTO harder_answers (`+answerColumns+`, round) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT DO NOTHING`, a.Player, a.Day, a.Position, a.Move, database.Flag(a.Correct), database.Flag(withHelp), round); err != nil {
			return err
		}
		stands, err = answer(ctx, tx, a.Player, a.Day, round)
		return err
	})
	return stands, err
}

// Share returns how many have answered a round of a day's puzzle, and how many of them rightly.
func (s *Store) Share(ctx context.Context, day int64, round int) (answers, right int, err error) {
	counts, err := database.One(ctx, s.db.Reader(), func(c *[2]int) []any { return []any{&c[0], &c[1]} }, `SELECT COUNT(*), COALESCE(SUM(correct), 0) FROM (
		SELECT correct FROM answers WHERE day = $1 AND $2 = 1 UNION ALL SELECT correct FROM harder_answers WHERE day = $1 AND round = $2) AS given`, day, int64(round))
	return counts[0], counts[1], err
}

// SolvedSince counts the positions, of all rounds, that a player has solved without help from a day on.
func (s *Store) SolvedSince(ctx context.Context, player string, day int64) (int, error) {
	const solved = ` WHERE player_id = $1 AND day >= $2 AND correct = 1 AND helped = 0)`
	return database.Value[int](ctx, s.db.Reader(), `SELECT (SELECT COUNT(*) FROM answers`+solved+` + (SELECT COUNT(*) FROM harder_answers`+solved, player, day)
}

// A Listing is a server whose puzzle table has a player, and their name there.
type Listing struct{ Guild, Name string }

// Uncounted returns a player's listings in which their answer of a day does not count yet. It leaves out servers that they or the bot have left.
func (s *Store) Uncounted(ctx context.Context, player string, day int64) ([]Listing, error) {
	return database.List(ctx, s.db.Reader(), func(l *Listing) []any { return []any{&l.Guild, &l.Name} },
		`SELECT guild_id, name FROM standings s JOIN members USING (player_id, guild_id) WHERE player_id = $1 AND puzzles > 0 AND puzzle_day < $2 AND departed = 0
		AND season = COALESCE((SELECT g.season FROM guilds g WHERE g.guild_id = s.guild_id), 1) AND guild_id NOT IN (SELECT guild_id FROM removals)`, player, day)
}

// HarderAnswers returns the answers of all rounds after the first.
func HarderAnswers(ctx context.Context, db storage.Snapshot) ([]Answer, error) {
	return database.List(ctx, db.Tx, (*Answer).columns, `SELECT `+answerColumns+` FROM harder_answers`)
}

// An Entry is an answer that counts in a server.
type Entry struct {
	Answer
	Guild  string
	Season int
}

// Entries returns the entries of all servers, by day.
func Entries(ctx context.Context, db storage.Snapshot) ([]Entry, error) {
	return entries(ctx, db.Tx, `1 = 1`)
}

func entries(ctx context.Context, q database.Querier, where string, args ...any) ([]Entry, error) {
	return database.List(ctx, q, func(e *Entry) []any { return append(e.columns(), &e.Guild, &e.Season) },
		`SELECT e.player_id, e.day, COALESCE(notation, ''), COALESCE(move, ''), COALESCE(correct, 0), COALESCE(helped, 0), guild_id, season
		FROM entries e LEFT JOIN answers a ON a.player_id = e.player_id AND a.day = e.day AND downtime = 0 WHERE `+where+` ORDER BY e.day`, args...)
}

// carryStreak makes the run of solved days before a day count for an entrant, wherever they were answered.
func carryStreak(ctx context.Context, tx *sql.Tx, e storage.Entrant, day int64) error {
	counted, err := database.Value[int64](ctx, tx, `SELECT COALESCE(MAX(day), -1) FROM entries WHERE `+clause.IsEntrant+` AND day <> $4`, append(e.Columns(), day)...)
	var run []Answer
	for day--; day > counted && err == nil; day-- {
		var a Answer
		kept := true
		if a, err = answer(ctx, tx, e.Player, day, 1); errors.Is(err, storage.ErrNotFound) {
			a = Answer{Player: e.Player, Day: day}
			kept, err = database.Exists(ctx, tx, `days_served WHERE day < $1 AND NOT EXISTS (SELECT 1 FROM days_served WHERE day = $1)`, day)
		}
		if !kept || a.Position != "" && (!a.Correct || a.Helped) {
			break
		}
		run = append(run, a)
	}
	for day > counted && len(run) > 0 && run[len(run)-1].Position == "" { // downtime alone is no streak
		run = run[:len(run)-1]
	}
	for _, a := range run {
		if err == nil {
			err = database.Insert(ctx, tx, "entries", `player_id, guild_id, season, day, downtime`, append(e.Columns(), a.Day, database.Flag(a.Position == "")))
		}
	}
	return err
}
