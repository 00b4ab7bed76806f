package game

import (
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// A Fault is the reason why text or numbers make no position, rule or move.
type Fault string

// The faults that games share, each with a text that has it. A game declares its others.
const (
	NoBoards          Fault = "no-boards"          // "take 1-4", as a position
	TooManyBoards     Fault = "too-many-boards"    // 27 sizes
	NegativeSize      Fault = "negative-size"      // "-3 4"
	NotWhole          Fault = "not-whole"          // "3.5 4"
	TooLarge          Fault = "too-large"          // "10^19"
	AmbiguousNumber   Fault = "ambiguous-number"   // "1,000"
	UnknownWord       Fault = "unknown-word"       // "5 taek 1"
	Unexpected        Fault = "unexpected"         // "3 * 4"
	GroupLacksRule    Fault = "group-lacks-rule"   // "17; 19 take 1-4"
	MissingBreak      Fault = "missing-break"      // "11 take 1,3 9 take 2"
	MixedWithSizes    Fault = "mixed-with-sizes"   // "3 4 mixed"
	NotAGrid          Fault = "not-a-grid"         // one number where two sides belong
	GridSide          Fault = "grid-side"          // a side of 0, or of 101
	NotARule          Fault = "not-a-rule"         // "mixed", as a rule
	RuleWithSizes     Fault = "rule-with-sizes"    // "5 take 1-4", as a rule
	RuleLacksTake     Fault = "rule-lacks-take"    // "1,3,4", as a rule
	MisereRule        Fault = "misere-rule"        // "take 1-3 misere", as a rule
	NotAMove          Fault = "not-a-move"         // "3", as a move
	AmbiguousPosition Fault = "ambiguous-position" // "17 18 19 1-4"
	BoardCount        Fault = "board-count"        // "3 piles of 4 and 5"
	OtherGame         Fault = "other-game"         // "euclid 12 5", "3 take any divisor"
	SeveralBoards     Fault = "several-boards"     // "Nim_2 3 3 3", "1 2 take 1 from each pile"
	GameName          Fault = "game-name"          // "the 21 game"
	NumberOrSize      Fault = "number-or-size"     // "1: 2 2"
	NameMissing       Fault = "name-missing"       // a board without the name of its game
	BoardMissing      Fault = "board-missing"      // sizes before a game that needs a board of its own
	ViewName          Fault = "view-name"          // "2 2 values"
	RowTooLong        Fault = "row-too-long"       // a row of 201
)

// A SyntaxError refuses a position, rule, setup or move as it was written.
type SyntaxError struct {
	Fault      Fault
	Text       string // the offending part, if there is one; it is the user's, of any length
	Suggestion string // what may have been meant, if anything is likely
	Limit      int64  // the limit that was passed, if one was
	Example    string // how the game in question is written, if not as sizes
}

func (e *SyntaxError) Error() string {
	if e.Text == "" {
		return "game: " + string(e.Fault)
	}
	return fmt.Sprintf("game: %s: %.40q", e.Fault, e.Text)
}

// Unreadable refuses the text of r as a move.
func Unreadable(r *scan.Reader) error {
	return &SyntaxError{Fault: NotAMove, Text: strings.TrimSpace(r.Text)}
}

// A MoveFault is the reason why a move is illegal.
type MoveFault string

// The reasons that games share. A game declares its others.
const (
	GameOver     MoveFault = "game-over"
	NoSuchBoard  MoveFault = "no-such-board"
	EmptyBoard   MoveFault = "empty-board"
	NoRoom       MoveFault = "no-room"        // the split would pass MaxBoards
	NoSuchSquare MoveFault = "no-such-square" // it is off the grid, or gone
	NothingTaken MoveFault = "nothing-taken"  // the move takes or carries no token
)

// A MoveError refuses a move that is illegal in a position.
type MoveError struct {
	Move     Move
	Position Position
	Fault    MoveFault
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("game: %s: %s in %.60q", e.Fault, e.Position.FormatMove(e.Move), e.Position)
}
