package storage

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/storagetest"
)

const removedAt = 1 << 50

// fill puts a row into every table.
func fill(t *testing.T, s *Store) {
	ctx, c := t.Context(), challenge("a", "ada", "ben")
	tally := Tally{
		Players: []Player{{"ada", "Ada 🎲\t\\N"}},
		Update:  func(s []Standing) { s[0].SetsWon, s[0].Rating = 1, Rating{1500, 0.1 + 0.2, 1e-9, 1 << 50} },
		Scores:  func(s Standing) []Score { return []Score{{Board: "sets", Value: int64(s.SetsWon)}} },
	}
	won := accepted(c)
	won.Result, won.Tally = &Result{Match: "a", Game: 1, Guild: "7", Winner: "ada", Loser: "ben"}, tally
	check(t, s.Commit(ctx, c, won), nil)
	check(t, errorOf(s.Enter(ctx, "7", Answer{Player: "ada", Day: 1}, func(Answer) Tally { return tally })), nil)
	check(t, s.SaveLesson(ctx, "ada", "", Lesson{1, "first", "{}"}), nil)
	check(t, s.PassLesson(ctx, Member{"7", "ada"}, "first", Lesson{1, "last", "{}"}, func(int) Tally { return tally }), nil)
	check(t, s.SaveLesson(ctx, "ada", "first", Lesson{1, "again", "{}"}), ErrConflict)
	set := ProblemSet{ID: "set", Guild: "7", Author: "ada", Problems: []Problem{{Setup: "1 2", Winning: "B1"}}}
	check(t, s.AddProblemSet(ctx, Card{ID: "set", Guild: "7", Deadline: removedAt}, set, 1), nil)
	check(t, s.AnswerProblem(ctx, set, Person{Player: Player{"ben", "Ben"}}, PupilWork{Number: 1, Move: "B1", Correct: true, At: 1}, 1), nil)
	check(t, s.AddTournament(ctx, Card{ID: "cup", Guild: "7"}, Tournament{Guild: "7", Host: Person{Player: Player{"ben", "Ben"}}, Status: "running"}), nil)
	check(t, s.ChangeTournament(ctx, "cup", func(cup *Tournament) (TournamentChange, error) {
		cup.Players, cup.Pairings = []TournamentPlayer{{Person: cup.Host}}, []Pairing{{Round: 1, Seeds: [2]int{1, 0}, Settled: true}}
		return TournamentChange{}, nil
	}), nil)
	check(t, s.SetMuted(ctx, "ada", true), nil)
	check(t, s.Hide(ctx, "7", Player{"cy", "Cy"}, true), nil)
	check(t, s.Forget(ctx, "cy", "gone:1"), nil)
	check(t, s.EndSeason(ctx, "7", 1), nil)
	check(t, s.Seen(ctx, Sighting{Shard: whole, At: 5}, nil), nil)
	check(t, errorOf(s.Claim(ctx, "9")), nil)
	check(t, s.SaveBookmark(ctx, "key", "3 4 5"), nil)
	check(t, s.NoteRemoval(ctx, "7", removedAt), nil)
	check(t, s.SetCommandScope(ctx, "9", "", true), nil)
	check(t, s.NoteVisit(ctx, "8", removedAt), nil)
	check(t, s.ChangeDaily(ctx, Card{ID: "card", Guild: "7"}, func(*Daily) bool { return true }), nil)
	check(t, s.MarkPuzzleOpened(ctx, 1), nil)
	check(t, s.MarkPuzzleHelped(ctx, "ada", 1, 2), nil)
	check(t, errorOf(s.EnterHarder(ctx, 2, Answer{Player: "ada", Day: 1})), nil)
	check(t, s.MarkPuzzleHelped(ctx, "gone", time.Now().UnixMilli()/dayMillis, 1), nil)
	check(t, s.Forget(ctx, "gone", "alias"), nil)
	check(t, s.Hide(ctx, "7", Player{"di", "Di"}, true), nil)
	check(t, s.BeginForgetting(ctx, "di", "gone:2"), nil)
}

// contents returns the rows of every table, with every column, as sorted text.
func contents(t *testing.T, s *Store, tablesQuery string) map[string][]string {
	tables, err := database.Values[string](t.Context(), s.reader, tablesQuery)
	check(t, err, nil)
	all := make(map[string][]string)
	for _, table := range slices.DeleteFunc(tables, func(name string) bool {
		return name == database.VersionTable || name == "sqlite_sequence" || name == "runners"
	}) {
		rows, err := s.reader.QueryContext(t.Context(), `SELECT * FROM `+table)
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
	check(t, errorOf(source.CopyTo(t.Context(), string(target))), nil)
	check(t, errorOf(source.CopyTo(t.Context(), string(target))), ErrNotEmpty)
	if diff := cmp.Diff(want, contents(t, openAt(t, target), `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`)); diff != "" {
		t.Error(diff)
	}
}

func TestFailedCopyLeavesNoRowAndCanBeRepeated(t *testing.T) {
	target, file := storagetest.Postgres(t), storagetest.SQLite(t)
	source := openAt(t, file)
	fill(t, source)
	file.Exec(t, `UPDATE events SET at = 'noon'`)
	if _, err := source.CopyTo(t.Context(), string(target)); err == nil {
		t.Fatal("text was copied into a column of numbers")
	}
	file.Exec(t, `UPDATE events SET at = 12`)
	check(t, errorOf(source.CopyTo(t.Context(), string(target))), nil)
}
