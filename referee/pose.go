package referee

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nimbot/nimbot/referee/internal/problem"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/class"
)

// ProblemCard is the kind of card that shows a [ProblemSet].
const ProblemCard CardKind = "problems"

// The refusals of problem sets.
const (
	ErrNobodyToAsk        Refusal = "nobody_to_ask"    // posing in the bot's direct message
	ErrTooManyProblemSets Refusal = "too_many_sets"    // the author has five open
	ErrClassFull          Refusal = "class_full"       // 500 others have answered
	ErrNotAuthor          Refusal = "not_author"       // results and revealing are the author's
	ErrProblemsClosed     Refusal = "problems_closed"  // the answer came too late, and does not count
	ErrAlreadyAnswered    Refusal = "already_answered" // the first answer stands
	ErrAnsweredBefore     Refusal = "answered_before"  // the pupil worked on the set, and was then forgotten
	ErrSecretProblem      Refusal = "secret_problem"   // the position gives an open problem away
)

const (
	mostOpenSets = 5
	mostPupils   = 500
	longestTitle = 100 // letters

	solvingTime = 2 * time.Second // for one problem, as for an explanation
	posingTime  = 8 * time.Second // for all
)

// A ListError names each line of a list that cannot be posed.
type ListError struct{ Lines []BadLine }

// A BadLine is a line that cannot be posed.
type BadLine struct {
	Number int // from 1, counting blank lines and the title
	Text   string
	Cause  error // a [Refusal], or an error of package game or strategy
}

func (e *ListError) Error() string { return fmt.Sprint(len(e.Lines), " lines cannot be posed") }

// PoseProblems solves and stores a list of up to ten problems, one a line as on a worksheet, and returns the id of their card.
// A line without sizes deals each pupil a position. If any line is bad, nothing is stored and the error is a [ListError].
func (r *Referee) PoseProblems(ctx context.Context, author string, place Place, list string, open time.Duration) (card string, err error) {
	if !place.HasCompany() {
		return "", ErrNobodyToAsk
	}
	if err := r.CheckHelp(ctx, author); err != nil {
		return "", err
	}
	title, lines := problem.Read(list)
	letters := []rune(title)
	set := class.ProblemSet{Author: author, Title: title}
	if len(letters) > longestTitle {
		set.Title = string(letters[:longestTitle-1]) + "…"
	}
	var bad []BadLine
	by := time.Now().Add(posingTime)
	for _, line := range lines {
		if position, given := line.Setup.Position(); given && line.Err == nil {
			if line.Err = r.checkPublic(ctx, asked, position); !isRefusal(line.Err) && line.Err != nil {
				return "", line.Err
			}
		}
		var p problem.Problem
		if line.Err == nil {
			solving, cancel := context.WithTimeout(ctx, min(solvingTime, time.Until(by)))
			p, line.Err = problem.Solve(solving, r.engine, line.Setup)
			cancel()
		}
		if fault, ok := errors.AsType[problem.Fault](line.Err); ok {
			line.Err = Refusal("line_" + fault)
		}
		if line.Err != nil {
			bad = append(bad, BadLine{line.Number, line.Text, line.Err})
		} else {
			set.Problems = append(set.Problems, p.Record())
		}
	}
	if bad != nil {
		return "", &ListError{bad}
	}
	c := newCard(ProblemCard, place, time.Now().Add(open))
	if err = r.classes.Add(ctx, c, set, mostOpenSets); errors.Is(err, storage.ErrTooMany) {
		return "", ErrTooManyProblemSets
	} else if err != nil {
		return "", err
	}
	return c.ID, nil
}

// RevealProblems closes a set now, for its author.
func (r *Referee) RevealProblems(ctx context.Context, id, player string) error {
	set, err := r.ownSet(ctx, id, player)
	if err != nil || set.Closed {
		return err
	}
	return r.classes.Close(ctx, id)
}

// ownSet returns a set to its author, who must be free to have help: marks are that.
func (r *Referee) ownSet(ctx context.Context, id, player string) (class.ProblemSet, error) {
	set, err := r.loadSet(ctx, id)
	if err != nil {
		return set, err
	}
	if set.Author != player {
		return set, ErrNotAuthor
	}
	return set, r.CheckHelp(ctx, player)
}

// loadSet returns a stored set. One whose time is up is closed first, so that no answer can follow the marks.
func (r *Referee) loadSet(ctx context.Context, id string) (class.ProblemSet, error) {
	set, err := r.classes.ProblemSet(ctx, id)
	if errors.Is(err, storage.ErrNotFound) {
		return set, ErrUnknownCard
	}
	if err == nil && !set.Closed && set.Closes <= time.Now().UnixMilli() {
		set.Closed, err = true, r.classes.Close(ctx, id)
	}
	return set, err
}

// problemsDue closes a set whose time is up, or deletes one that has been kept long enough.
func (r *Referee) problemsDue(ctx context.Context, id string) error {
	if _, err := r.loadSet(ctx, id); err != nil && !isRefusal(err) {
		return err
	}
	return r.classes.Expire(ctx, id)
}
