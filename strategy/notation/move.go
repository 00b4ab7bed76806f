package notation

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// ParseMove reads a move in the notation of the board of p whose letter starts it. Any other text is read
// as a take: "take 3 from C". Whether it is legal is for [game.Position.Play] to say.
func ParseMove(p game.Position, text string) (game.Move, error) {
	if m, ok := readLabel(p, text); ok {
		return m, nil
	}
	m, err := readMove(p, scan.NewReader(text))
	if err == nil {
		return m, nil
	}
	if p.Len() == 1 && p.Board(0).Grid().Rows == 0 { // a lone board shows no letter
		if m, unreadable := readMove(p, scan.NewReader("A:"+text)); unreadable == nil {
			return m, nil
		}
	}
	// Words come second, because some of them are also the letters of boards.
	if r, unreadable := inPlainWords(text); unreadable == nil {
		if m, unreadable = readMove(p, r); unreadable == nil {
			return m, nil
		}
	}
	return game.Move{}, err
}

var moveLabel = regexp.MustCompile(`^(.*\d)\s*(?:→|-+>|=>)\s*(\d+)(?:\s*\+\s*(\d+))?\s*$`)

// readLabel reads a take that also says what it leaves, as in "A −2 → 9+9", if that adds up.
func readLabel(p game.Position, text string) (game.Move, bool) {
	if !strings.ContainsAny(text, "→>") {
		return game.Move{}, false
	}
	parts := moveLabel.FindStringSubmatch(text)
	if parts == nil {
		return game.Move{}, false
	}
	m, err := ParseMove(p, parts[1])
	if err != nil || !p.Has(m.Board) || p.Board(m.Board).Rule.Game() != &heap.Game {
		return m, false
	}
	move := heap.MoveOf(m)
	stays, _ := strconv.ParseInt(parts[2], 10, 64)
	splitOff, _ := strconv.ParseInt(parts[3], 10, 64) // 0 if there is none
	if splitOff > 0 {
		move.Leave = stays
	}
	return move.On(m.Board), p.Board(m.Board).Size-move.Take-stays == splitOff
}

func readMove(p game.Position, r *scan.Reader) (game.Move, error) {
	board, rule := -1, heap.NimRule
	if first := r.Peek(0).Text; len(first) == 1 {
		board = int(first[0]) - 'a'
	}
	if p.Has(board) {
		rule = p.Board(board).Rule
	}
	m, err := rule.ReadMove(r)
	if err == nil && m.Board != board && p.Has(m.Board) && !p.Board(m.Board).Rule.Game().Notation.LetterAnywhere {
		return game.Move{}, game.Unreadable(r)
	}
	return m, err
}
