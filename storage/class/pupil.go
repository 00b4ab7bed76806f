package class

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/mark"
)

// ErrClosed is the refusal of work on a problem set that has closed.
var ErrClosed = database.Refuse("the problem set is closed")

// A Pupil is someone who works on a problem set.
type Pupil struct {
	storage.Person
	Work []PupilWork // by problem; one that they have not been dealt, helped with or answered is missing
}

// PupilWork is what a pupil has been dealt, and has done, for one problem.
type PupilWork struct {
	Number  int
	Dealt   Problem // zero if all pupils have the same position
	Helped  bool
	Move    string // empty for "no winning move"
	Correct bool
	At      int64 // 0 until they answer
}

// Pupil returns one pupil of a set, or ErrNotFound.
func (s *Store) Pupil(ctx context.Context, set, player string) (Pupil, error) {
	all, err := pupils(ctx, s.db.Reader(), `set_id = $1 AND player_id = $2`, set, player)
	if len(all) == 0 {
		return Pupil{}, cmp.Or(err, storage.ErrNotFound)
	}
	return all[0], err
}

// Pupils returns those who have answered any problem of a set.
func (s *Store) Pupils(ctx context.Context, set string) ([]Pupil, error) {
	return pupils(ctx, s.db.Reader(), `set_id = $1 AND answers > 0`, set)
}

func pupils(ctx context.Context, q database.Querier, where string, args ...any) (all []Pupil, err error) {
	type row struct {
		storage.Person
		PupilWork
	}
	rows, err := database.List(ctx, q, func(r *row) []any {
		return []any{&r.ID, &r.Name, &r.Username, &r.Number, &r.Dealt.Setup, &r.Dealt.Winning, &r.Dealt.More, &r.Helped, &r.Move, &r.Correct, &r.At}
	}, `SELECT player_id, name, username, COALESCE(number, 0), COALESCE(setup, ''), COALESCE(winning, ''), COALESCE(more, 0),
		COALESCE(helped, 0), COALESCE(move, ''), COALESCE(correct, 0), COALESCE(answered_at, 0)
		FROM pupils LEFT JOIN pupil_answers USING (set_id, player_id) WHERE `+where+` ORDER BY player_id, number`, args...)
	for i, r := range rows {
		if i == 0 || r.ID != rows[i-1].ID {
			all = append(all, Pupil{Person: r.Person})
		}
		if p := &all[len(all)-1]; r.Number > 0 {
			p.Work = append(p.Work, r.PupilWork)
		}
	}
	return all, err
}

// CountPupilAnswers returns how many pupils have answered any problem of a set, and how many answers they have given.
func (s *Store) CountPupilAnswers(ctx context.Context, set string) (pupils, answers int, err error) {
	counts, err := database.One(ctx, s.db.Reader(), func(c *[2]int) []any { return []any{&c[0], &c[1]} },
		`SELECT COUNT(*), COALESCE(SUM(answers), 0) FROM pupils WHERE set_id = $1 AND answers > 0`, set)
	return counts[0], counts[1], err
}

// EnrolPupil stores a pupil with the positions dealt to them. What was dealt before stays.
// It returns ErrTooMany if most others have answered, and ErrAttemptUsed if they worked on the set before being forgotten.
func (s *Store) EnrolPupil(ctx context.Context, set ProblemSet, p Pupil, most int) error {
	b := database.Batch{admitPupil(set, p.Person, most)}
	for _, w := range p.Work {
		b.Exec(`INSERT INTO pupil_answers (set_id, player_id, number, `+problemColumns+`)
			VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (set_id, player_id, number) DO UPDATE
			SET setup = excluded.setup, winning = excluded.winning, more = excluded.more, secrets = excluded.secrets WHERE pupil_answers.setup = ''`,
			set.ID, p.ID, w.Number, w.Dealt.Setup, w.Dealt.Winning, database.Flag(w.Dealt.More), w.Dealt.Secrets)
	}
	return s.db.WriteRows(ctx, b.Run)
}

// admitPupil stores a pupil under their latest name and, until they have answered, checks that they may.
func admitPupil(set ProblemSet, p storage.Person, most int) database.Change {
	return func(ctx context.Context, tx *sql.Tx) error {
		answers, err := database.Value[int](ctx, tx, `INSERT INTO pupils (set_id, player_id, name, username) VALUES ($1, $2, $3, $4)
			ON CONFLICT (set_id, player_id) DO UPDATE SET name = excluded.name, username = excluded.username RETURNING answers`, set.ID, p.ID, p.Name, p.Username)
		if answers > 0 || err != nil {
			return err
		}
		if used, err := pupilMark(set.Guild, set.ID, p.ID).Exists(ctx, tx); err != nil || used {
			return cmp.Or(err, storage.ErrAttemptUsed)
		}
		others, err := database.Value[int](ctx, tx, `SELECT COUNT(*) FROM pupils WHERE set_id = $1 AND answers > 0`, set.ID)
		if others >= most {
			return storage.ErrTooMany
		}
		return err
	}
}

// AnswerProblem stores a pupil's move and whether it is correct. It returns ErrConflict if they have
// answered that problem, ErrClosed if it is too late, and the refusals of [Store.EnrolPupil].
func (s *Store) AnswerProblem(ctx context.Context, set ProblemSet, p storage.Person, w PupilWork, most int) error {
	var b database.Batch
	b.Add(database.With(storage.TouchCard, set.ID)) // from here on the set cannot close
	b.RefuseIf(ErrClosed, `SELECT closed_at <> 0 FROM problem_sets WHERE id = $1`, set.ID)
	b.Add(admitPupil(set, p, most))
	b.MustChange(storage.ErrConflict, `INSERT INTO pupil_answers (set_id, player_id, number, move, correct, answered_at)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (set_id, player_id, number)
		DO UPDATE SET move = excluded.move, correct = excluded.correct, answered_at = excluded.answered_at WHERE pupil_answers.answered_at = 0`,
		set.ID, p.ID, w.Number, w.Move, database.Flag(w.Correct), w.At)
	b.Exec(`UPDATE pupils SET answers = answers + 1 WHERE set_id = $1 AND player_id = $2`, set.ID, p.ID)
	return s.db.WriteRows(ctx, b.Run)
}

// HelpPupil notes that a pupil chose help with a problem. An answer already given stays as it is.
func (s *Store) HelpPupil(ctx context.Context, set string, p storage.Person, number int) error {
	var b database.Batch
	b.Exec(`INSERT INTO pupils (set_id, player_id, name, username) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, set, p.ID, p.Name, p.Username)
	b.Exec(`INSERT INTO pupil_answers (set_id, player_id, number, helped) VALUES ($1, $2, $3, 1)
		ON CONFLICT (set_id, player_id, number) DO UPDATE SET helped = 1 WHERE pupil_answers.answered_at = 0`, set, p.ID, number)
	return s.db.WriteRows(ctx, b.Run)
}

func pupilMark(guild, set, player string) mark.Mark { return mark.Of(guild, "pupil "+set+" "+player) }

// forget closes a player's sets and erases their titles, and gives the player's answers the alias.
// Work on an open set leaves a mark, or being forgotten would bring a second attempt.
func forget(ctx context.Context, tx *sql.Tx, player, alias string) error {
	const attended = `(SELECT set_id FROM pupils WHERE player_id = $1)`
	begun, errBegun := database.List(ctx, tx, func(s *ProblemSet) []any { return []any{&s.ID, &s.Guild, &s.Closes} },
		`SELECT id, s.guild_id, COALESCE(deadline, $2) FROM problem_sets s JOIN cards USING (id) WHERE closed_at = 0 AND id IN `+attended+`
		AND EXISTS (SELECT 1 FROM pupil_answers WHERE set_id = id AND player_id = $1 AND helped + answered_at > 0)`, player, time.Now().UnixMilli())
	posed, errPosed := database.Values[string](ctx, tx, `SELECT id FROM problem_sets WHERE author_id = $1`, player)
	if err := cmp.Or(errBegun, errPosed); err != nil {
		return err
	}
	var b database.Batch
	for _, set := range begun {
		b.Add(database.With(pupilMark(set.Guild, set.ID, player).Save, set.Closes+7*storage.DayMillis)) // downtime may put the close off
	}
	for _, id := range posed {
		b.Add(database.With(closeProblemSet, id))
	}
	// The id of a friends' chat says who is in it. The card then waits for a press.
	b.Exec(`UPDATE cards SET channel_id = '', message_id = '', token = '', failure = 'gone' WHERE `+clause.InChat+`
		AND (id IN `+attended+` OR id IN (SELECT id FROM problem_sets WHERE author_id = $1))`, player)
	b.Exec(`UPDATE problem_sets SET author_id = '', title = '' WHERE author_id = $1`, player)
	b.Exec(`UPDATE pupil_answers SET player_id = $2 WHERE player_id = $1 AND set_id IN `+attended, player, alias)
	b.Exec(`UPDATE pupils SET player_id = $2, name = '', username = '' WHERE player_id = $1`, player, alias)
	return b.Run(ctx, tx)
}
