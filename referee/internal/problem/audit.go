package problem

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy"
)

// Audit solves a stored set and marks its answers again, and describes each difference.
func Audit(ctx context.Context, engine *strategy.Engine, set class.ProblemSet, pupils []class.Pupil) (faults []string) {
	for i, record := range set.Problems {
		if err := recheck(ctx, engine, record); err != nil {
			faults = append(faults, fmt.Sprintf("problem %d: %v", i+1, err))
		}
	}
	for _, pupil := range pupils {
		for _, w := range pupil.Work {
			if err := remark(ctx, engine, set, w); err != nil {
				faults = append(faults, fmt.Sprintf("problem %d, player %s: %v", w.Number, pupil.ID, err))
			}
		}
	}
	return faults
}

func recheck(ctx context.Context, engine *strategy.Engine, record class.Problem) error {
	stored, err := Recall(record)
	if err != nil {
		return err
	}
	fresh, err := Solve(ctx, engine, stored.Setup)
	if err == nil && (!slices.Equal(fresh.Winning, stored.Winning) || fresh.More != stored.More) {
		return errors.New("its stored winning moves are wrong")
	}
	return err
}

func remark(ctx context.Context, engine *strategy.Engine, set class.ProblemSet, w class.PupilWork) error {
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
	p, err := Recall(record)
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
