// Package face is what the folders in games are made of: the declaration of a [Game], and the pieces that their
// drawings and explanations share. It knows no game.
//
// A drawing or a game's controls start from a [Shown] board, and a passage of the working from a [Subject].
package face

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// A Game is a game as people meet it. Each function is handed a voice of the game's own Book.
//
// The book needs "game.move" and "game.moved" (a move as an order, and as news), "game.choice" (on a button), "game.label" (how to read a Label)
// and, unless the game is Sized, "game.name", "game.rule" and "game.brief" (the rule in one line of a phone).
// It may have "game.part", which names where on its board a move is, such as "row 2".
type Game struct {
	Of   *game.Definition
	Book *words.Book
	// Autocomplete offers all games' deals, then their Positions, and Rare ones once typing has narrowed the list.
	Positions, Rare []Suggestion
	// Lesson is that of the course whose idea comes nearest to the game.
	Lesson int

	// Move returns the placeholders of a legal move's sentences, and the end of their keys if there are several.
	Move func(b game.Board, m game.Move) (suffix string, values words.With)
	// Left prints what is left of a board, briefly and without spaces.
	Left func(b game.Board) string
	// Illegal, if set, adds to the placeholders of a refused move's sentence, and may return another key for it.
	Illegal func(v words.Voice, e *game.MoveError, values words.With) (key string)

	// Picture, if set, paints the board. It returns false to leave that to InColour or, without that, to InText.
	Picture func(s Shown) (picture.Board, bool)
	// InColour returns lines of markdown, or nil for a board that is too large for emoji.
	InColour func(s Shown) []string
	// InText returns lines of up to [TextColumns] for a block of text.
	InText func(s Shown) []string
	// Keypad returns the buttons for the next tap on a board that has a move. If it has none or too many, the moves are listed.
	Keypad func(s Shown) Keypad
	// MoveLabel, if set, names a move in a table of answers, in place of its notation.
	MoveLabel func(b game.Board, m game.Move) string

	Working Working // unless the game is Sized
	Sizes   *Sizes  // if it is Sized
	Places  *Places // if its boards are [game.Placed]
}

// Voice returns the voice of the game's own sentences.
func (g *Game) Voice(v words.Voice) words.Voice { return g.Book.For(v) }

// A Suggestion is notation that autocomplete offers, and the end of the key "preset.…" that describes it.
type Suggestion struct{ Notation, Key string }

// The lessons of the course that a lost game can lead to, by their numbers.
const (
	LastToken  = 1
	WonAndLost = 2
	Mirror     = 3
	Kernel     = 4
	WinningNim = 6
	Misere     = 7
	Mex        = 8
	Sums       = 9
	AnyGame    = 10
)

// Working is what explanations say of a game. All of it is about normal play: misère play is left to the search.
type Working struct {
	// Idea teaches how to tell who wins a board that is played alone.
	Idea Teaching
	// Worth derives a board's value, which is what counts in a sum.
	Worth Teaching
	// Lost says why a board of value 0 that still has a move is lost.
	Lost func(v words.Voice, b game.Board) string
	// Plot gathers what the values view shows of a board.
	Plot func(ctx context.Context, s Subject) Plot
	// Taught, if set, tells the winning move that the idea finds from any others.
	Taught func(m game.Move, after game.Board) bool
	// Find, if set, leads from the idea to a winning move.
	Find func(v words.Voice, b game.Board, m game.Move) string
	// Reply, if set, is how the idea answers a move. It is shown wherever it wins.
	Reply func(b game.Board, m game.Move) game.Move
	// Label writes a board in a box of the game graph, if not as [Game.Left] does.
	Label func(b game.Board) string
	// ShowsReplies is whether the idea leaves so much to search that sample replies help.
	ShowsReplies bool
}

// A Teaching is a passage about one board. It does without whatever the engine cannot tell in time.
type Teaching func(ctx context.Context, s Subject) string

// Sizes is what a game adds whose boards are only sizes, under rules that differ.
type Sizes struct {
	// Rule says in a few plain words what a rule allows.
	Rule   func(v words.Voice, rule game.Rule) string
	Traits func(rule game.Rule) Traits
	// CodeKey says how to read a position's coded rules, when they are too many to word.
	CodeKey func(v words.Voice, p game.Position) string
	// NoPeriod says why no period is given for a rule's values.
	NoPeriod func(v words.Voice, rule game.Rule) string
	// Derive shows how a group of boards with one rule get their values.
	Derive func(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, group []int) (table, reasoning string, err error)
}

// Traits are what screens say differently from one rule to another.
type Traits struct {
	Coded          bool // its words are too long to stand beside a board, so its notation does
	TakesAnyToken  bool // any token can be taken alone, so the last move takes the last token
	SplitsWhole    bool // a move may split a board and take nothing
	ValueIsSize    bool // so a move's effect on the value goes without saying
	PeriodProvable bool // a run of values could prove a period
	MisereBySearch bool // values do not tell who wins misère play
}

// Places is what a game adds whose board is a map with a token on it. Users name the places.
type Places struct {
	// Start says where the token starts, and how to put it elsewhere.
	Start func(v words.Voice, b game.Board) string
	// Unreached says that a board of a sum has places that its token cannot reach, which a sum's views leave out. Else it is "".
	Unreached func(v words.Voice, b game.Board, letter string) string
	// Kernel lists the lost places of the whole map.
	Kernel func(b game.Board) string
	// Compare orders the names as a reader looks for them.
	Compare func(a, b string) int
}
