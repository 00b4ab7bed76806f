// Package game is what all games share: a [Board] under a [Rule], a [Position] that sums boards, a [Move],
// and the errors. It knows no game. All its values are immutable and safe for concurrent use.
//
// A game is a folder in strategy/games with a [Definition] and a [Rule]. The parser, sums, the misère
// search, the levels and the puzzles ask nothing else of it.
package game

import (
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// MaxSize is the largest number that is read, and so the most tokens in a heap.
const MaxSize int64 = 1e18

// The limits that every game keeps.
const (
	MaxBoards      = 26   // in a position: one for each letter
	MaxMatchTokens = 1000 // in a match
	MaxSplitTokens = 40   // of those, on boards that split
	MaxListed      = 512  // no board of a match has as many moves to one value
)

// A Definition declares a game. A zero field means that the game lacks that trait.
type Definition struct {
	Name string
	// Sized is whether a board is only a size under a rule that no move changes, as in "17 18 take 1-4".
	Sized bool
	// Examples are small boards that have a move, one for each kind of rule.
	Examples []string
	// EdgeCases are more small boards. TestContract plays both lists, alone and in sums.
	EdgeCases []string

	// Read reads on from the game's Name, or with [Notation.AnyWord] from any word, which r has just passed.
	// If the word starts none of this game's rules, it leaves r alone and returns the zero Reading.
	Read     func(word string, r *scan.Reader) (Reading, error)
	Notation Notation

	// Deal draws the boards of a match, or nil if none can fit. Later rounds should draw more widely.
	// Those below 0 are for easy questions: a game that play does not make simpler should then draw smaller boards.
	Deal    func(rule Rule, round int, rng *rand.Rand) []Board
	Puzzles Puzzles
	// Deals name the games that players are offered, and win stars in. Rated lists those that a rated match may use.
	Deals, Rated []string

	// QuestionShare is how much of a deal the hardest question keeps, if a person cannot work all of it out.
	QuestionShare float64
	// MoveWeight is how many moves each one counts for when a level looks ahead, if more than one.
	MoveWeight int64
	// Large bounds the boards that are slow to solve.
	Large Large
}

// A Notation is how people write a game. Its words are in lower case and without accents, except in Phrases.
type Notation struct {
	// Words are those in which its boards are printed, if not its Name. They are suggested for a misspelling.
	Words []string
	// Phrases gives each word its English, Polish and Czech forms, as [scan.NewGlossary] takes them.
	Phrases map[string]string
	// Stems start the words by which free text, such as a title, mentions the game. Spaces part them.
	Stems string
	// Form shows how to write a board, unless the game is Sized.
	Form string
	// Signs are marks that give the game away when its name is left out.
	Signs string
	// Letters spell its boards, and so make no word.
	Letters string
	// Verbatim finds the parts of a text that must not be translated, as [scan.NewReaderKeeping] asks.
	Verbatim func(text string) [][]int

	AnyWord        bool // other words than its Name may start a rule
	SizeFirst      bool // "4x5" may come before the name
	RowsOnLines    bool // a board may be drawn in dots and hashes, a row to a line
	LetterAnywhere bool // a move need not start with its board: "take 3 from C"
}

// A Reading is a rule as it was read.
type Reading struct {
	Name string // the canonical form of the word that started it
	Rule Rule
	// Sizes is nil unless the rule's own notation gave the board, as a grid's does.
	Sizes []int64
	// Shape, if not nil, makes one board of all the sizes in the group, on either side of the name.
	Shape func(sizes []int64) (Board, error)
	// Pair is whether Shape needs two sizes, so that "61,100" cannot be one.
	Pair bool
	// Partial is whether a part of the board was given, so that a group without sizes is no deal.
	Partial bool
}

// Whole returns the Reading of a board that its notation gave in full.
func Whole(b Board) Reading {
	return Reading{Name: b.Rule.String(), Rule: b.Rule, Sizes: []int64{b.Size}}
}

// Large counts the boards above a size together, in a game whose work grows steeply with size.
type Large struct {
	Above   int64
	InMatch int64 // the most that they may hold in a match
	Weighed int64 // the most with which there is time to weigh every reply to every move
}

// Puzzles is what a game adds to the puzzles. A puzzle is made anew from its seed, so a change
// here changes the puzzles that are already posted.
type Puzzles struct {
	// Daily and Practice have a board for some of the levels. A puzzle sums those that all games have for its level.
	Daily, Practice map[int]Draw
	// The later rounds of a day sum Main boards, perhaps a Side, and Fillers. A board whose value
	// has no formula must be small enough to work out on paper.
	Main, Side []Draw
	Filler     Draw
}

// A Draw returns the notation of a random board.
type Draw func(Dice) string

// Dice are what a [Draw] throws.
type Dice struct{ *rand.Rand }

// Between draws a number, with both ends included.
func (d Dice) Between(from, to int) int { return from + d.IntN(to-from+1) }

// Marks draws n of the given marks.
func (d Dice) Marks(n int, from string) string {
	drawn := make([]byte, n)
	for i := range drawn {
		drawn[i] = from[d.IntN(len(from))]
	}
	return string(drawn)
}
