package scan

// An Error refuses text as it was written. Package game explains its fields, and publishes it as a SyntaxError.
type Error struct {
	Problem, Text, Suggestion string
	Limit                     int64
	Example                   string
}

func (e *Error) Error() string { return e.Problem }

// The problems.
const (
	NoBoards          = "no-boards"
	TooManyBoards     = "too-many-boards"
	NegativeSize      = "negative-size"
	NotWhole          = "not-whole"
	TooLarge          = "too-large"
	AmbiguousNumber   = "ambiguous-number"
	UnknownWord       = "unknown-word"
	Unexpected        = "unexpected"
	GroupLacksRule    = "group-lacks-rule"
	MissingBreak      = "missing-break"
	MixedWithSizes    = "mixed-with-sizes"
	NotAGrid          = "not-a-grid"
	GridSide          = "grid-side"
	RowsRise          = "rows-rise"
	UnevenMask        = "uneven-mask"
	NoTakes           = "no-takes"
	TakeTooSmall      = "take-too-small"
	TakeTooLarge      = "take-too-large"
	TooManyTakes      = "too-many-takes"
	BackwardRange     = "backward-range"
	BrokenRange       = "broken-range"
	NotOctal          = "not-octal"
	NotACode          = "not-a-code"
	EmptyCode         = "empty-code"
	CodeTooLong       = "code-too-long"
	SetWithTakes      = "set-with-takes"
	NotARule          = "not-a-rule"
	RuleWithSizes     = "rule-with-sizes"
	RuleLacksTake     = "rule-lacks-take"
	MisereRule        = "misere-rule"
	AmbiguousPosition = "ambiguous-position"
	BoardCount        = "board-count"
	UnevenSteps       = "uneven-steps"
	NotAMove          = "not-a-move"
)

// The problems of text that means something else than a position.
const (
	OtherGame     = "other-game"
	SeveralBoards = "several-boards"
	GameName      = "game-name"
	NumberOrSize  = "number-or-size"
	NameMissing   = "name-missing"
	BoardMissing  = "board-missing"
	ViewName      = "view-name"
)

// The problems of piles, rows and graphs.
const (
	NotTwoPiles  = "not-two-piles"
	NotOnePile   = "not-one-pile"
	NotCoins     = "not-coins"
	SeveralRows  = "several-rows"
	RowTooLong   = "row-too-long"
	NotAGraph    = "not-a-graph"
	Cycle        = "cycle"
	SameNode     = "same-node"
	NoSuchNode   = "no-such-node"
	NameTooLong  = "name-too-long"
	TooManyNodes = "too-many-nodes"
)

// NumberTooLarge refuses a number above [MaxNumber].
func NumberTooLarge(text string) error {
	return &Error{Problem: TooLarge, Text: text, Limit: MaxNumber}
}
