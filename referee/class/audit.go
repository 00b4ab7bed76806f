package class

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/class/internal/problem"
	db "github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy"
)

// Audit solves each stored set and marks its answers again.
func (r *Rules) Audit(a *archive.Audit) archive.Auditor {
	return archive.Auditor{End: func(ctx context.Context) error {
		return db.Each(ctx, a.DB, func(set db.ProblemSet, pupils []db.Pupil) {
			for i, record := range set.Problems {
				if err := recheck(ctx, r.engine, record); err != nil {
					a.Note("problem set %s: problem %d: %v", set.ID, i+1, err)
				}
			}
			for _, pupil := range pupils {
				for _, w := range pupil.Work {
					if err := remark(ctx, r.engine, set, w); err != nil {
						a.Note("problem set %s: problem %d, player %s: %v", set.ID, w.Number, pupil.ID, err)
					}
				}
			}
		})
	}}
}

func recheck(ctx context.Context, engine *strategy.Engine, record db.Problem) error {
	stored, err := problem.Recall(record)
	if err != nil {
		return err
	}
	fresh, err := problem.Solve(ctx, engine, stored.Setup)
	if err == nil && (!slices.Equal(fresh.Winning, stored.Winning) || fresh.More != stored.More) {
		return errors.New("its stored winning moves are wrong")
	}
	return err
}

func remark(ctx context.Context, engine *strategy.Engine, set db.ProblemSet, w db.PupilWork) error {
	if w.Number > len(set.Problems) {
		return errors.New("the set has no such problem")
	}
	record := set.Problems[w.Number-1]
	if w.Dealt.Setup != "" {
		record = w.Dealt
		if err := recheck(ctx, engine, record); err != nil {
			return err
		}
	}
	p, err := problem.Recall(record)
	if err != nil || w.At == 0 {
		return err
	}
	var answer *string
	if w.Move != "" {
		answer = &w.Move
	}
	_, right, err := p.Mark(ctx, engine, answer)
	if err == nil && right != w.Correct {
		return fmt.Errorf("the answer %q has the wrong mark", w.Move)
	}
	return err
}
