package explain

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxReplies is how many sample replies follow a game's idea.
const maxReplies = 5

// ideaView is the working of a shape that is played alone: the game's own idea, used on the position.
func ideaView(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, index int) ui.Message {
	ctx, cancel := withHalfTheTime(ctx)
	defer cancel()
	board, lost := a.Position.Board(index), a.Position
	shape := games.Of(board.Rule).Working
	if shape.Taught != nil {
		if i := slices.IndexFunc(a.WinningMoves, func(m game.Move) bool { return shape.Taught(m, face.Played(board, m)) }); i > 0 {
			a.WinningMoves = slices.Concat(a.WinningMoves[i:i+1], a.WinningMoves[:i], a.WinningMoves[i+1:])
		}
	}
	_, s := subjectOf(v, engine, a, index)
	parts := []string{verdictAndMove(v, a), ruleLine(v, board.Rule, games.Group{index}), shape.Idea(ctx, s)}
	why := []string{v.Say("shape.why-lost", nil)}
	if len(a.WinningMoves) > 0 {
		m := a.WinningMoves[0]
		lost, _ = lost.Play(m) // a winning move is legal
		why[0] = v.Say("shape.why-wins", words.With{"Move": games.Notation(a.Position, m)})
		if shape.Find != nil {
			why = append(why, shape.Find(s.Voice, board, m))
		}
	}
	if lost.Over() {
		why = append(why, v.Say("hint.why_last", nil))
	} else {
		why = append(why, shape.Lost(s.Voice, lost.Board(index)))
	}
	if shape.ShowsReplies {
		why = append(why, sampleReplies(ctx, v, engine, lost)...)
	}
	parts = append(parts, strings.Join(why, "\n"))
	if len(a.WinningMoves) > 1 {
		parts = append(parts, movesHeading(v, a)+" "+moveNames(a.Position, a.WinningMoves, face.MaxListedMoves))
	}
	return ui.Message{Text: asManyAsFit(append(parts, ui.Small(worthInSums(v, a.Values[index]))))}
}

func worthInSums(v words.Voice, value int64) string {
	if value == game.Unknown {
		return v.Say("shape.value-unknown", nil)
	}
	return v.Say("shape.value", words.With{"Value": words.Number(value)})
}

// sampleReplies answers the first moves of a lost position, as far as there is time.
func sampleReplies(ctx context.Context, v words.Voice, engine *strategy.Engine, lost game.Position) (lines []string) {
	for i, m := range face.FirstMoves(lost, maxReplies) {
		line, err := answer(ctx, v, engine, lost, m)
		if err != nil {
			break
		}
		if i == 0 {
			lines = []string{v.Say("working.example", nil)}
		}
		lines = append(lines, line)
	}
	return lines
}

// maxLessons is how many rules the working derives.
const maxLessons = 4

// A lesson derives the values of the boards that share a rule.
type lesson struct{ heading, table, reasoning string }

func lessonOn(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, group games.Group) (l lesson, err error) {
	g, s := subjectOf(v, engine, a, group[0])
	l.heading = ruleLine(v, s.Rule, group)
	switch {
	case g.Sizes != nil:
		l.table, l.reasoning, err = g.Sizes.Derive(ctx, s.Voice, engine, a, group)
	case s.HasMove():
		ctx, cancel := withHalfTheTime(ctx)
		defer cancel()
		l.reasoning = g.Working.Worth(ctx, s)
	default:
		l.reasoning = v.Say("shape.stuck", nil)
	}
	return l, err
}

// subjectOf returns a board's game, and the board as that game is handed it.
func subjectOf(v words.Voice, engine *strategy.Engine, a strategy.Analysis, index int) (*face.Game, face.Subject) {
	b := a.Position.Board(index)
	g := games.Of(b.Rule)
	s := face.Subject{Board: b, Voice: g.Voice(v), Engine: engine, Index: index, Value: a.Values[index], Winning: winningMovesOn(a, index), Target: game.Unknown}
	if !a.Searched && a.Sum != game.Unknown {
		s.Target = targetValue(a, index)
	}
	return g, s
}

// loneShape returns the only board that has a move, if it is no heap and play is normal.
// Only then does a game's own idea decide the position.
func loneShape(p game.Position) (index int, ok bool) {
	boards := p.Boards()
	index = slices.IndexFunc(boards, game.Board.HasMove)
	return index, index >= 0 && !p.Misere() && !boards[index].Rule.Game().Sized && !slices.ContainsFunc(boards[index+1:], game.Board.HasMove)
}

// withHalfTheTime returns a context with half the time that is left, for facts that an explanation can do without.
func withHalfTheTime(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(deadline)/2)
	}
	return context.WithCancel(ctx)
}

// ruleLine words the rule of some boards.
func ruleLine(v words.Voice, rule game.Rule, boards games.Group) string {
	return v.Say("working.rule", words.With{"Boards": strings.Join(boards.Letters(), ", "), "Rule": games.Rule(v, rule)})
}

// lessonGroups returns the boards that share each lesson: heaps of one rule, or equal shapes.
func lessonGroups(p game.Position) []games.Group {
	return games.GroupAlike(p, func(a, b game.Board) bool { return a == b || a.Rule.Game().Sized && a.Rule == b.Rule })
}
