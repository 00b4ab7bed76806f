package present

import (
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// A detail says how much of the working is shown.
type detail struct {
	lessons int // rules whose values are derived
	tables  int // of those, how many come with a table
	targets int // boards whose target is worked out
	listed  int // room for the list of winning moves
}

// details are tried in order until the text fits.
var details = []detail{
	{maxLessons, maxLessons, 6, 500},
	{maxLessons, 2, 4, maxListedMoves},
	{maxLessons, 1, 3, maxListedMoves},
	{2, 1, 2, maxListedMoves},
	{1, 1, 2, maxListedMoves},
	{1, 0, 1, 100},
	{0, 0, 1, 100},
}

// workingView teaches how to find the winning moves: the values, their XOR, and the move that
// the XOR asks for. Its text is at most summaryLength long, in any language.
func (v Voice) workingView(ctx context.Context, engine *strategy.Engine, a strategy.Analysis) (Message, error) {
	if a.Position.Over() {
		return Message{Text: v.verdict(a)}, nil
	}
	refutation, err := v.refutation(ctx, engine, a)
	if err != nil {
		return Message{}, err
	}
	groups := groupByRule(a.Position)
	lessons := make([]lesson, min(len(groups), maxLessons))
	for i := range lessons {
		if lessons[i], err = v.lesson(ctx, engine, a, groups[i]); err != nil {
			return Message{}, err
		}
	}

	verdict, reason := v.verdict(a), v.reason(a)
	xorStep := v.say("working.step-xor", nil) + "\n" + v.valueTable(a) + "\n" + reason
	var lastStep string
	for _, d := range details {
		if lastStep = refutation; a.Win {
			lastStep = v.moveStep(a, d)
		}
		text := joinParts(verdict, v.valueStep(lessons, len(groups), d), xorStep, lastStep)
		if length(text) <= summaryLength {
			return Message{Text: text}, nil
		}
	}
	// Only the table of boards is left to drop, and the summary has that.
	xorStep = v.say("working.step-xor", nil) + "\n" + reason
	return Message{Text: joinParts(verdict, v.valueStep(nil, len(groups), detail{}), xorStep, lastStep)}, nil
}

// valueStep says what a value is, and derives it for some of a position's rules.
func (v Voice) valueStep(lessons []lesson, rules int, d detail) string {
	parts := []string{v.say("working.step-values", nil)}
	lessons = lessons[:min(len(lessons), d.lessons)]
	for i, l := range lessons {
		if i < d.tables {
			l.heading += "\n" + l.table
		}
		parts = append(parts, l.heading+"\n"+l.reasoning)
	}
	if len(lessons) > 0 && len(lessons) < rules {
		parts = append(parts, v.say("working.other-rules", nil))
	}
	return joinParts(parts...)
}

// moveStep leads from the XOR to the winning moves.
func (v Voice) moveStep(a strategy.Analysis, d detail) string {
	key := "working.step-move"
	if a.Position.Misere() {
		key = "working.step-move-misere"
	}
	lines := []string{v.say(key, with{"Sum": number(a.Sum)})}
	for _, board := range boardsToTry(a, d.targets) {
		lines = append(lines, v.tryBoard(a, board))
	}
	return joinParts(strings.Join(lines, "\n"), v.movesHeading(a)+" "+moveNames(a.WinningMoves, d.listed))
}

// boardsToTry picks at most limit boards, those with a winning move before those without.
func boardsToTry(a strategy.Analysis, limit int) []int {
	var winning, others []int
	for i, board := range a.Position.Boards() {
		switch _, wins := winningMoveOn(a, i); {
		case wins:
			winning = append(winning, i)
		case board.Size > 0 && !a.More: // a list that was cut short proves no board hopeless
			others = append(others, i)
		}
	}
	boards := slices.Concat(winning, others)
	return slices.Sorted(slices.Values(boards[:min(len(boards), limit)]))
}

func winningMoveOn(a strategy.Analysis, board int) (game.Move, bool) {
	i := slices.IndexFunc(a.WinningMoves, func(m game.Move) bool { return m.Board == board })
	if i < 0 {
		return game.Move{}, false
	}
	return a.WinningMoves[i], true
}

// tryBoard works out a board's target, and says which move reaches it, if any does.
func (v Voice) tryBoard(a strategy.Analysis, board int) string {
	key, value, target := "working.target", a.Values[board], targetValue(a, board)
	if aimsAtOne(a, board) {
		key = "working.target-flipped"
	}
	aim := v.say(key, with{
		"Board": game.Letter(board), "Value": number(value), "Sum": number(a.Sum),
		"Others": number(a.Sum ^ value), "Target": number(target),
	})
	m, wins := winningMoveOn(a, board)
	switch {
	case !wins:
		return aim + " " + v.say("working.unreached", nil)
	case target > value:
		return aim + " " + v.say("working.reached-upwards", winningMoveFacts(a, m))
	}
	return aim + " " + v.say("working.reached", winningMoveFacts(a, m))
}

// refutation plays a move in a lost position, and the reply to it. A won position has none.
func (v Voice) refutation(ctx context.Context, engine *strategy.Engine, a strategy.Analysis) (string, error) {
	if a.Win {
		return "", nil
	}
	attempt := firstMoves(a.Position, 1)[0]
	next, err := a.Position.Play(attempt)
	if err != nil {
		return "", err
	}
	after, err := engine.Analyze(ctx, next)
	if err != nil {
		return "", err
	}
	facts := moveFacts(a, attempt, a.Sum^a.Values[attempt.Board]^after.Sum)
	facts["Sum"] = number(after.Sum)
	opening := v.say("working.step-lost", nil) + "\n" + v.say("working.attempt", facts) + "\n"
	if next.Over() {
		return opening + v.say("working.no-reply", nil), nil
	}
	reply := after.WinningMoves[0]
	facts = winningMoveFacts(after, reply)
	facts["Sum"] = number(after.Sum ^ after.Values[reply.Board] ^ targetValue(after, reply.Board))
	return opening + v.say("working.reply", facts), nil
}

// firstMoves returns up to limit of a position's moves, of which there may be 10^18.
func firstMoves(p game.Position, limit int) []game.Move {
	var moves []game.Move
	for m := range p.Moves() {
		if moves = append(moves, m); len(moves) == limit {
			break
		}
	}
	return moves
}
