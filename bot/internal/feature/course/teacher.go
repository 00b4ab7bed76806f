package course

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/words"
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
	picked   string // the first taps of a move
	rng      *rand.Rand

	// secret reports whether a position would give an answer away. The teacher avoids those, but never stops the pupil for one.
	secret func(context.Context, game.Position) bool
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
	const patience, mostDeals = 30, 5000 // after patience deals, a repeat will do, and later a secret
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
		if s.chained || try > 10*patience || !t.secret(ctx, p) { // a table cannot skip an entry
			return place{Step: at.Step, Round: at.Round, Retry: at.Retry, Praise: at.Praise, Position: p.String()}, nil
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
		if reply, err = t.reply(ctx, left); err != nil {
			return at, err
		}
		next, replied = must(next.Play(reply)), heap.Format(reply)
	}
	switch {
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

// reply picks a perfect move, and if it can one that leaves no secret.
func (t teacher) reply(ctx context.Context, a strategy.Analysis) (game.Move, error) {
	best, err := t.engine.Choose(ctx, a.Position, strategy.Perfect, t.rng)
	if err != nil {
		return best, err
	}
	asGood := a.WinningMoves
	if !a.Win {
		asGood = slices.Collect(a.Position.Moves())
	}
	for _, m := range append([]game.Move{best}, asGood...) {
		if !t.secret(ctx, must(a.Position.Play(m))) {
			return m, nil
		}
	}
	return best, nil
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
