package strategy

import (
	"context"
	"errors"
	"fmt"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

const (
	// MaxMatchBoards is the most boards that a match may start with.
	MaxMatchBoards = 12
	// MaxMatchTokens is the most tokens that a match may start with.
	MaxMatchTokens = 1000
	// MaxValues is the largest size up to which [Engine.Values] lists values.
	MaxValues = 10_000_000
)

// A Limit names what a request ran into.
type Limit int

// The limits.
const (
	LimitNoMove    Limit = iota + 1 // the position has no legal move
	LimitBoards                     // more than Max boards
	LimitTokens                     // more than Max tokens, or no deal fits in that many
	LimitTime                       // the context ended
	LimitMemory                     // values asked for beyond size Max
	LimitPositions                  // a graph of more than Max positions
)

// NoBoard is the Board of a [LimitError] that concerns no board in particular.
const NoBoard = -1

// A LimitError is the refusal of a request that is past a limit.
type LimitError struct {
	Limit   Limit
	Max     int64     // the most allowed, where the limit is a number
	Board   int       // the index of the board that was too hard, or NoBoard
	Rule    game.Rule // for LimitTime and LimitMemory, the rule being computed
	Reached int64     // for LimitTime, how many of its values had been computed

	cause error
}

func (e *LimitError) Error() string {
	switch e.Limit {
	case LimitNoMove:
		return "the position has no legal move"
	case LimitBoards:
		return fmt.Sprintf("a match has at most %d boards", e.Max)
	case LimitTokens:
		return fmt.Sprintf("a match has at most %d tokens", e.Max)
	case LimitPositions:
		return fmt.Sprintf("a graph has at most %d positions", e.Max)
	case LimitMemory:
		return fmt.Sprintf("values are listed up to size %d at most", e.Max)
	}
	subject := e.Rule.String()
	if e.Board != NoBoard {
		subject = fmt.Sprintf("board %s (%s)", game.Letter(e.Board), e.Rule)
	}
	return fmt.Sprintf("out of time on %s after %d values", subject, e.Reached)
}

// Unwrap returns the context's error for [LimitTime], and otherwise nil.
func (e *LimitError) Unwrap() error { return e.cause }

func outOfTime(err error, board int, rule game.Rule) error {
	if stop, ok := errors.AsType[*grundy.InterruptedError](err); ok {
		return &LimitError{Limit: LimitTime, Board: board, Rule: rule, Reached: stop.Reached, cause: stop.Err}
	}
	return err
}

// Playable returns a [*LimitError] if a match cannot start from p.
func (e *Engine) Playable(_ context.Context, p game.Position) error {
	if p.Len() > MaxMatchBoards {
		return &LimitError{Limit: LimitBoards, Max: MaxMatchBoards, Board: NoBoard}
	}
	return inPlay(p)
}

// inPlay checks the limits that hold on every turn of a match.
func inPlay(p game.Position) error {
	switch {
	case p.Tokens() > MaxMatchTokens:
		return tooManyTokens()
	case p.Over():
		return &LimitError{Limit: LimitNoMove, Board: NoBoard}
	}
	return nil
}

func tooManyTokens() error {
	return &LimitError{Limit: LimitTokens, Max: MaxMatchTokens, Board: NoBoard}
}
