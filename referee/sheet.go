package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee/internal/problem"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy/notation"
)

// ProblemSheet returns a set with a player as its one pupil. The first time, it deals them their own positions.
// After the close it has their marks, and so may be refused like an explanation.
func (r *Referee) ProblemSheet(ctx context.Context, id string, player match.Player, place Place) (ProblemSet, error) {
	record, pupil, err := r.openSheet(ctx, id, player)
	if err != nil {
		return ProblemSet{}, err
	}
	set, err := readSet(record, []class.Pupil{pupil}, record.Closed)
	if err == nil && set.Closed {
		own := slices.Clone(set.Problems)
		for i, a := range set.Pupils[0].Answers {
			own[i].Setup = a.Setup
		}
		if err := r.checkMarks(ctx, player.ID, place, own); err != nil {
			return ProblemSet{}, err
		}
	}
	return set, err
}

// AnswerProblem takes a pupil's one attempt at a problem, numbered from 1, and returns their sheet. The answer is a move
// in the position's notation, or nil for "no winning move". One that is no legal move does not use the attempt.
func (r *Referee) AnswerProblem(ctx context.Context, id string, number int, player match.Player, place Place, answer *string) (ProblemSet, error) {
	record, pupil, err := r.openSheet(ctx, id, player)
	switch {
	case err != nil:
		return ProblemSet{}, err
	case number < 1 || number > len(record.Problems):
		return ProblemSet{}, ErrUnknownPosition
	}
	stored, work := record.Problems[number-1], class.PupilWork{Number: number, At: time.Now().UnixMilli()}
	if earlier := workOn(pupil, number); earlier.At != 0 {
		return ProblemSet{}, ErrAlreadyAnswered
	} else if earlier.Dealt.Setup != "" {
		stored = earlier.Dealt
	}
	if record.Closed {
		return ProblemSet{}, ErrProblemsClosed
	}
	p, err := problem.Recall(stored)
	if err != nil {
		return ProblemSet{}, err
	}
	if work.Move, work.Correct, err = p.Mark(ctx, r.engine, answer); err != nil {
		return ProblemSet{}, err
	}
	if place.TableOwner() == record.Guild { // elsewhere they go by a name that the author may not know
		pupil.Person = r.asPupil(record.Guild, player)
	}
	if err := r.classes.AnswerProblem(ctx, record, pupil.Person, work, mostPupils); err != nil {
		return ProblemSet{}, pupilRefusal(err)
	}
	// Nothing is read again, so that an answer which counts is told so even if the set has just closed.
	work.Helped = workOn(pupil, number).Helped
	pupil.Work = append(pupil.Work, work)
	return readSet(record, []class.Pupil{pupil}, false)
}

func workOn(pupil class.Pupil, number int) class.PupilWork {
	if i := slices.IndexFunc(pupil.Work, func(w class.PupilWork) bool { return w.Number == number }); i >= 0 {
		return pupil.Work[i]
	}
	return class.PupilWork{}
}

// openSheet returns a set and a player's work on it. While it is open, that has every position to be dealt.
func (r *Referee) openSheet(ctx context.Context, id string, player match.Player) (record class.ProblemSet, pupil class.Pupil, err error) {
	if record, err = r.loadSet(ctx, id); err != nil {
		return record, pupil, err
	}
	pupil, err = r.classes.Pupil(ctx, id, player.ID)
	isNew := errors.Is(err, storage.ErrNotFound)
	if err != nil && !isNew {
		return record, pupil, err
	}
	if record.Closed {
		return record, pupil, nil
	}
	enrolled := class.Pupil{Person: r.asPupil(record.Guild, player)}
	for i, stored := range record.Problems {
		if stored.Secrets != "" || workOn(pupil, i+1).Dealt.Setup != "" { // only a given position has secrets
			continue
		}
		dealt, err := r.dealProblem(ctx, stored)
		if err != nil {
			return record, pupil, err
		}
		enrolled.Work = append(enrolled.Work, class.PupilWork{Number: i + 1, Dealt: dealt.Record()})
	}
	if !isNew && enrolled.Work == nil {
		return record, pupil, nil
	}
	if err := r.classes.EnrolPupil(ctx, record, enrolled, mostPupils); err != nil {
		return record, pupil, pupilRefusal(err)
	}
	pupil, err = r.classes.Pupil(ctx, id, player.ID) // another device's deal may have come first
	return record, pupil, err
}

func (r *Referee) dealProblem(ctx context.Context, stored class.Problem) (problem.Problem, error) {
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

// asPupil adds the user name under which the player was last met.
func (r *Referee) asPupil(guild string, player match.Player) storage.Person {
	known, _ := r.met.Peek(storage.Member{Guild: guild, Player: player.ID})
	return Person{Player: player, Username: known.Username}.stored()
}

func pupilRefusal(err error) error {
	switch {
	case errors.Is(err, storage.ErrConflict):
		return ErrAlreadyAnswered
	case errors.Is(err, class.ErrClosed):
		return ErrProblemsClosed
	case errors.Is(err, storage.ErrTooMany):
		return ErrClassFull
	case errors.Is(err, storage.ErrAttemptUsed):
		return ErrAnsweredBefore
	}
	return err
}
