package abilities

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/bookmark"
	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/storage/contest"
	"github.com/nimbot/nimbot/storage/course"
	"github.com/nimbot/nimbot/storage/hosting"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/storage/tournament"
)

const removedAt = 1 << 50

// fill puts a row into every table.
func fill(t *testing.T, s *storage.Store) {
	ctx := t.Context()
	puzzles, lessons, classes, cups := puzzle.New(s), course.New(s), class.New(s), tournament.New(s)
	tally := tables.Tally{
		Players: []storage.Player{{ID: "ada", Name: "Ada 🎲\t\\N"}},
		Update: func(s []tables.Standing) {
			s[0].SetsWon, s[0].Rating = 1, storage.Rating{Value: 1500, Deviation: 0.1 + 0.2, Volatility: 1e-9, At: 1 << 50}
		},
		Scores: func(s tables.Standing) []tables.Score {
			return []tables.Score{{Ranking: "sets", Value: int64(s.SetsWon)}}
		},
	}
	won := storage.Change{
		Header: storage.Header{ID: "a", Guild: "7", Channel: "hall", Host: storage.Player{ID: "ada"}, Guest: storage.Player{ID: "ben"}, Status: "live", Deadline: 100},
		Events: []storage.Event{{Seq: 1, Kind: "start", Data: "3"}},
		Seat:   []string{"ada", "ben"},
		Steps:  []storage.Step{tally.CountGame},
	}
	won.Result = &storage.Result{Match: "a", Game: 1, Guild: "7", Winner: "ada", Loser: "ben"}
	check(t, s.Commit(ctx, won), nil)
	check(t, errorOf(puzzles.SaveAnswer(ctx, "7", puzzle.Answer{Player: "ada", Day: 1}, func([]puzzle.Entry) tables.Tally { return tally })), nil)
	check(t, lessons.SaveLesson(ctx, "ada", "", course.Lesson{Number: 1, Screen: "first", State: "{}"}), nil)
	check(t, lessons.PassLesson(ctx, storage.Member{Guild: "7", Player: "ada"}, "first", course.Lesson{Number: 1, Screen: "last", State: "{}"}, func(int) tables.Tally { return tally }), nil)
	check(t, lessons.SaveLesson(ctx, "ada", "first", course.Lesson{Number: 1, Screen: "again", State: "{}"}), storage.ErrConflict)
	set := class.ProblemSet{ID: "set", Guild: "7", Author: "ada", Problems: []class.Problem{{Setup: "1 2", Winning: "B1", Secrets: "0123456789ab"}}}
	check(t, classes.Add(ctx, storage.Card{ID: "set", Guild: "7", Deadline: removedAt}, set, 1), nil)
	check(t, classes.AnswerProblem(ctx, set, storage.Person{Player: storage.Player{ID: "ben", Name: "Ben"}}, class.PupilWork{Number: 1, Move: "B1", Correct: true, At: 1}, 1), nil)
	check(t, cups.Add(ctx, storage.Card{ID: "cup", Guild: "7"}, tournament.Tournament{Guild: "7", Host: storage.Person{Player: storage.Player{ID: "ben", Name: "Ben"}}, Status: "running"}), nil)
	check(t, cups.Change(ctx, "cup", "", func(cup *tournament.Tournament, _ []tournament.Tournament) (tournament.Change, error) {
		cup.Players, cup.Pairings = []tournament.Player{{Person: cup.Host}}, []tournament.Pairing{{Round: 1, Seeds: [2]int{1, 0}, Settled: true}}
		return tournament.Change{}, nil
	}), nil)
	rush := contest.Contest{Card: storage.Card{ID: "rush", Guild: "7"}, Host: "ada", Progress: contest.Progress{Stage: contest.Asking}, Players: []contest.Player{{Person: storage.Person{Player: storage.Player{ID: "ada"}}}}}
	check(t, contest.New(s).Add(ctx, rush), nil)
	check(t, contest.New(s).Change(ctx, "7", "rush", func(c *contest.Contest) { c.Stage, c.Best = contest.Over, &contest.Best{Score: 3} }), nil)
	check(t, s.SetMuted(ctx, "ada", true), nil)
	check(t, s.Hide(ctx, "7", storage.Player{ID: "cy", Name: "Cy"}, true), nil)
	check(t, forget(ctx, s, "cy", "gone:1"), nil)
	check(t, s.EndSeason(ctx, "7", 1), nil)
	check(t, s.Seen(ctx, storage.Sighting{Shard: storage.Shard{Count: 1}, At: 5}, nil), nil)
	check(t, errorOf(hosting.New(s).Claim(ctx, "9")), nil)
	check(t, bookmark.Save(ctx, s, "key", "3 4 5"), nil)
	check(t, s.NoteRemoval(ctx, "7", removedAt), nil)
	check(t, hosting.New(s).SetCommandScope(ctx, "9", "", true), nil)
	check(t, s.NoteVisit(ctx, "8", removedAt), nil)
	check(t, puzzles.ChangeDaily(ctx, storage.Card{ID: "card", Guild: "7"}, func(*puzzle.Daily) bool { return true }), nil)
	check(t, puzzles.MarkOpened(ctx, 1), nil)
	check(t, puzzles.MarkHelped(ctx, "ada", 1, 2), nil)
	check(t, errorOf(puzzles.SaveHarderAnswer(ctx, 2, puzzle.Answer{Player: "ada", Day: 1})), nil)
	check(t, puzzles.MarkHelped(ctx, "gone", time.Now().UnixMilli()/storage.DayMillis, 1), nil)
	check(t, forget(ctx, s, "gone", "alias"), nil)
	check(t, s.Hide(ctx, "7", storage.Player{ID: "di", Name: "Di"}, true), nil)
	check(t, s.BeginForgetting(ctx, "di", "gone:2"), nil)
}

// contents returns the rows of every table, with every column, as sorted text.
func contents(t *testing.T, s *storage.Store, tablesQuery string) map[string][]string {
	tables, err := database.Values[string](t.Context(), s.SQL().Reader(), tablesQuery)
	check(t, err, nil)
	all := make(map[string][]string)
	for _, table := range slices.DeleteFunc(tables, func(name string) bool {
		return name == database.VersionTable || name == "sqlite_sequence" || name == "runners"
	}) {
		rows, err := s.SQL().Reader().QueryContext(t.Context(), `SELECT * FROM `+table)
		check(t, err, nil)
		columns, err := rows.Columns()
		check(t, err, nil)
		all[table] = nil
		for values, places := make([]any, len(columns)), make([]any, len(columns)); rows.Next(); {
			for i := range values {
				places[i] = &values[i]
			}
			check(t, rows.Scan(places...), nil)
			all[table] = append(all[table], fmt.Sprintf("%q %#v", columns, values))
		}
		check(t, rows.Err(), nil)
		slices.Sort(all[table])
	}
	return all
}

func TestCopyLeavesNothingOut(t *testing.T) {
	target, source := storagetest.Postgres(t), openAt(t, storagetest.SQLite(t))
	fill(t, source)
	want := contents(t, source, `SELECT name FROM sqlite_schema WHERE type = 'table'`)
	for table, rows := range want {
		if len(rows) == 0 {
			t.Errorf("this test has no row in %s", table)
		}
	}
	check(t, errorOf(hosting.New(source).CopyTo(t.Context(), string(target))), nil)
	check(t, errorOf(hosting.New(source).CopyTo(t.Context(), string(target))), hosting.ErrNotEmpty)
	if diff := cmp.Diff(want, contents(t, openAt(t, target), `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`)); diff != "" {
		t.Error(diff)
	}
}

func TestFailedCopyLeavesNoRowAndCanBeRepeated(t *testing.T) {
	target, file := storagetest.Postgres(t), storagetest.SQLite(t)
	source := openAt(t, file)
	fill(t, source)
	file.Exec(t, `UPDATE events SET at = 'noon'`)
	if _, err := hosting.New(source).CopyTo(t.Context(), string(target)); err == nil {
		t.Fatal("text was copied into a column of numbers")
	}
	file.Exec(t, `UPDATE events SET at = 12`)
	check(t, errorOf(hosting.New(source).CopyTo(t.Context(), string(target))), nil)
}
