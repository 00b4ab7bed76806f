package face

import (
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A Subject is one board of an analysis, as it is being explained.
type Subject struct {
	game.Board
	words.Voice
	Engine  *strategy.Engine
	Index   int
	Value   int64       // may be game.Unknown
	Winning []game.Move // those on this board, in the whole position
	Target  int64       // the value that they leave, or game.Unknown
}

// ValueOf returns the value of another board, which is written out, or [game.Unknown] if it is past the engine's limits.
func (s Subject) ValueOf(ctx context.Context, written string) int64 {
	p, err := notation.Parse(written)
	if err != nil {
		return game.Unknown
	}
	return valueOf(ctx, s.Engine, p.Board(0))
}

// name writes a move on the board, with the board's letter.
func (s Subject) name(m game.Move) string {
	m.Board = 0
	return game.Letter(s.Index) + strings.TrimPrefix(Alone(s.Board).FormatMove(m), game.Letter(0))
}

// Wins reports whether a move on the board wins the whole position.
func (s Subject) Wins(m game.Move) bool {
	m.Board = s.Index
	return slices.Contains(s.Winning, m)
}

// valueOf returns a board's value, or [game.Unknown] if it is past the engine's limits.
func valueOf(ctx context.Context, engine *strategy.Engine, b game.Board) int64 {
	value, err := engine.Value(ctx, b)
	if err != nil {
		return game.Unknown
	}
	return value
}

// ValueText prints a value, or a question mark for an unknown one.
func ValueText(value int64) string {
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
func optionsOf(ctx context.Context, s Subject, limit int) []option {
	var options []option
	for _, m := range FirstMoves(Alone(s.Board), limit) {
		value := s.Target
		if value == game.Unknown || !s.Wins(m) {
			value = valueOf(ctx, s.Engine, Played(s.Board, m))
		}
		options = append(options, option{m, value})
	}
	return options
}

// listOptions prints options as "A:b1 → 0, A:a2 → 1".
func listOptions(s Subject, options []option) string {
	items := make([]string, len(options))
	for i, o := range options {
		items[i] = ui.Code(s.name(o.move)) + " → " + ValueText(o.value)
	}
	return ListWithin(items, MaxListedMoves+MaxTitle)
}

// ByMex returns the teaching that says one sentence, and then derives the value from the board's options.
func ByMex(key string) Teaching {
	return func(ctx context.Context, s Subject) string {
		facts := words.With{"Value": ValueText(s.Value)}
		if len(FirstMoves(Alone(s.Board), MaxMexMoves+1)) <= MaxMexMoves {
			options := optionsOf(ctx, s, MaxMexMoves)
			if !slices.ContainsFunc(options, func(o option) bool { return o.value == game.Unknown }) {
				facts["Options"] = listOptions(s, options)
				return s.Say(key, nil) + " " + s.Say("shape.mex-few", facts)
			}
		}
		if s.Value == 0 {
			return s.Say(key, nil) + " " + s.Say("shape.mex-zero", nil)
		}
		return s.Say(key, nil) + " " + s.Say("shape.mex-many", facts)
	}
}
