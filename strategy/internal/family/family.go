// Package family holds the kinds of game, one file each, behind one interface: a [Rule] gives a
// [Board] its notation, moves, value and deals. The parser, positions, sums, the misère search and
// the levels ask nothing else of a game.
//
// To add a kind of game, write a [Rule] and a [Family] that reads it, and add that to [All].
// TestContract then plays it against a search that knows no theory; wythoff.go is a short model.
// A game whose board is only a number of tokens needs less: see [Heap].
package family

import (
	"context"
	"iter"
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// All lists the families, in the order in which they are offered a word.
var All = []Family{
	wythoffFamily, fibnimFamily, staircaseFamily, turtlesFamily, graphFamily,
	nimFamily, subtractionFamily, octalFamily, infiniteFamily, shareFamily, laskerFamily, chompFamily, cramFamily,
}

// A Family is a kind of game, as the parser meets it.
type Family struct {
	// Words are suggested for a misspelling.
	Words []string
	// Read reads a rule that starts with a word, which r has just passed. If the word starts none
	// of this family's, it leaves r alone and returns the zero Reading.
	Read func(word string, r *scan.Reader) (Reading, error)
	// Form shows how to write a board that is more than a size. It starts with the first of Words.
	Form string
	// Examples are small boards, which TestContract plays alone and in sums.
	Examples []string
}

// FormOf returns the Form of the game with a name, or "" if it has none.
func FormOf(name string) string {
	for _, f := range All {
		if f.Words[0] == name {
			return f.Form
		}
	}
	return ""
}

// A Reading is a rule as it was read.
type Reading struct {
	Name string // the canonical form of the word that started it
	Rule Rule
	// Sizes is nil unless the rule's own notation gave the board, as a grid's does.
	Sizes []int64
	// Shape, if not nil, makes one board of all the sizes in the group, wherever they stand: "3 5 wythoff".
	Shape func(sizes []int64) (Board, error)
	// Pair is whether Shape needs two sizes, so that "61,100" cannot be one.
	Pair bool
	// Partial is whether a part of the board was given, so that a group without sizes is no deal.
	Partial bool
}

// A Board is one game in a sum. Whatever its size does not tell, such as a grid's shape, is part
// of its rule, so a move may change both.
type Board struct {
	Size int64 // the tokens, squares or coins left; no move raises it
	Rule Rule
}

// Moves yields the legal moves on b.
func (b Board) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) { b.Rule.EachMove(b, yield) }
}

// HasMove reports whether any move is legal on b.
func (b Board) HasMove() bool { return b.Rule.Longest(b) > 0 }

// A Move is two numbers, which its board's rule interprets. They are named for what they are on a heap.
type Move struct {
	Board       int // its place in the sum; a rule neither reads nor sets it, except in ReadMove
	Take, Leave int64
}

// A Rule is all that a kind of game provides. It must be comparable, and equal for equal games.
// A Board passed to a method has that same rule.
type Rule interface {
	Kind() Kind
	// String is the notation without a board, which deals one.
	String() string
	// Holds reports whether a board under this rule can have a size.
	Holds(size int64) bool
	// Write returns the notation of a board.
	Write(b Board) string
	// WriteMove returns what follows the board's letter in the notation of a move.
	WriteMove(m Move) string
	// ReadMove reads the whole text of a move, legal or not, from its letter on.
	ReadMove(r *scan.Reader) (Move, error)

	// EachMove yields the legal moves, always in the same order, until yield returns false.
	EachMove(b Board, yield func(Move) bool)
	// Check returns what makes m illegal, or "".
	Check(b Board, m Move) MoveProblem
	// Play returns what a legal move leaves. Unless it splits a [Heap], splitOff is the zero Board.
	Play(b Board, m Move) (stays, splitOff Board)
	// Longest is the most moves that play on b can last: 0 only if it has none. It may overestimate.
	Longest(b Board) int64
	// Reach counts from above the boards that b can become, itself included, and the moves on any
	// one of them. No move may raise either count.
	Reach(b Board) (boards, moves float64)

	// Solve returns the values of b and of all that is within two moves of it.
	Solve(ctx context.Context, tables *grundy.Tables, b Board) (Values, error)
	// Tame reports whether, in a misère sum, a board is proved to act as the Nim heap of its value.
	Tame() bool
	// Deal draws the boards of a match, or nil if none can fit. Later rounds should draw more widely.
	Deal(round int, rng *rand.Rand) []Board
}

// Values answers about the boards that [Rule.Solve] covered: at once, or by a search that [Failed] checks.
type Values interface {
	// Value is the Grundy value of a board.
	Value(b Board) int64
	// CountMoves counts its legal moves.
	CountMoves(b Board) int64
	// AppendMoves appends the moves that give it the target value, in the order of [Rule.EachMove].
	// It may stop after [MaxListed].
	AppendMoves(dst []Move, b Board, target int64) []Move
}

// The limits that every family keeps. Packages game and strategy explain the last three.
const (
	MaxListed      = 512 // no board of a match has as many moves to one value
	MaxSize        = scan.MaxNumber
	MaxMatchTokens = 1000
	MaxSplitTokens = 40
)

// A Kind tells rules apart for those who draw and explain them. Package game publishes the numbers.
type Kind int

// The kinds: heaps up to Lasker, and then boards that have a shape.
const (
	Nim Kind = iota
	Subtraction
	Squares
	Primes
	Fibonacci
	Octal
	Grundy
	Half
	Divisors
	Lasker
	Chomp
	Cram
	Wythoff
	FibonacciNim
	Staircase
	Turtles
	Graph
)

// A MoveProblem is the reason why a rule forbids a move. Package game explains each.
type MoveProblem string

// The reasons.
const (
	EmptyBoard      MoveProblem = "empty-board"
	NotEnoughTokens MoveProblem = "not-enough-tokens"
	IllegalTake     MoveProblem = "illegal-take"
	MustSplit       MoveProblem = "must-split"
	IllegalSplit    MoveProblem = "illegal-split"
	EmptyPart       MoveProblem = "empty-part"
	EqualParts      MoveProblem = "equal-parts"
)

// Opaque holds a Rule where programs outside this module cannot reach it. The zero Opaque holds Nim.
type Opaque struct{ rule Rule }

// Hide returns the Opaque that holds r.
func Hide(r Rule) Opaque {
	if r == NimRule {
		return Opaque{}
	}
	return Opaque{r}
}

// Rule returns the rule that o holds.
func (o Opaque) Rule() Rule {
	if o.rule == nil {
		return NimRule
	}
	return o.rule
}
