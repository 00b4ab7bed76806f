package class

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/class/internal/problem"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/bookmark"
	db "github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/worksheet"
)

// CardKind is the kind of card that shows a [Set].
const CardKind referee.CardKind = "problems"

// The refusals of problem sets.
const (
	ErrNobodyToAsk     referee.Refusal = "nobody_to_ask"    // posing in the bot's direct message
	ErrTooManySets     referee.Refusal = "too_many_sets"    // the author has five open
	ErrFull            referee.Refusal = "class_full"       // 500 others have answered
	ErrNotAuthor       referee.Refusal = "not_author"       // results and revealing are the author's
	ErrClosed          referee.Refusal = "problems_closed"  // the answer came too late, and does not count
	ErrAlreadyAnswered referee.Refusal = "already_answered" // the first answer stands
	ErrAnsweredBefore  referee.Refusal = "answered_before"  // the pupil worked on the set, and was then forgotten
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
	Cause  error // a refusal, or an error of package game or strategy
}

func (e *ListError) Error() string { return fmt.Sprint(len(e.Lines), " lines cannot be posed") }

// Pose solves and stores a list of up to ten problems, one a line as on a worksheet, and returns the id of their card.
// A line without sizes deals each pupil a position. If any line is bad, nothing is stored and the error is a [ListError].
func (r *Rules) Pose(ctx context.Context, author string, place referee.Place, list string, open time.Duration) (card string, err error) {
	if !place.HasCompany() {
		return "", ErrNobodyToAsk
	}
	if err := r.referee.Guard.CheckHelp(ctx, author); err != nil {
		return "", err
	}
	title, lines := problem.Read(list)
	letters := []rune(title)
	set := db.ProblemSet{Author: author, Title: title}
	if len(letters) > longestTitle {
		set.Title = string(letters[:longestTitle-1]) + "…"
	}
	var bad []BadLine
	by := time.Now().Add(posingTime)
	for _, line := range lines {
		if position, given := line.Setup.Position(); given && line.Err == nil {
			if line.Err = r.checkPublic(ctx, author, position); !guard.Refused(line.Err) && line.Err != nil {
				return "", line.Err
			}
		}
		var p problem.Problem
		if line.Err == nil {
			solving, cancel := context.WithTimeout(ctx, min(solvingTime, time.Until(by)))
			p, line.Err = problem.Solve(solving, r.engine, line.Setup)
			if position, given := line.Setup.Position(); given && line.Err == nil {
				for _, f := range r.referee.Guard.Fingerprints(solving, guard.Question{Positions: []game.Position{position}}) {
					set.Parts = append(set.Parts, f[:db.KeyLength])
				}
			}
			cancel()
		}
		if fault, ok := errors.AsType[worksheet.Fault](line.Err); ok {
			line.Err = referee.Refusal("line_" + fault)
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
	c := referee.NewCard(CardKind, place, time.Now().Add(open))
	c.Allowance = open.Milliseconds()
	if err = r.db.Add(ctx, c, set, mostOpenSets); errors.Is(err, storage.ErrTooMany) {
		return "", ErrTooManySets
	} else if err != nil {
		return "", err
	}
	return c.ID, nil
}

// Reveal closes a set now, for its author.
func (r *Rules) Reveal(ctx context.Context, id, player string) error {
	set, err := r.ownSet(ctx, id, player)
	if err != nil || set.Closed {
		return err
	}
	return r.db.Close(ctx, id)
}

// PosedBy returns the ids, titles and dates of an author's sets in a server or chat, the latest first.
func (r *Rules) PosedBy(ctx context.Context, author string, place referee.Place) ([]db.ProblemSet, error) {
	return r.db.PosedBy(ctx, storage.Member{Guild: place.TableOwner(), Player: author})
}

// ownSet returns a set to its author.
func (r *Rules) ownSet(ctx context.Context, id, player string) (db.ProblemSet, error) {
	set, err := r.loadSet(ctx, id)
	if err == nil && set.Author != player {
		return set, ErrNotAuthor
	}
	return set, err
}

// loadSet returns a stored set.
func (r *Rules) loadSet(ctx context.Context, id string) (db.ProblemSet, error) {
	set, err := r.db.ProblemSet(ctx, id)
	return set, storage.IfNotFound(err, referee.ErrUnknownCard)
}

// due closes a set whose time is up, or deletes one that has been kept long enough. Only the sweep can tell, since it gives downtime back.
func (r *Rules) due(ctx context.Context, c referee.Card) error {
	switch set, err := r.loadSet(ctx, c.ID); {
	case referee.IsRefusal(err):
		return nil
	case err != nil:
		return err
	case !set.Closed:
		return r.db.Close(ctx, c.ID)
	}
	return r.db.Expire(ctx, c.ID)
}

// KeepList stores a list that could not be posed, without its author, for [Rules.KeptList].
// The key must be a hash of the list, because the first list under a key stays.
func (r *Rules) KeepList(ctx context.Context, key, list string) error {
	return bookmark.Save(ctx, r.store, "list "+key, list)
}

// KeptList returns a list by its key, or nothing if it has not been used for 90 days.
func (r *Rules) KeptList(ctx context.Context, key string) (string, error) {
	list, err := bookmark.Text(ctx, r.store, "list "+key)
	return list, storage.IfNotFound(err, nil)
}
