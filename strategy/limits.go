package strategy

import (
	"context"
	"errors"
	"fmt"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/budget"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

const (
	// MaxMatchBoards is the most boards that a match may start with.
	MaxMatchBoards = 12
	// MaxValues is the largest size up to which [Engine.Values] lists values.
	MaxValues = 10_000_000
)

// A Limit names what a request ran into.
type Limit int

// The limits.
const (
	LimitNoMove      Limit = iota + 1 // the position has no legal move
	LimitBoards                       // more than Max boards
	LimitTokens                       // more than Max tokens, or no deal fits in that many
	LimitTime                         // the context ended
	LimitValues                       // values asked for beyond size Max
	LimitPositions                    // a graph of more than Max positions
	LimitMemory                       // no period is proved, and only the values up to size Max fit in memory
	LimitNoPeriod                     // no test can prove a period of the rule
	LimitSplitTokens                  // more than Max tokens under splitting rules
	LimitSplitBoards                  // splits could make more than Max boards
	LimitSearch                       // a misère search is too large, for a match or at all
	LimitSearchTime                   // the context ended during a misère search
	LimitMeasure                      // a board of a match has more than Max of its Measure
	LimitBoardSearch                  // a board is too large to search in the memory allowed
	LimitLargeBoards                  // the boards that are [game.Large] in the game of Rule hold more than Max together
)

// NoBoard is the Board of a [LimitError] that concerns no board in particular.
const NoBoard = -1

// A LimitError is the refusal of a request that is past a limit.
type LimitError struct {
	Limit   Limit
	Max     int64     // the most allowed, where the limit is a number
	Measure string    // for LimitMeasure, what Max counts
	Board   int       // the index of the board that was too hard, or NoBoard
	Rule    game.Rule // the rule whose values were being computed, if any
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
	case LimitValues:
		return fmt.Sprintf("values are listed up to size %d at most", e.Max)
	case LimitMemory:
		return fmt.Sprintf("%s has no proved period, and its values fit in memory up to size %d", e.Rule, e.Max)
	case LimitNoPeriod:
		return fmt.Sprintf("no period of %s can be proved", e.Rule)
	case LimitSplitTokens:
		return fmt.Sprintf("a match has at most %d tokens under splitting rules", e.Max)
	case LimitSplitBoards:
		return fmt.Sprintf("splits could make more than %d boards", e.Max)
	case LimitSearch:
		return "the misère position is too large to search"
	case LimitLargeBoards:
		return fmt.Sprintf("in a match, boards of %s over size %d hold at most %d together", e.Rule, e.Rule.Game().Large.Above, e.Max)
	case LimitMeasure:
		return fmt.Sprintf("in a match, the limit on the %s of a board of %s is %d", e.Measure, e.Rule, e.Max)
	case LimitBoardSearch:
		return fmt.Sprintf("this board of %s is too large to search", e.Rule)
	case LimitSearchTime:
		return "out of time in a misère search"
	}
	subject := e.Rule.String()
	if e.Board != NoBoard {
		subject = fmt.Sprintf("board %s (%s)", game.Letter(e.Board), e.Rule)
	}
	if _, tabled := e.Rule.(game.Tabled); !tabled {
		return "out of time on " + subject
	}
	return fmt.Sprintf("out of time on %s after %d values", subject, e.Reached)
}

// Unwrap returns the context's error for [LimitTime] and [LimitSearchTime], and otherwise nil.
func (e *LimitError) Unwrap() error { return e.cause }

func refusal(limit Limit, most int64) error {
	return &LimitError{Limit: limit, Max: most, Board: NoBoard}
}

func tableFailed(err error, board int, rule game.Rule) error {
	if stop, ok := errors.AsType[*grundy.InterruptedError](err); ok {
		return &LimitError{Limit: LimitTime, Board: board, Rule: rule, Reached: stop.Reached, cause: stop.Err}
	}
	full, isFull := errors.AsType[*grundy.FullError](err)
	if _, tabled := rule.(game.Tabled); isFull && tabled {
		return &LimitError{Limit: LimitMemory, Max: full.Max, Board: board, Rule: rule}
	}
	if isFull || errors.Is(err, budget.ErrTooLarge) {
		return &LimitError{Limit: LimitBoardSearch, Board: board, Rule: rule}
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return &LimitError{Limit: LimitTime, Board: board, Rule: rule, cause: err}
	}
	return err
}

func searchFailed(err error) error {
	if errors.Is(err, budget.ErrTooLarge) {
		return refusal(LimitSearch, 0)
	}
	return &LimitError{Limit: LimitSearchTime, Board: NoBoard, cause: err}
}
