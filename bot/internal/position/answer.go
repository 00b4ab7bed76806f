package position

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// NoWinningMove is the Arg of the answer that no move wins.
const NoWinningMove = "none"

// A Question is "which move wins?".
type Question struct {
	Above, Note string
	Answer      ui.Action
	AskMove     ui.Verb // opens a [MoveForm], if there are too many moves to list
	Others      []ui.Button
}

// Ask puts the question about a position. Its last row has [NoWinningMove] and the other buttons.
func (q Question) Ask(v words.Voice, p game.Position, look face.Look) ui.Message {
	return Fit(look, func(look face.Look) ui.Message {
		c := MoveControls(v, p, look, q.Answer)
		m, last, none := c.Drawing(v, p, look), c.Back, q.Answer
		if none.Arg = NoWinningMove; c.Rows == nil {
			last = append(last, v.Button("move", ui.Main, ui.Action{Verb: q.AskMove, Match: none.Match, Turn: none.Turn}))
		}
		last = append(last, v.Button("no_winning_move", ui.Quiet, none))
		m.Text = ui.Lines(q.Above, ui.Small(q.Note), Notation(v, "board.now", p), Rules(v, p, look), v.Say("shared.which_wins", nil), c.Prompt, m.Text)
		m.Rows = slices.Concat(c.Rows, []ui.Row{ui.Buttons(append(last, q.Others...)...)})
		return m
	})
}

// longestNotation is the longest position that is printed in small.
const longestNotation = 200

// Notation prints a position as it can be typed, in a sentence of small print, or nothing if it is too long.
func Notation(v words.Voice, key string, p game.Position) string {
	if written := p.String(); len(written) <= longestNotation {
		return ui.Small(v.Say(key, words.With{"Position": ui.Code(written)}))
	}
	return ""
}

// MoveLabel names a legal move in a table of answers: as its game does, or else by its notation.
func MoveLabel(p game.Position, m game.Move) string {
	b := p.Board(m.Board)
	if label := games.Of(b.Rule).MoveLabel; label != nil {
		return label(b, m)
	}
	return p.FormatMove(m)
}

// MoveForm asks for a move in writing, with an example from the position.
func MoveForm(v words.Voice, p game.Position, action ui.Action) ui.Form {
	m := games.Example(p)
	example := v.Say("form.example", words.With{"Move": p.FormatMove(m), "MoveInWords": games.MoveIn(v, p, m)})
	return ui.Form{Title: v.Say("form.title", nil), Label: v.Say("form.label", nil), Placeholder: face.Spoken(example), Action: action}
}

// example says how to type a move that is harder to guess than a take.
func example(v words.Voice, p game.Position, look face.Look) string {
	if m := games.Example(p); !p.Board(m.Board).Rule.Game().Sized && !look.Crowds(p) {
		return ui.Small(v.Say("form.example", words.With{"Move": ui.Code(p.FormatMove(m)), "MoveInWords": games.MoveIn(v, p, m)}))
	}
	return ""
}
