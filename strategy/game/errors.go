package game

import (
	"errors"
	"fmt"

	"github.com/nimbot/nimbot/strategy/internal/family"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// A Problem is the reason why text or numbers make no position, rule or move.
type Problem string

// The problems. Each comment gives a text that has it.
const (
	NoBoards        Problem = scan.NoBoards        // "take 1-4", as a position
	TooManyBoards   Problem = scan.TooManyBoards   // 27 sizes
	NegativeSize    Problem = scan.NegativeSize    // "-3 4"
	NotWhole        Problem = scan.NotWhole        // "3.5 4"
	TooLarge        Problem = scan.TooLarge        // "10^19"
	AmbiguousNumber Problem = scan.AmbiguousNumber // "1,000"
	UnknownWord     Problem = scan.UnknownWord     // "5 taek 1"
	Unexpected      Problem = scan.Unexpected      // "3 * 4"
	GroupLacksRule  Problem = scan.GroupLacksRule  // "17; 19 take 1-4"
	MissingBreak    Problem = scan.MissingBreak    // "11 take 1,3 9 take 2"
	MixedWithSizes  Problem = scan.MixedWithSizes  // "3 4 mixed"
	NotAGrid        Problem = scan.NotAGrid        // "cram 5"
	GridSide        Problem = scan.GridSide        // "chomp 0x5", "cram 2x101"
	RowsRise        Problem = scan.RowsRise        // "chomp 3 4"
	UnevenMask      Problem = scan.UnevenMask      // "cram ../..."
	NoTakes         Problem = scan.NoTakes         // "5 take"
	TakeTooSmall    Problem = scan.TakeTooSmall    // "5 take 0"
	TakeTooLarge    Problem = scan.TakeTooLarge    // "5 take 2,10001"
	TooManyTakes    Problem = scan.TooManyTakes    // "5 take 2-300"
	BackwardRange   Problem = scan.BackwardRange   // "5 take 4-1"
	BrokenRange     Problem = scan.BrokenRange     // "5 take 1-", "5 take 1-3-5"
	NotOctal        Problem = scan.NotOctal        // "5 octal 0.78"
	NotACode        Problem = scan.NotACode        // "5 octal 77"
	EmptyCode       Problem = scan.EmptyCode       // "5 octal 0.0"
	CodeTooLong     Problem = scan.CodeTooLong     // 17 digits after the point
	SetWithTakes    Problem = scan.SetWithTakes    // "5 take 1, primes"
	NotARule        Problem = scan.NotARule        // "mixed", as a rule
	RuleWithSizes   Problem = scan.RuleWithSizes   // "5 take 1-4", as a rule
	RuleLacksTake   Problem = scan.RuleLacksTake   // "1,3,4", as a rule
	MisereRule      Problem = scan.MisereRule      // "take 1-3 misere", as a rule
	NotAMove        Problem = scan.NotAMove        // "3", as a move

	AmbiguousPosition Problem = scan.AmbiguousPosition // "17 18 19 1-4"
	BoardCount        Problem = scan.BoardCount        // "3 piles of 4 and 5"
	UnevenSteps       Problem = scan.UnevenSteps       // "20 take 1,2,4,...,16"
)

// The problems of text that means something else than a position.
const (
	OtherGame     Problem = scan.OtherGame     // "euclid 12 5", "3 take any divisor"
	SeveralBoards Problem = scan.SeveralBoards // "Nim_2 3 3 3", "1 2 take 1 from each pile"
	GameName      Problem = scan.GameName      // "the 21 game"
	NumberOrSize  Problem = scan.NumberOrSize  // "1: 2 2"
	NameMissing   Problem = scan.NameMissing   // "a>b b>c"
	BoardMissing  Problem = scan.BoardMissing  // "3 4 5 chomp"
	ViewName      Problem = scan.ViewName      // "2 2 graph"
)

// The problems of piles, rows and graphs. The Text of a Cycle is its path: "a>b>a".
const (
	NotTwoPiles  Problem = scan.NotTwoPiles  // "wythoff 3"
	NotOnePile   Problem = scan.NotOnePile   // "fibnim 17 6"
	NotCoins     Problem = scan.NotCoins     // "turtles HXT"
	SeveralRows  Problem = scan.SeveralRows  // "turtles TTH/THT"
	RowTooLong   Problem = scan.RowTooLong   // 201 steps of a staircase, or as many turtles
	NotAGraph    Problem = scan.NotAGraph    // "graph a-b"
	Cycle        Problem = scan.Cycle        // "graph a>b b>a"
	SameNode     Problem = scan.SameNode     // "graph ż>z"
	NoSuchNode   Problem = scan.NoSuchNode   // "graph a>b at c"
	NameTooLong  Problem = scan.NameTooLong  // a node of 17 letters
	TooManyNodes Problem = scan.TooManyNodes // a graph of 2,001
)

// A SyntaxError refuses a position, rule, setup or move as it was written.
type SyntaxError struct {
	Problem    Problem
	Text       string // the offending part, if there is one; it is the user's, of any length
	Suggestion string // what may have been meant, if anything is likely
	Limit      int64  // the limit that was passed, if one was
	Example    string // how the game in question is written, if it is not Nim
}

func (e *SyntaxError) Error() string {
	if e.Text == "" {
		return "game: " + string(e.Problem)
	}
	return fmt.Sprintf("game: %s: %.40q", e.Problem, e.Text)
}

// published turns the refusal of an internal package into a [*SyntaxError].
func published(err error) error {
	if e, ok := errors.AsType[*scan.Error](err); ok {
		return &SyntaxError{Problem(e.Problem), e.Text, e.Suggestion, e.Limit, e.Example}
	}
	return err
}

// A MoveProblem is the reason why a move is illegal.
type MoveProblem string

// The reasons, in the order in which they are checked.
const (
	GameOver        MoveProblem = "game-over"
	NoSuchBoard     MoveProblem = "no-such-board"
	EmptyBoard                  = MoveProblem(family.EmptyBoard)
	NotEnoughTokens             = MoveProblem(family.NotEnoughTokens)
	IllegalTake                 = MoveProblem(family.IllegalTake)
	MustSplit                   = MoveProblem(family.MustSplit)    // the take is legal only with a split
	IllegalSplit                = MoveProblem(family.IllegalSplit) // the take is legal only without one
	EmptyPart                   = MoveProblem(family.EmptyPart)    // the split leaves nothing for the new board
	EqualParts                  = MoveProblem(family.EqualParts)   // in Grundy's game
	NoRoom          MoveProblem = "no-room"                        // the split would pass MaxBoards
)

// The reasons on a grid.
const (
	NoSuchSquare  = MoveProblem(family.NoSuchSquare) // it is off the grid, or eaten
	PoisonSquare  = MoveProblem(family.PoisonSquare)
	CoveredSquare = MoveProblem(family.CoveredSquare)
	SquaresApart  = MoveProblem(family.SquaresApart) // they share no side
)

// The reasons that piles, rows and graphs add.
const (
	NothingTaken = MoveProblem(family.NothingTaken) // the move takes or carries no token
	PileTooSmall = MoveProblem(family.PileTooSmall) // in Wythoff's game
	UnequalTakes = MoveProblem(family.UnequalTakes) // from both piles of Wythoff's game
	OverTheMost  = MoveProblem(family.OverTheMost)  // more than Fibonacci Nim allows on this turn
	NoSuchStep   = MoveProblem(family.NoSuchStep)   // on a staircase
	TooFewCoins  = MoveProblem(family.TooFewCoins)  // on that step
	NoSuchCoin   = MoveProblem(family.NoSuchCoin)   // in Turning Turtles
	NotAHead     = MoveProblem(family.NotAHead)     // the coin on the right shows tails
	NotToTheLeft = MoveProblem(family.NotToTheLeft) // the other coin is not left of the head
	NoArrow      = MoveProblem(family.NoArrow)      // none leads from the token to that node
)

// A MoveError refuses a move that is illegal in a position.
type MoveError struct {
	Move     Move
	Position Position
	Problem  MoveProblem
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("game: %s: %s in %.60q", e.Problem, e.Position.FormatMove(e.Move), e.Position)
}
