package class

import (
	"context"
	"slices"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/class/internal/problem"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A Set is a list of problems, with as much of the answers as its reader may see.
type Set struct {
	ID            string // of its card
	Title         string
	Posed, Closes time.Time
	Closed        bool
	Problems      []Problem

	People, Answers int     // how many have answered, and how often; not on a pupil's sheet
	Pupils          []Pupil // the reader alone on a sheet, everyone in the results, and nobody on the card
}

// A Problem asks for a winning move. Only its Setup is told to pupils before the close.
type Problem struct {
	Setup           notation.Setup // a position, or the rule by which each pupil is dealt one
	Winning         []string       // moves in the notation of the position, up to 100
	Answered, Right int
}

// A Pupil is someone who works on a set.
type Pupil struct {
	match.Player
	Answers []Answer // one for each problem
}

// A Answer is a pupil's one attempt at a problem.
type Answer struct {
	Setup   notation.Setup // their position, unless it was never dealt
	Winning []string       // as in a [Problem]
	At      time.Time      // zero until they answer
	Move    string         // empty for "no winning move"
	Right   bool
	Helped  bool
}

// Set returns what a set's card may show to everyone.
func (r *Rules) Set(ctx context.Context, id string) (Set, error) {
	record, err := r.loadSet(ctx, id)
	if err != nil {
		return Set{}, err
	}
	if !record.Closed {
		set, err := readSet(record, nil, false)
		if err == nil {
			set.People, set.Answers, err = r.db.CountPupilAnswers(ctx, id)
		}
		return set, err
	}
	set, err := r.markedSet(ctx, record)
	set.Pupils = nil
	return set, err
}

// Results returns a set with all its answers, to its author. The pupils are in order of name.
func (r *Rules) Results(ctx context.Context, id, player string, place referee.Place) (Set, error) {
	record, err := r.ownSet(ctx, id, player)
	if err != nil {
		return Set{}, err
	}
	set, err := r.markedSet(ctx, record)
	if err != nil {
		return Set{}, err
	}
	if err := r.countMarks(ctx, player, place, set.Problems); err != nil {
		return Set{}, err
	}
	order := collate.New(language.Make(place.Locale), collate.Numeric)
	slices.SortStableFunc(set.Pupils, func(a, b Pupil) int { return order.CompareString(a.Name, b.Name) })
	return set, nil
}

func (r *Rules) markedSet(ctx context.Context, record db.ProblemSet) (Set, error) {
	pupils, err := r.db.Pupils(ctx, record.ID)
	if err != nil {
		return Set{}, err
	}
	alike := make(map[string]int)
	for _, p := range pupils {
		alike[storage.Likeness(p.Name)]++
	}
	for i, p := range pupils {
		if p.Name != "" {
			pupils[i].Name = r.referee.People.ShownName(p.Person, alike[storage.Likeness(p.Name)] > 1)
		}
	}
	set, err := readSet(record, pupils, true)
	set.People = len(set.Pupils)
	for _, pupil := range set.Pupils {
		for i, a := range pupil.Answers {
			if !a.At.IsZero() {
				set.Answers++
				set.Problems[i].Answered++
			}
			if a.Right {
				set.Problems[i].Right++
			}
		}
	}
	return set, err
}

// readSet reads a stored set. Unless it is marked, it tells nothing of which moves win.
func readSet(record db.ProblemSet, pupils []db.Pupil, marked bool) (Set, error) {
	set := Set{ID: record.ID, Title: record.Title, Posed: time.UnixMilli(record.Posed), Closes: time.UnixMilli(record.Closes), Closed: record.Closed}
	read := func(stored db.Problem) (problem.Problem, error) {
		if !marked {
			stored.Winning = ""
		}
		return problem.Recall(stored)
	}
	var blank []Answer
	for _, stored := range record.Problems {
		p, err := read(stored)
		if err != nil {
			return Set{}, err
		}
		set.Problems = append(set.Problems, Problem{Setup: p.Setup, Winning: p.Winning})
		blank = append(blank, Answer{Setup: p.Setup, Winning: p.Winning})
	}
	for _, stored := range pupils {
		pupil := Pupil{match.Player(stored.Player), slices.Clone(blank)}
		for _, w := range stored.Work {
			a := &pupil.Answers[w.Number-1]
			if w.Dealt.Setup != "" {
				dealt, err := read(w.Dealt)
				if err != nil {
					return Set{}, err
				}
				a.Setup, a.Winning = dealt.Setup, dealt.Winning
			}
			if a.Helped = w.Helped; w.At != 0 {
				a.At, a.Move, a.Right = time.UnixMilli(w.At), w.Move, w.Correct && marked
			}
		}
		set.Pupils = append(set.Pupils, pupil)
	}
	return set, nil
}
