package game

import "fmt"

// A Problem is the reason why text or numbers make no position, rule or move.
type Problem string

// The problems. Each comment gives a text that has it.
const (
	NoBoards        Problem = "no-boards"        // "take 1-4", as a position
	TooManyBoards   Problem = "too-many-boards"  // 27 sizes
	NegativeSize    Problem = "negative-size"    // "-3 4"
	NotWhole        Problem = "not-whole"        // "3.5 4"
	TooLarge        Problem = "too-large"        // "10^19"
	AmbiguousNumber Problem = "ambiguous-number" // "1,000"
	UnknownWord     Problem = "unknown-word"     // "5 taek 1"
	Unexpected      Problem = "unexpected"       // "3 * 4"
	GroupLacksRule  Problem = "group-lacks-rule" // "17; 19 take 1-4"
	MissingBreak    Problem = "missing-break"    // "11 take 1,3 9 take 2"
	MixedWithSizes  Problem = "mixed-with-sizes" // "3 4 mixed"
	NoTakes         Problem = "no-takes"         // "5 take"
	TakeTooSmall    Problem = "take-too-small"   // "5 take 0"
	TakeTooLarge    Problem = "take-too-large"   // "5 take 2,10001"
	TooManyTakes    Problem = "too-many-takes"   // "5 take 2-300"
	BackwardRange   Problem = "backward-range"   // "5 take 4-1"
	BrokenRange     Problem = "broken-range"     // "5 take 1-", "5 take 1-3-5"
	NotOctal        Problem = "not-octal"        // "5 octal 0.78"
	NotACode        Problem = "not-a-code"       // "5 octal 77"
	EmptyCode       Problem = "empty-code"       // "5 octal 0.0"
	CodeTooLong     Problem = "code-too-long"    // 17 digits after the point
	SetWithTakes    Problem = "set-with-takes"   // "5 take 1, primes"
	NotARule        Problem = "not-a-rule"       // "mixed", as a rule
	RuleWithSizes   Problem = "rule-with-sizes"  // "5 take 1-4", as a rule
	RuleLacksTake   Problem = "rule-lacks-take"  // "1,3,4", as a rule
	MisereRule      Problem = "misere-rule"      // "take 1-3 misere", as a rule
	NotAMove        Problem = "not-a-move"       // "3", as a move
)

// A SyntaxError refuses a position, rule, setup or move as it was written.
type SyntaxError struct {
	Problem    Problem
	Text       string // the offending part, if there is one; it is the user's, of any length
	Suggestion string // what may have been meant, for UnknownWord and AmbiguousNumber
	Limit      int64  // the limit that was passed, if one was
}

func (e *SyntaxError) Error() string {
	if e.Text == "" {
		return "game: " + string(e.Problem)
	}
	return fmt.Sprintf("game: %s: %.40q", e.Problem, e.Text)
}

func tooLarge(text string) error {
	return &SyntaxError{Problem: TooLarge, Text: text, Limit: MaxSize}
}

// A MoveProblem is the reason why a move is illegal.
type MoveProblem string

// The reasons, in the order in which they are checked.
const (
	GameOver        MoveProblem = "game-over"
	NoSuchBoard     MoveProblem = "no-such-board"
	EmptyBoard      MoveProblem = "empty-board"
	NotEnoughTokens MoveProblem = "not-enough-tokens"
	IllegalTake     MoveProblem = "illegal-take"
	MustSplit       MoveProblem = "must-split"    // the take is legal only with a split
	IllegalSplit    MoveProblem = "illegal-split" // the take is legal only without one
	EmptyPart       MoveProblem = "empty-part"    // the split leaves nothing for the new board
	EqualParts      MoveProblem = "equal-parts"   // in Grundy's game
	NoRoom          MoveProblem = "no-room"       // the split would pass MaxBoards
)

// A MoveError refuses a move that is illegal in a position.
type MoveError struct {
	Move     Move
	Position Position
	Problem  MoveProblem
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("game: %s: %s in %.60q", e.Problem, e.Move, e.Position)
}
