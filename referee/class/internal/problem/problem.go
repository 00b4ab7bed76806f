// Package problem reads, solves and marks the problems that a teacher poses to a class.
//
// [Read] turns a list, as pasted from a worksheet, into setups. [Solve] makes a [Problem] of each, with all that
// marking needs, so that the engine's time is spent once and not for each pupil. [Problem.Mark] marks an answer.
// [Problem.Secrets] tells which positions must not be explained freely while a problem is open.
package problem

import (
	"context"
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
	"github.com/nimbot/nimbot/strategy/worksheet"
)

// A Problem asks for a winning move: in a given position, or in one that is dealt to each pupil.
type Problem struct {
	Setup   notation.Setup
	Winning []string // the winning moves of a given position, in its notation
	More    bool     // there are others
}

// Solve makes a problem of a setup. It tries a deal once, so that an impossible one is refused now.
func Solve(ctx context.Context, engine *strategy.Engine, setup notation.Setup) (Problem, error) {
	position, given := setup.Position()
	if !given {
		_, err := Deal(ctx, engine, setup)
		return Problem{Setup: setup}, err
	}
	if position.Over() {
		return Problem{}, errFinished
	}
	a, err := engine.Analyze(ctx, position)
	p := Problem{Setup: setup, More: a.More}
	for _, move := range a.WinningMoves {
		p.Winning = append(p.Winning, position.FormatMove(move))
	}
	return p, err
}

// Deal draws one pupil's position. It is always won: a lost one would be answered without finding a move, which is easier.
func Deal(ctx context.Context, engine *strategy.Engine, setup notation.Setup) (game.Position, error) {
	return engine.Deal(ctx, setup, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
}

// Mark reads an answer to a given position, and returns it in one spelling for each move.
// A nil answer is "no winning move", and is spelt as the empty string.
func (p Problem) Mark(ctx context.Context, engine *strategy.Engine, answer *string) (move string, right bool, err error) {
	if answer == nil {
		return "", len(p.Winning) == 0, nil
	}
	position, _ := p.Setup.Position()
	m, err := notation.ParseMove(position, *answer)
	if err != nil {
		return "", false, err
	}
	// A split that would need a 27th letter cannot be played on, but it is an answer.
	if _, err := position.Play(m); err != nil {
		if illegal, ok := errors.AsType[*game.MoveError](err); !ok || illegal.Fault != game.NoRoom {
			return "", false, err
		}
	}
	if rule, ok := position.Board(m.Board).Rule.(game.Splitter); ok {
		m = rule.Listed(position.Board(m.Board), m)
	}
	move = position.FormatMove(m)
	if listed := slices.Contains(p.Winning, move); listed || !p.More {
		return move, listed, nil
	}
	after, err := engine.AnalyzeAfter(ctx, position, m)
	return move, !after.Win, err
}

// Record returns a problem as it is stored.
func (p Problem) Record() class.Problem {
	return class.Problem{Setup: p.Setup.String(), Winning: strings.Join(p.Winning, " "), More: p.More, Secrets: p.Secrets()}
}

// Recall reads a stored problem.
func Recall(record class.Problem) (Problem, error) {
	setup, err := notation.ParseSetup(record.Setup)
	return Problem{setup, strings.Fields(record.Winning), record.More}, err
}

// mostSecret bounds the moves that are followed beside the winning ones. One board may have 10^18.
const mostSecret = 200

// Key is as much of a position's fingerprint as tells it from those of all open problems.
func Key(p game.Position) string { return fingerprint.Of(p)[:class.KeyLength] }

// Secrets lists the keys of a given position and then of those one move on, which would give its answer away.
func (p Problem) Secrets() string {
	position, given := p.Setup.Position()
	if !given {
		return ""
	}
	keys := []string{Key(position)}
	follow := func(m game.Move) {
		if after, err := position.Play(m); err == nil && !after.Over() {
			keys = append(keys, Key(after))
		}
	}
	moves := 0
	for m := range position.Moves() {
		if moves++; moves > mostSecret {
			break
		}
		follow(m)
	}
	for _, text := range p.Winning {
		if m, err := notation.ParseMove(position, text); err == nil && moves > mostSecret {
			follow(m)
		}
	}
	return strings.Join(keys, " ")
}

// mostProblems is how many problems a set may have.
const mostProblems = 10

const (
	errFinished worksheet.Fault = "finished" // the position has no move
	errTooMany  worksheet.Fault = "too_many" // the line is the first past mostProblems
)

var lineBreak = regexp.MustCompile("\r\n|[\r\n\v\f\u0085\u2028\u2029]")

// Read returns a list's title, if it has one, and at least one line. A line that leaves the rule of others in doubt
// has the error, since it is the one to mend.
func Read(text string) (title string, lines []worksheet.Line) {
	lines = (&worksheet.List{Deals: true}).Read(lineBreak.Split(text, -1))
	problems := 0
	for i := range lines {
		line := &lines[i]
		if errors.Is(line.Err, worksheet.ErrUnclear) {
			switch above := &lines[slices.IndexFunc(lines, func(l worksheet.Line) bool { return l.Number == line.Above })]; {
			case above.Title != "":
				above.Err = worksheet.ErrUnclear
			case above.Err == nil:
				above.Err = worksheet.ErrTitleOrGame
			}
			line.Err = nil
		}
		if line.Title != "" {
			continue
		}
		if problems++; problems > mostProblems {
			line.Err, lines = errTooMany, lines[:i+1]
			break
		}
	}
	if problems == 0 {
		return "", []worksheet.Line{{Number: 1, Err: worksheet.ErrEmpty}}
	}
	title = lines[0].Title
	if slices.ContainsFunc(lines, func(l worksheet.Line) bool { return l.Title != "" && l.Err != nil }) {
		return "", slices.DeleteFunc(lines, func(l worksheet.Line) bool { return l.Err == nil })
	}
	return title, slices.DeleteFunc(lines, func(l worksheet.Line) bool { return l.Title != "" })
}
