// Package course is /nim learn: ten private lessons that lead from "21 take 1-3" to any sum of games.
//
// A lesson is a list of steps. Each step deals positions and asks about them, or has them played against the
// perfect level, and the engine judges every answer. To add a lesson, list its steps in syllabus.go,
// and put its sentences under "course." and its name.
//
// All that a screen shows follows from the pupil's place, which the referee stores under the screen's name.
// A press counts only if it bears that name, so old screens and second taps change nothing.
package course

import (
	"context"
	"embed"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/course"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

const (
	doAnswer  ui.Verb = "answer"
	doPick    ui.Verb = "answer?" // a tap that does not yet end a move
	doBack    ui.Verb = "back"
	doOutline ui.Verb = "lessons"
)

type feature struct {
	referee  *referee.Referee
	course   *course.Rules
	engine   *strategy.Engine
	lessons  []lesson
	pictures *gallery
}

// Routes returns the feature's command and controls. They are as cheap as moves, and as little limited.
func Routes(ref *referee.Referee, rules *course.Rules, engine *strategy.Engine) serve.Routes {
	f := feature{ref, rules, engine, lessons(), newGallery()}
	return serve.Routes{
		Book:     book,
		Commands: []serve.Command{{Name: "learn", Handle: f.open, Options: []serve.Option{serve.Integer("lesson", 1, len(f.lessons))}}},
		Controls: []serve.Control{
			{Verb: ui.Lesson, Handle: f.open},
			{Verb: doOutline, Handle: f.outline},
			{Verb: doAnswer, Handle: f.press},
			{Verb: doPick, Handle: f.press},
			{Verb: doBack, Handle: f.press},
		},
	}
}

func (f feature) outline(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	passed, err := f.course.Passed(ctx, r.Player, r.Place.TableOwner())
	return r.Again(outline(r.Voice, f.lessons, passed)), err
}

// open shows the lesson that was asked for, or else the first that the pupil has not passed.
func (f feature) open(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	passed, err := f.course.Passed(ctx, r.Player, r.Place.TableOwner())
	if err != nil {
		return serve.Reply{}, err
	}
	number, given := r.Options.Int("lesson")
	switch {
	case given:
	case r.Options.Has("lesson") || r.Chosen() != "":
		number, _ = strconv.Atoi(r.Chosen()) // no lesson is 0
	default:
		if number = firstUnpassed(passed); number > len(f.lessons) {
			return r.Again(outline(r.Voice, f.lessons, passed)), nil
		}
	}
	return f.visit(ctx, r, number, func(t teacher, _ string, at place) (place, bool, error) {
		if t.begun(at) {
			return at, false, nil
		}
		at, err := t.set(ctx, place{Position: at.Position})
		return at, true, err
	})
}

// press takes an answer, or a step back. From an old screen it only shows where the pupil is.
func (f feature) press(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return f.visit(ctx, r, r.Action.Turn.Game, func(t teacher, screen string, at place) (_ place, changed bool, err error) {
		switch {
		case !t.knows(at):
			at, err = t.set(ctx, place{})
		case screen != r.Action.Match || at.Passed || r.Action.Verb == doPick:
			return at, false, nil
		case r.Action.Verb == doBack:
			at, err = t.set(ctx, place{Step: max(0, at.Step-1)})
		default:
			at, err = t.hear(ctx, at, r.Chosen())
		}
		return at, true, err
	})
}

// visit loads the pupil's place in a lesson, stores what act makes of it, and shows the place that then stands.
func (f feature) visit(ctx context.Context, r *serve.Request, number int, act func(t teacher, screen string, at place) (place, bool, error)) (serve.Reply, error) {
	if number < 1 || number > len(f.lessons) {
		return serve.Reply{}, serve.ErrOutdated
	}
	stored, err := f.course.Lesson(ctx, r.Player.ID, number)
	if err != nil {
		return serve.Reply{}, err
	}
	plain, err := r.WantsPlain(ctx)
	if err != nil {
		return serve.Reply{}, err
	}
	t := f.teacher(r, number, plain)
	at, changed, err := act(t, stored.Screen, readPlace(stored.State))
	if err == nil && changed {
		stored.State = at.String()
		if at.Passed {
			stored, err = f.course.Pass(ctx, r.Player, r.Place.TableOwner(), stored)
		} else {
			stored, err = f.course.Save(ctx, r.Player.ID, stored)
		}
	}
	if errors.Is(err, referee.ErrStale) { // another press came first
		return f.visit(ctx, r, number, act)
	}
	if err != nil {
		return serve.Reply{}, err
	}
	message, err := t.show(ctx, stored.Screen, at)
	return r.Again(r.Permitted(r.Voice, message)), err
}

func (f feature) teacher(r *serve.Request, number int, plain bool) teacher {
	return teacher{
		lesson: f.lessons[number-1], number: number, last: number == len(f.lessons),
		engine: f.engine, pictures: f.pictures, voice: r.Voice, plain: plain, picked: r.Picked(doPick),
		rng: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		secret: func(ctx context.Context, p game.Position) bool {
			return guard.Refused(f.referee.Guard.Ask(ctx, guard.Question{Player: r.Player.ID, Venue: r.Place.Venue(), Positions: []game.Position{p}}))
		},
	}
}

func firstUnpassed(passed []int) int {
	number := 1
	for slices.Contains(passed, number) {
		number++
	}
	return number
}
