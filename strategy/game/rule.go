package game

import (
	"context"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// A Rule says which moves a board allows. Rules that allow the same moves are equal by ==, however
// they were written, so a Rule can key a map. A Board passed to a method has that same rule.
// It may add any of the traits below.
type Rule interface {
	Game() *Definition
	// String is the notation without a board, which deals one.
	String() string
	// Holds reports whether a board under this rule can have a size.
	Holds(size int64) bool
	// Write returns the notation of a board.
	Write(b Board) string
	// Canonical describes a board that has a move, without what cannot matter to its play.
	// Hashes of it are stored, so it must never change.
	Canonical(b Board) string
	// WriteMove returns what follows the board's letter in the notation of a move.
	WriteMove(m Move) string
	// ReadMove reads the whole text of a move, legal or not, from its letter on.
	ReadMove(r *scan.Reader) (Move, error)

	// EachMove yields the legal moves on board 0, always in the same order, until yield returns false.
	EachMove(b Board, yield func(Move) bool)
	// Check returns what makes m illegal, or "".
	Check(b Board, m Move) MoveFault
	// Play returns what a legal move leaves. Unless it splits the board, splitOff is the zero Board.
	Play(b Board, m Move) (stays, splitOff Board)
	// Longest is the most moves that play on b can last: 0 only if it has none. It may overestimate.
	Longest(b Board) int64
	// Reach counts from above the boards that b can become, itself included, and the moves on any
	// one of them. No move may raise either count.
	Reach(b Board) (boards, moves float64)

	// Solve returns the values of b and of all that is within two moves of it.
	Solve(ctx context.Context, tables *grundy.Tables, b Board) (Values, error)
}

// Values answers about the boards that [Rule.Solve] covered: at once, or by a search that [grundy.Failed] checks.
type Values interface {
	// Value is the Grundy value of a board.
	Value(b Board) int64
	// CountMoves counts its legal moves.
	CountMoves(b Board) int64
	// AppendMoves appends the moves that give it the target value, in the order of [Rule.EachMove].
	// It may stop after [MaxListed].
	AppendMoves(dst []Move, b Board, target int64) []Move
}

// Tabled is a rule whose values can be listed by size.
type Tabled interface {
	// Range returns the values of the sizes from lo to hi, and of those two moves below.
	Range(ctx context.Context, tables *grundy.Tables, lo, hi int64) (Values, error)
	// Period returns the period of the values, if the first within of them prove one.
	Period(ctx context.Context, tables *grundy.Tables, within int64) (grundy.Period, error)
}

// Splitter is a rule that may let a move turn one board into two.
type Splitter interface {
	Splits() bool
	// Listed returns the form of a legal move that [Rule.EachMove] yields: either part of a split may stay.
	Listed(b Board, m Move) Move
}

// Splits reports whether a move under r can turn one board into two.
func Splits(r Rule) bool {
	s, ok := r.(Splitter)
	return ok && s.Splits()
}

// Tame reports whether, in a misère sum, a board under r is proved to act as the Nim heap of its value.
func Tame(r Rule) bool {
	t, ok := r.(interface{ Tame() bool })
	return ok && t.Tame()
}

// Implied reports whether r is the rule that sizes have when none is written.
func Implied(r Rule) bool {
	i, ok := r.(interface{ Implied() bool })
	return ok && i.Implied()
}

// Placed is a rule whose board is a map with a token on it.
type Placed interface {
	// Placements returns the board with the token on each place in turn.
	Placements() []Board
}

// Limited is a rule whose boards are limited in a match by more than their size.
type Limited interface {
	// MatchLimits measures the board. No move may raise a measure.
	MatchLimits() []MatchLimit
}

// A MatchLimit is how much of something a board has, and the most that a match allows.
type MatchLimit struct {
	Measure  string // one word, such as "rows"
	Has, Max int64
}

// Decidable is a rule that can tell who wins a board alone, long after its values are out of reach.
type Decidable interface {
	// Outcomes returns Values that are 0 or [Unknown], and list only the moves to 0.
	// It returns nil if the board is small enough for [Rule.Solve] to be quick.
	Outcomes() Values
}

// Unknown stands for a Grundy value that is not 0 and was not computed: the winner is known without it.
const Unknown = -1

// Outcome returns what [Decidable.Outcomes] knows of a value.
func Outcome(lost bool) int64 {
	if lost {
		return 0
	}
	return Unknown
}
