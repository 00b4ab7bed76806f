package game

// A Move is a board, and two numbers that only the board's game can read. Each game's package has a
// Move of its own with fields that say what they mean, a MoveOf that gives it, and an On that turns it back.
type Move struct {
	Board         int // counting from 0
	first, second int64
}

// Pack returns a move on a board. It is for that board's game to call.
func Pack(board int, first, second int64) Move { return Move{board, first, second} }

// Unpack returns the numbers that [Pack] was given.
func (m Move) Unpack() (first, second int64) { return m.first, m.second }

// Letter returns a board's name: "A" for board 0, "Z" for board 25 and "?" for any beyond.
func Letter(board int) string {
	if board < 0 || board >= MaxBoards {
		return "?"
	}
	return string(rune('A' + board))
}

// FormatMove writes a move in the notation of its board. On a board that p lacks, only the
// first number is written: that is enough to read back as a move on no such board.
func (p Position) FormatMove(m Move) string {
	if !p.Has(m.Board) {
		return Letter(m.Board) + decimal(m.first)
	}
	return Letter(m.Board) + p.boards[m.Board].Rule.WriteMove(m)
}
