package class

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/class/internal/problem"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Sheet returns a set with a player as its one pupil. The first time, it deals them their own positions.
// After the close it has their marks.
func (r *Rules) Sheet(ctx context.Context, id string, player match.Player, place referee.Place) (Set, error) {
	record, pupil, err := r.openSheet(ctx, id, player)
	if err != nil {
		return Set{}, err
	}
	set, err := readSet(record, []db.Pupil{pupil}, record.Closed)
	if err == nil && set.Closed {
		own := slices.Clone(set.Problems)
		for i, a := range set.Pupils[0].Answers {
			own[i].Setup = a.Setup
		}
		if err := r.countMarks(ctx, player.ID, place, own); err != nil {
			return Set{}, err
		}
	}
	return set, err
}

// Answer takes a pupil's one attempt at a problem, numbered from 1, and returns their sheet. The answer is a move
// in the position's notation, or nil for "no winning move". One that is no legal move does not use the attempt.
func (r *Rules) Answer(ctx context.Context, id string, number int, player match.Player, place referee.Place, answer *string) (Set, error) {
	record, pupil, err := r.openSheet(ctx, id, player)
	switch {
	case err != nil:
		return Set{}, err
	case number < 1 || number > len(record.Problems):
		return Set{}, referee.ErrUnknownPosition
	}
	stored, work := record.Problems[number-1], db.PupilWork{Number: number, At: time.Now().UnixMilli()}
	if earlier := workOn(pupil, number); earlier.At != 0 {
		return Set{}, ErrAlreadyAnswered
	} else if earlier.Dealt.Setup != "" {
		stored = earlier.Dealt
	}
	if record.Closed {
		return Set{}, ErrClosed
	}
	p, err := problem.Recall(stored)
	if err != nil {
		return Set{}, err
	}
	if work.Move, work.Correct, err = p.Mark(ctx, r.engine, answer); err != nil {
		return Set{}, err
	}
	if place.TableOwner() == record.Guild { // elsewhere they go by a name that the author may not know
		pupil.Person = r.referee.People.AsMet(record.Guild, player)
	}
	// Whoever has posed the position too can have seen its answer there.
	seen, err := r.db.HasPosed(ctx, player.ID, id, p.Secrets())
	if seen {
		err = r.db.HelpPupil(ctx, id, pupil.Person, number)
	}
	if err != nil {
		return Set{}, err
	}
	if err := r.db.AnswerProblem(ctx, record, pupil.Person, work, mostPupils); err != nil {
		return Set{}, pupilRefusal(err)
	}
	// Nothing is read again, so that an answer which counts is told so even if the set has just closed.
	work.Helped = seen || workOn(pupil, number).Helped
	pupil.Work = append(pupil.Work, work)
	return readSet(record, []db.Pupil{pupil}, false)
}

func workOn(pupil db.Pupil, number int) db.PupilWork {
	if i := slices.IndexFunc(pupil.Work, func(w db.PupilWork) bool { return w.Number == number }); i >= 0 {
		return pupil.Work[i]
	}
	return db.PupilWork{}
}

// openSheet returns a set and a player's work on it. While it is open, that has every position to be dealt.
func (r *Rules) openSheet(ctx context.Context, id string, player match.Player) (record db.ProblemSet, pupil db.Pupil, err error) {
	if record, err = r.loadSet(ctx, id); err != nil {
		return record, pupil, err
	}
	pupil, err = r.db.Pupil(ctx, id, player.ID)
	isNew := errors.Is(err, storage.ErrNotFound)
	if err != nil && !isNew {
		return record, pupil, err
	}
	if record.Closed {
		return record, pupil, nil
	}
	enrolled := db.Pupil{Person: r.referee.People.AsMet(record.Guild, player)}
	for i, stored := range record.Problems {
		if stored.Secrets != "" || workOn(pupil, i+1).Dealt.Setup != "" { // only a given position has secrets
			continue
		}
		dealt, err := r.dealProblem(ctx, stored)
		if err != nil {
			return record, pupil, err
		}
		enrolled.Work = append(enrolled.Work, db.PupilWork{Number: i + 1, Dealt: dealt.Record()})
	}
	if !isNew && enrolled.Work == nil {
		return record, pupil, nil
	}
	if err := r.db.EnrolPupil(ctx, record, enrolled, mostPupils); err != nil {
		return record, pupil, pupilRefusal(err)
	}
	pupil, err = r.db.Pupil(ctx, id, player.ID) // another device's deal may have come first
	return record, pupil, err
}

func (r *Rules) dealProblem(ctx context.Context, stored db.Problem) (problem.Problem, error) {
	p, err := problem.Recall(stored)
	if err != nil {
		return p, err
	}
	position, err := problem.Deal(ctx, r.engine, p.Setup)
	if err != nil {
		return p, err
	}
	return problem.Solve(ctx, r.engine, notation.Given(position))
}

func pupilRefusal(err error) error {
	switch {
	case errors.Is(err, storage.ErrConflict):
		return ErrAlreadyAnswered
	case errors.Is(err, db.ErrClosed):
		return ErrClosed
	case errors.Is(err, storage.ErrTooMany):
		return ErrFull
	case errors.Is(err, storage.ErrAttemptUsed):
		return ErrAnsweredBefore
	}
	return err
}
