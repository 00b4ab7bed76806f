package course

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A teacher takes one pupil through one lesson. It stores nothing.
type teacher struct {
	lesson
	number   int
	last     bool // no lesson follows
	engine   *strategy.Engine
	pictures *gallery
	voice    words.Voice
	plain    bool
	rng      *rand.Rand

	// These return a spoiler error for what would give today's puzzle away.
	maySet  func(context.Context, game.Position) error
	mayPlay func(context.Context, ...game.Position) error
}

// knows reports whether a place lies in the lesson.
func (t teacher) knows(at place) bool {
	return at.Position != "" && at.Step < len(t.steps) && at.Round < t.steps[at.Step].rounds
}

// begun reports whether there is work to go on with.
func (t teacher) begun(at place) bool {
	return t.knows(at) && !at.Passed && (at.Step > 0 || at.Round > 0 || at.Played != "")
}

// set deals the position for a place's round. If it can, it deals another than the place has.
func (t teacher) set(ctx context.Context, at place) (place, error) {
	const patience, mostDeals = 30, 5000 // after patience deals, a repeat will do
	s, d, wantWon := t.steps[at.Step], dice{Rand: t.rng, round: at.Round, rule: heap.NimRule}, t.rng.IntN(2) == 0
	if previous, err := notation.Parse(at.Position); err == nil {
		d.rule = previous.Board(0).Rule
	}
	for try := range mostDeals {
		written, named := s.deal(d), try == 0 && !at.Retry && at.Round < len(s.named)
		if named {
			written = s.named[at.Round]
		}
		p := must(notation.Parse(written))
		a, err := t.engine.Analyze(ctx, p)
		if err != nil {
			return at, err
		}
		suits := (a.Win || s.ask != nil) && (!s.balanced || a.Win == wantWon) && (s.keep == nil || s.keep(a))
		if !named && (!suits || p.String() == at.Position && try < patience) {
			continue
		}
		if !s.chained { // a table cannot skip an entry; hear still guards the puzzle itself
			err = t.maySet(ctx, p)
		}
		if !errors.Is(err, guard.ErrSpoiler) {
			return place{Step: at.Step, Round: at.Round, Retry: at.Retry, Praise: at.Praise, Position: p.String()}, err
		}
	}
	return at, fmt.Errorf("lesson %d has no position for %s", t.number, s.name)
}

// hear returns the place that an answer leads to. After a refutation, any answer asks for the next question.
func (t teacher) hear(ctx context.Context, at place, answer string) (place, error) {
	s := t.steps[at.Step]
	if at.Wrong != "" {
		return t.afterMistake(ctx, at)
	}
	sc, err := t.scene(ctx, at)
	if err == nil {
		err = t.mayPlay(ctx, sc.Position)
	}
	if err != nil {
		return at, err
	}
	if s.ask == nil {
		return t.hearMove(ctx, at, sc.Position, answer)
	}
	q := s.ask(sc)
	switch i, err := strconv.Atoi(answer); {
	case err != nil || i < 0 || i >= len(q.options):
		return at, serve.ErrOutdated
	case i == q.right:
		return t.advance(ctx, at, "right")
	}
	at.Wrong = answer
	return at, nil
}

func (t teacher) hearMove(ctx context.Context, at place, p game.Position, answer string) (place, error) {
	move, err := notation.ParseMove(p, answer)
	if err != nil {
		return at, err
	}
	left, err := t.engine.AnalyzeAfter(ctx, p, move)
	if err != nil {
		return at, err
	}
	next, replied := left.Position, ""
	var reply game.Move
	if !next.Over() && (left.Win || t.steps[at.Step].playOut) {
		if reply, err = t.engine.Choose(ctx, next, strategy.Perfect, t.rng); err != nil {
			return at, err
		}
		next, replied = must(next.Play(reply)), heap.Format(reply)
	}
	switch err := t.mayPlay(ctx, left.Position, next); {
	case err != nil:
		return at, err
	case left.Win:
		at.Wrong, at.Reply = heap.Format(move), replied
		return at, nil
	case !t.steps[at.Step].playOut:
		return t.advance(ctx, at, "right")
	case next.Over():
		return t.advance(ctx, at, "beaten")
	}
	at.Position, at.Played, at.PlayedOn, at.Praise = next.String(), replied, left.Position.Board(reply.Board).Size, ""
	return at, nil
}

func (t teacher) afterMistake(ctx context.Context, at place) (place, error) {
	at.Retry, at.Praise = true, ""
	if at.Step == len(t.steps)-1 {
		at.Round = 0
	} else if t.steps[at.Step].chained {
		return t.advance(ctx, at, "")
	}
	return t.set(ctx, at)
}

func (t teacher) advance(ctx context.Context, at place, praise string) (place, error) {
	at.Praise = praise
	switch {
	case at.Round+1 < t.steps[at.Step].rounds:
		at.Round, at.Retry = at.Round+1, false
	case at.Step+1 < len(t.steps):
		at.Step, at.Round, at.Retry = at.Step+1, 0, false
	default:
		at.Passed = true
		return at, nil
	}
	return t.set(ctx, at)
}
