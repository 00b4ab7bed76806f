package face

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// A Keypad is a board's buttons for one tap of a move.
type Keypad struct {
	Prompt string // says what the tap means
	Rows   [][]Tap

	Later   bool // it follows the tap that is [Shown.Picked]
	Amounts bool // each tap ends a move, and they may stand beside other boards' or go into a menu
	IsBoard bool // it shows all that a drawing would
}

// A Tap is one button. It ends a move, or else picks a piece, or else is disabled.
type Tap struct {
	Label string
	Style ui.Style
	Move  *game.Move
	Pick  string // comes back as [Shown.Picked]. It is in the button's id, so its meaning never changes
}

// InRows sets taps in full rows.
func InRows(taps []Tap) [][]Tap { return slices.Collect(slices.Chunk(taps, ui.MaxButtons)) }

// Ends returns the tap that makes a move on the board.
func (s Shown) Ends(label string, m game.Move) Tap {
	m.Board = s.Index
	return Tap{Label: label, Style: ui.Main, Move: &m}
}

// HowMany returns the keypad that follows a pick, with a tap for each number from 1.
func (s Shown) HowMany(prompt string, most int64, move func(n int64) game.Move) Keypad {
	if most > MostTaps {
		return Keypad{}
	}
	var taps []Tap
	for n := range most {
		taps = append(taps, s.Ends(words.Number(n+1), move(n+1)))
	}
	return Keypad{Prompt: prompt, Rows: InRows(taps), Later: true}
}

// Takes returns the keypad of a board whose moves only take tokens: "B −2", or on a lone board "−2".
// It is on the path of most moves, so it allocates little.
func (s Shown) Takes(prompt string) Keypad {
	moves := make([]game.Move, 0, ui.MaxButtons)
	s.Rule.EachMove(s.Board, func(m game.Move) bool {
		m.Board = s.Index
		moves = append(moves, m)
		return len(moves) <= MostListed
	})
	if len(moves) > MostListed {
		return Keypad{}
	}
	taps, minus := make([]Tap, len(moves)), s.Lettered("−")
	for i, m := range moves {
		taps[i] = Tap{Label: minus + words.Number(Taken(s.Board, m)), Style: ui.Main, Move: &moves[i]}
	}
	return Keypad{Prompt: prompt, Rows: InRows(taps), Amounts: true}
}

// Either returns a label with emoji, or in a plain look the sentence that has a key.
func (s Shown) Either(label, key string, values words.With) string {
	if s.Look.Plain {
		return s.Say(key, values)
	}
	return label
}

// A message keeps one of its five rows for buttons that make no move.
const (
	MoveRows   = 4
	MostTaps   = MoveRows * ui.MaxButtons
	MostListed = MoveRows * ui.MaxItems
)
