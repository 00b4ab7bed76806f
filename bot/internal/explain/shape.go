package explain

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	chompgame "github.com/nimbot/nimbot/strategy/games/chomp"
	cramgame "github.com/nimbot/nimbot/strategy/games/cram"
	fibnimgame "github.com/nimbot/nimbot/strategy/games/fibnim"
	graphgame "github.com/nimbot/nimbot/strategy/games/graph"
	staircasegame "github.com/nimbot/nimbot/strategy/games/staircase"
	turtlesgame "github.com/nimbot/nimbot/strategy/games/turtles"
	wythoffgame "github.com/nimbot/nimbot/strategy/games/wythoff"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A shape holds what explanations say of one kind of board that is more than a number of tokens.
// All of it is about normal play: misère play is left to the search.
type shape struct {
	// idea teaches how to tell who wins a board that is played alone.
	idea teaching
	// worth derives a board's value, which is what counts in a sum.
	worth teaching
	// lost says why a board of value 0 that still has a move is lost.
	lost func(v words.Voice, b game.Board) string
	// taught, if set, tells the winning move that the idea finds from any others.
	taught func(m game.Move, after game.Board) bool
	// find, if set, leads from the idea to a winning move.
	find func(v words.Voice, b game.Board, m game.Move) string
	// label writes a board in few characters, for a box of the game graph.
	label func(b game.Board) string
	// plot gathers what the values view shows of a board.
	plot func(ctx context.Context, v words.Voice, engine *strategy.Engine, s subject) plot
	// showsReplies is whether the idea leaves so much to search that sample replies help.
	showsReplies bool
}

// A teaching is a passage about one board. It does without whatever the engine cannot tell in time.
type teaching func(ctx context.Context, v words.Voice, engine *strategy.Engine, s subject) string

// A subject is one board of an analysis.
type subject struct {
	game.Board
	index   int
	value   int64       // may be game.Unknown
	winning []game.Move // those on this board, in the whole position
	target  int64       // the value that they leave, or game.Unknown
}

func subjectOf(a strategy.Analysis, index int) subject {
	s := subject{a.Position.Board(index), index, a.Values[index], winningMovesOn(a, index), game.Unknown}
	if !a.Searched && a.Sum != game.Unknown {
		s.target = targetValue(a, index)
	}
	return s
}

// name writes a move on the board, with the board's letter.
func (s subject) name(m game.Move) string {
	m.Board = 0
	return game.Letter(s.index) + strings.TrimPrefix(alone(s.Board).FormatMove(m), game.Letter(0))
}

// wins reports whether a move on the board wins the whole position.
func (s subject) wins(m game.Move) bool {
	m.Board = s.index
	return slices.Contains(s.winning, m)
}

// shapeOf is the one place that tells the shapes apart. The rule must not be a heap's.
func shapeOf(rule game.Rule) shape {
	return map[*game.Definition]func() shape{
		&chompgame.Game: chompShape, &cramgame.Game: cramShape, &wythoffgame.Game: wythoffShape, &fibnimgame.Game: fibnimShape,
		&staircasegame.Game: staircaseShape, &turtlesgame.Game: turtlesShape, &graphgame.Game: digraphShape,
	}[rule.Game()]()
}

// hasShape reports whether some board of a position is not a heap.
func hasShape(p game.Position) bool {
	return slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return !b.Rule.Game().Sized })
}

// loneShape returns the only board that has a move, if it is no heap and play is normal.
// Only then does a game's own idea decide the position.
func loneShape(p game.Position) (index int, ok bool) {
	boards := p.Boards()
	index = slices.IndexFunc(boards, game.Board.HasMove)
	return index, index >= 0 && !p.Misere() && !boards[index].Rule.Game().Sized && !slices.ContainsFunc(boards[index+1:], game.Board.HasMove)
}

// alone returns a board of some position as a position of its own, in normal play.
func alone(b game.Board) game.Position {
	p, _ := game.New([]game.Board{b}, false) // a position held it, so it is valid
	return p
}

// played returns what a legal move leaves of a board that is no heap.
func played(b game.Board, m game.Move) game.Board {
	m.Board = 0
	after, _ := alone(b).Play(m) // only a split can fail, and these boards never split
	return after.Board(0)
}

// withHalfTheTime returns a context with half the time that is left, for facts that an explanation can do without.
func withHalfTheTime(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(deadline)/2)
	}
	return context.WithCancel(ctx)
}

// valueOf returns a board's value, or [game.Unknown] if it is past the engine's limits.
func valueOf(ctx context.Context, engine *strategy.Engine, b game.Board) int64 {
	value, err := engine.Value(ctx, b)
	if err != nil {
		return game.Unknown
	}
	return value
}

// valueOfNotation is valueOf for a board that is written out.
func valueOfNotation(ctx context.Context, engine *strategy.Engine, text string) int64 {
	p, err := notation.Parse(text)
	if err != nil {
		return game.Unknown
	}
	return valueOf(ctx, engine, p.Board(0))
}

// valueText prints a value, or a question mark for an unknown one.
func valueText(value int64) string {
	if value == game.Unknown {
		return "?"
	}
	return words.Number(value)
}

// An option is a move on a board, and the value that it leaves.
type option struct {
	move  game.Move
	value int64
}

// optionsOf returns up to limit of a board's options.
func optionsOf(ctx context.Context, engine *strategy.Engine, s subject, limit int) []option {
	var options []option
	for _, m := range firstMoves(alone(s.Board), limit) {
		value := s.target
		if value == game.Unknown || !s.wins(m) {
			value = valueOf(ctx, engine, played(s.Board, m))
		}
		options = append(options, option{m, value})
	}
	return options
}

// listOptions prints options as "A:b1 → 0, A:a2 → 1".
func listOptions(s subject, options []option) string {
	items := make([]string, len(options))
	for i, o := range options {
		items[i] = ui.Code(s.name(o.move)) + " → " + valueText(o.value)
	}
	return listWithin(items, maxListedMoves+maxTitle)
}

// byMex returns the teaching that says one sentence, and then derives the value from the board's options.
func byMex(key string) teaching {
	return func(ctx context.Context, v words.Voice, engine *strategy.Engine, s subject) string {
		facts := words.With{"Value": valueText(s.value)}
		if len(firstMoves(alone(s.Board), maxMexMoves+1)) <= maxMexMoves {
			options := optionsOf(ctx, engine, s, maxMexMoves)
			if !slices.ContainsFunc(options, func(o option) bool { return o.value == game.Unknown }) {
				facts["Options"] = listOptions(s, options)
				return v.Say(key, nil) + " " + v.Say("shape.mex-few", facts)
			}
		}
		if s.value == 0 {
			return v.Say(key, nil) + " " + v.Say("shape.mex-zero", nil)
		}
		return v.Say(key, nil) + " " + v.Say("shape.mex-many", facts)
	}
}

// numbersText joins numbers with a separator.
func numbersText(numbers []int64, separator string) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = words.Number(n)
	}
	return strings.Join(texts, separator)
}

// numbersLabel is the label of a board that is a row of numbers.
func numbersLabel[R game.Rule](numbers func(R) []int64) func(game.Board) string {
	return func(b game.Board) string { return numbersText(numbers(b.Rule.(R)), ",") }
}

// xorAll writes out the XOR of some heaps, cut short in the middle if it is long.
func xorAll(heaps []int64) (text string) {
	var sum int64
	for _, heap := range heaps {
		sum ^= heap
	}
	if len(heaps) == 0 {
		return "0"
	}
	if text = xorOf(heaps, sum, 0); len(text) > maxListedMoves {
		text = numbersText(heaps[:2], " XOR ") + " XOR … = " + words.Number(sum)
	}
	return text
}
