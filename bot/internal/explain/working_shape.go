package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	cramgame "github.com/nimbot/nimbot/strategy/games/cram"
)

// maxReplies is how many sample replies follow a game's idea.
const maxReplies = 5

// ideaView is the working of a shape that is played alone: the game's own idea, used on the position.
func ideaView(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, index int) ui.Message {
	ctx, cancel := withHalfTheTime(ctx)
	defer cancel()
	board, lost := a.Position.Board(index), a.Position
	shape := shapeOf(board.Rule)
	if shape.taught != nil {
		if i := slices.IndexFunc(a.WinningMoves, func(m game.Move) bool { return shape.taught(m, played(board, m)) }); i > 0 {
			a.WinningMoves = slices.Concat(a.WinningMoves[i:i+1], a.WinningMoves[:i], a.WinningMoves[i+1:])
		}
	}
	parts := []string{verdictAndMove(v, a), ruleLine(v, board.Rule, index), shape.idea(ctx, v, engine, subjectOf(a, index))}
	var why []string
	if len(a.WinningMoves) > 0 {
		m := a.WinningMoves[0]
		lost, _ = lost.Play(m) // a winning move is legal
		why = append(why, v.Say("shape.why-wins", words.With{"Move": words.Notation(a.Position, m)}))
		if shape.find != nil {
			why = append(why, shape.find(v, board, m))
		}
	} else {
		why = append(why, v.Say("shape.why-lost", nil))
	}
	if lost.Over() {
		why = append(why, v.Say("hint.why_last", nil))
	} else {
		why = append(why, shape.lost(v, lost.Board(index)))
	}
	if shape.showsReplies {
		why = append(why, sampleReplies(ctx, v, engine, lost)...)
	}
	parts = append(parts, strings.Join(why, "\n"))
	if len(a.WinningMoves) > 1 {
		parts = append(parts, movesHeading(v, a)+" "+moveNames(a.Position, a.WinningMoves, maxListedMoves))
	}
	parts = append(parts, ui.Small(worthInSums(v, a.Values[index])))
	for ui.Length(ui.Paragraphs(parts...)) > MaxLength {
		parts = parts[:len(parts)-1]
	}
	return ui.Message{Text: ui.Paragraphs(parts...)}
}

func worthInSums(v words.Voice, value int64) string {
	if value == game.Unknown {
		return v.Say("shape.value-unknown", nil)
	}
	return v.Say("shape.value", words.With{"Value": words.Number(value)})
}

// sampleReplies answers the first moves of a lost position, as far as there is time.
func sampleReplies(ctx context.Context, v words.Voice, engine *strategy.Engine, lost game.Position) (lines []string) {
	for _, m := range firstMoves(lost, maxReplies) {
		after, err := engine.AnalyzeAfter(ctx, lost, m)
		if err != nil {
			break
		}
		lines = append(lines, replyLine(v, lost, m, after))
	}
	if len(lines) == 0 {
		return nil
	}
	return slices.Insert(lines, 0, v.Say("working.example", nil))
}

// replyLine gives the winning reply to a move in a lost position, without the boards in between.
func replyLine(v words.Voice, lost game.Position, m game.Move, after strategy.Analysis) string {
	if len(after.WinningMoves) == 0 {
		return v.Say("shape.last", words.With{"Move": words.Notation(lost, m)})
	}
	reply := after.WinningMoves[0]
	if board := lost.Board(m.Board); board.Rule.Game() == &cramgame.Game { // the lesson is to mirror, so show that where it wins
		grid := board.Grid()
		end := int64(grid.Rows*grid.Columns) + 1
		if image := (cramgame.Move{First: end - cramgame.MoveOf(m).Second, Second: end - cramgame.MoveOf(m).First}).On(m.Board); slices.Contains(after.WinningMoves, image) {
			reply = image
		}
	}
	return v.Say("shape.answer", words.With{"Move": words.Notation(lost, m), "Reply": words.Notation(after.Position, reply)})
}

// shapeLesson derives the value of equal boards of a sum.
func shapeLesson(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, group []int) lesson {
	s := subjectOf(a, group[0])
	l := lesson{heading: ruleLine(v, s.Rule, group...), reasoning: v.Say("shape.stuck", nil)}
	if s.HasMove() {
		ctx, cancel := withHalfTheTime(ctx)
		defer cancel()
		l.reasoning = shapeOf(s.Rule).worth(ctx, v, engine, s)
	}
	return l
}

// ruleLine words the rule of some boards.
func ruleLine(v words.Voice, rule game.Rule, boards ...int) string {
	letters := make([]string, len(boards))
	for i, index := range boards {
		letters[i] = game.Letter(index)
	}
	return v.Say("working.rule", words.With{"Boards": strings.Join(letters, ", "), "Rule": v.Rule(rule)})
}

// lessonGroups returns the boards that share each lesson: heaps of one rule, or equal shapes.
func lessonGroups(p game.Position) (groups [][]int) {
	for i, board := range p.Boards() {
		g := slices.IndexFunc(groups, func(group []int) bool {
			first := p.Board(group[0])
			return first == board || board.Rule.Game().Sized && first.Rule == board.Rule
		})
		if g < 0 {
			g, groups = len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}

// splits reports whether a move makes two boards of one.
func splits(p game.Position, m game.Move) bool {
	return p.Board(m.Board).Rule.Game().Sized && words.Splits(m)
}
