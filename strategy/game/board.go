package game

import "iter"

// A Board is one game in a sum. Whatever its size does not tell, such as a grid's shape, is part of
// its rule, so a move may change both. A game's own code gets at that by asserting the rule's type.
type Board struct {
	Size int64 // the tokens, squares or coins left; no move raises it
	Rule Rule
}

// String returns the board's notation, such as "5 nim".
func (b Board) String() string { return b.Rule.Write(b) }

// Validate returns a [*SyntaxError] if no board under the rule has that size.
func (b Board) Validate() error {
	switch {
	case b.Size < 0:
		return &SyntaxError{Fault: NegativeSize, Text: decimal(b.Size)}
	case b.Size > MaxSize && b.Rule.Game().Sized: // several piles may hold more
		return &SyntaxError{Fault: TooLarge, Text: decimal(b.Size), Limit: MaxSize}
	case !b.Rule.Holds(b.Size):
		return &SyntaxError{Fault: Unexpected, Text: decimal(b.Size)}
	}
	return nil
}

// HasMove reports whether any move is legal on the board. One that has none may still have a size.
func (b Board) HasMove() bool { return b.Rule.Longest(b) > 0 }

// Moves yields the legal moves, as [Position.Moves] does for board 0.
func (b Board) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) { b.Rule.EachMove(b, yield) }
}

// A Grid is a board of squares.
type Grid struct {
	Rows, Columns int
	Free          [][]bool // by row, then column, from 0: whether a square is still in play
}

// Grid returns the squares of a board whose rule has a method Grid, and the zero Grid for any other.
func (b Board) Grid() Grid {
	if rule, ok := b.Rule.(interface{ Grid() Grid }); ok {
		return rule.Grid()
	}
	return Grid{}
}

// A Move is a board, and two numbers that only the board's game can read. Each game's package has a
// Move of its own with fields that say what they mean, a MoveOf that gives it, and an On that turns it back.
type Move struct {
	Board         int // counting from 0
	first, second int64
}

// Pack returns a move on a board. It is for that board's game to call.
func Pack(board int, first, second int64) Move { return Move{board, first, second} }

// First returns the first number that [Pack] was given.
func (m Move) First() int64 { return m.first }

// Second returns the other.
func (m Move) Second() int64 { return m.second }

// Letter returns a board's name: "A" for board 0, "Z" for board 25 and "?" for any beyond.
func Letter(board int) string {
	if board < 0 || board >= MaxBoards {
		return "?"
	}
	return string(rune('A' + board))
}
