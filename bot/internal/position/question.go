package position

import (
	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// NoWinningMove is the Arg of the answer that no move wins.
const NoWinningMove = "none"

// AnswerControls offers the answers to "which move wins?": each move, and a last row with [NoWinningMove] and the
// other buttons. With too many moves to list, that row starts with a button of the verb askMove, for a [MoveForm].
func AnswerControls(v words.Voice, p game.Position, look face.Look, answer ui.Action, askMove ui.Verb, others ...ui.Button) []ui.Row {
	rows, listed := MoveControls(v, p, look, answer)
	var last ui.Row
	if !listed {
		ask := answer
		ask.Verb = askMove
		last.Buttons = append(last.Buttons, v.Button("move", ui.Main, ask))
	}
	answer.Arg = NoWinningMove
	last.Buttons = append(append(last.Buttons, v.Button("no_winning_move", ui.Quiet, answer)), others...)
	return append(rows, last)
}
