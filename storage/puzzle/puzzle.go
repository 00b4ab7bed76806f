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
