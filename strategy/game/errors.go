package game

import "fmt"

// A Problem is the reason why text or numbers make no position, rule or move.
type Problem string

// The problems that games share, each with a text that has it. A game declares its others.
const (
	NoBoards          Problem = "no-boards"          // "take 1-4", as a position
	TooManyBoards     Problem = "too-many-boards"    // 27 sizes
	NegativeSize      Problem = "negative-size"      // "-3 4"
	NotWhole          Problem = "not-whole"          // "3.5 4"
	TooLarge          Problem = "too-large"          // "10^19"
	AmbiguousNumber   Problem = "ambiguous-number"   // "1,000"
	UnknownWord       Problem = "unknown-word"       // "5 taek 1"
	Unexpected        Problem = "unexpected"         // "3 * 4"
	GroupLacksRule    Problem = "group-lacks-rule"   // "17; 19 take 1-4"
	MissingBreak      Problem = "missing-break"      // "11 take 1,3 9 take 2"
	MixedWithSizes    Problem = "mixed-with-sizes"   // "3 4 mixed"
	NotAGrid          Problem = "not-a-grid"         // one number where two sides belong
	GridSide          Problem = "grid-side"          // a side of 0, or of 101
	NotARule          Problem = "not-a-rule"         // "mixed", as a rule
	RuleWithSizes     Problem = "rule-with-sizes"    // "5 take 1-4", as a rule
	RuleLacksTake     Problem = "rule-lacks-take"    // "1,3,4", as a rule
	MisereRule        Problem = "misere-rule"        // "take 1-3 misere", as a rule
	NotAMove          Problem = "not-a-move"         // "3", as a move
	AmbiguousPosition Problem = "ambiguous-position" // "17 18 19 1-4"
	BoardCount        Problem = "board-count"        // "3 piles of 4 and 5"
	OtherGame         Problem = "other-game"         // "euclid 12 5", "3 take any divisor"
	SeveralBoards     Problem = "several-boards"     // "Nim_2 3 3 3", "1 2 take 1 from each pile"
	GameName          Problem = "game-name"          // "the 21 game"
	NumberOrSize      Problem = "number-or-size"     // "1: 2 2"
	NameMissing       Problem = "name-missing"       // a board without the name of its game
	BoardMissing      Problem = "board-missing"      // sizes before a game that needs a board of its own
	ViewName          Problem = "view-name"          // "2 2 values"
	RowTooLong        Problem = "row-too-long"       // a row of 201
)

// A SyntaxError refuses a position, rule, setup or move as it was written.
type SyntaxError struct {
	Problem    Problem
	Text       string // the offending part, if there is one; it is the user's, of any length
	Suggestion string // what may have been meant, if anything is likely
	Limit      int64  // the limit that was passed, if one was
	Example    string // how the game in question is written, if not as sizes
}

func (e *SyntaxError) Error() string {
	if e.Text == "" {
		return "game: " + string(e.Problem)
	}
	return fmt.Sprintf("game: %s: %.40q", e.Problem, e.Text)
}

// A MoveProblem is the reason why a move is illegal.
type MoveProblem string

// The reasons that games share. A game declares its others.
const (
	GameOver     MoveProblem = "game-over"
	NoSuchBoard  MoveProblem = "no-such-board"
	EmptyBoard   MoveProblem = "empty-board"
	NoRoom       MoveProblem = "no-room"        // the split would pass MaxBoards
	NoSuchSquare MoveProblem = "no-such-square" // it is off the grid, or gone
	NothingTaken MoveProblem = "nothing-taken"  // the move takes or carries no token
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
