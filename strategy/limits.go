package strategy

import (
	"context"
	"errors"
	"fmt"
	"strings"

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

// A Limit is what a request ran into. It reads as a message, with the details of a [LimitError] in braces.
type Limit string

// The limits.
const (
	LimitNoMove      Limit = "the position has no legal move"
	LimitBoards      Limit = "a match has at most {max} boards"
	LimitTokens      Limit = "a match has at most {max} tokens" // also when no deal fits in that many
	LimitTime        Limit = "out of time on {subject}"
	LimitValues      Limit = "values are listed up to size {max} at most"
	LimitPositions   Limit = "a graph has at most {max} positions"
	LimitMemory      Limit = "{rule} has no proved period, and its values fit in memory up to size {max}"
	LimitNoPeriod    Limit = "no period of {rule} can be proved"
	LimitSplitTokens Limit = "a match has at most {max} tokens under splitting rules"
	LimitSplitBoards Limit = "splits could make more than {max} boards"
	LimitSearch      Limit = "the misère position is too large to search" // for a match or at all
	LimitSearchTime  Limit = "out of time in a misère search"
	LimitMeasure     Limit = "in a match, the limit on the {measure} of a board of {rule} is {max}"
	LimitBoardSearch Limit = "this board of {rule} is too large to search"
	LimitLargeBoards Limit = "in a match, large boards of {rule} hold at most {max} together" // see [game.Large]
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
	subject := fmt.Sprint(e.Rule)
	if e.Board != NoBoard {
		subject = fmt.Sprintf("board %s (%s)", game.Letter(e.Board), e.Rule)
	}
	if _, tabled := e.Rule.(game.Tabled); tabled {
		subject += fmt.Sprintf(" after %d values", e.Reached)
	}
	details := strings.NewReplacer("{max}", fmt.Sprint(e.Max), "{measure}", e.Measure, "{rule}", fmt.Sprint(e.Rule), "{subject}", subject)
	return details.Replace(string(e.Limit))
}

// Unwrap returns the context's error for [LimitTime] and [LimitSearchTime], and otherwise nil.
func (e *LimitError) Unwrap() error { return e.cause }

func refusal(limit Limit, most int64) error {
	return &LimitError{Limit: limit, Max: most, Board: NoBoard}
}

// tableFailed names the limit that an error of [game.Rule.Solve], or of its values, stands for.
func tableFailed(err error, board int, rule game.Rule) error {
	var length int64
	if short, ok := errors.AsType[*grundy.ShortError](err); ok {
		length, err = short.Length, short.Err
	}
	switch _, tabled := rule.(game.Tabled); {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return &LimitError{Limit: LimitTime, Board: board, Rule: rule, Reached: length, cause: err}
	case !errors.Is(err, budget.ErrTooLarge):
		return err
	case tabled:
		return &LimitError{Limit: LimitMemory, Max: length - 1, Board: board, Rule: rule}
	}
	return &LimitError{Limit: LimitBoardSearch, Board: board, Rule: rule}
}

func searchFailed(err error) error {
	if errors.Is(err, budget.ErrTooLarge) {
		return refusal(LimitSearch, 0)
	}
	return &LimitError{Limit: LimitSearchTime, Board: NoBoard, cause: err}
}
