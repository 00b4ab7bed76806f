package position

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/question"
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
	// Candidates, if set, are the only moves on offer. An answer's Arg is then the index of one, or their number.
	Candidates []game.Move
}

// Ask puts the question about a position. Its last row has [NoWinningMove] and the other buttons.
func (q Question) Ask(v words.Voice, p game.Position, look face.Look) ui.Message {
	look.Asked = true
	return Fit(look, func(look face.Look) ui.Message {
		var c Controls
		rules, none := Rules(v, p, look), q.Answer
		if none.Arg = NoWinningMove; q.Candidates == nil {
			c = MoveControls(v, p, look, q.Answer)
		} else {
			c.Rows, rules, none.Arg = q.candidates(v, p), games.Brief(v, p)+" "+games.Goal(v, p.Misere()), words.Number(len(q.Candidates))
		}
		m, last := c.Drawing(v, p, look), c.Back
		if c.Rows == nil {
			last = append(last, v.Button("move", ui.Main, ui.Action{Verb: q.AskMove, Match: none.Match, Turn: none.Turn}))
		}
		last = append(last, v.Button("no_winning_move", ui.Quiet, none))
		m.Text = ui.Lines(q.Above, ui.Small(q.Note), Notation(v, "board.now", p), rules, v.Say("shared.which_wins", nil), c.Prompt, m.Text)
		m.Rows = slices.Concat(c.Rows, []ui.Row{ui.Buttons(append(last, q.Others...)...)})
		return m
	})
}

// candidates sets them in two even rows.
func (q Question) candidates(v words.Voice, p game.Position) (rows []ui.Row) {
	buttons := make([]ui.Button, len(q.Candidates))
	for i, m := range q.Candidates {
		buttons[i] = ui.Button{Label: games.Choice(v, p, &m), Style: ui.Main, Action: q.Answer}
		buttons[i].Action.Arg = words.Number(i)
	}
	for row := range slices.Chunk(buttons, (len(buttons)+1)/2) {
		rows = append(rows, ui.Buttons(row...))
	}
	return rows
}

// Solution names the right answer to a question below a text, and draws what its move leaves.
func Solution(v words.Voice, q question.Question, above, why string, look face.Look) ui.Message {
	p := q.Position
	if m := q.Move(q.Right); m != nil {
		p, look = look.After(p, []game.Move{*m}, 1)
	}
	return Fit(look, func(look face.Look) ui.Message {
		m := Draw(v, p, look)
		m.Text = ui.Lines(above, Notation(v, "board.now", q.Position), RightAnswer(v, q), why, m.Text)
		return m
	})
}

// RightAnswer says which move wins, or that none does.
func RightAnswer(v words.Voice, q question.Question) string {
	if m := q.Move(q.Right); m != nil {
		return v.Say("shared.move_wins", words.With{"Choice": ui.Escape(games.Choice(v, q.Position, m)), "MoveInWords": games.MoveIn(v, q.Position, *m)})
	}
	return v.Say("shared.none_wins", nil)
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

// Decider tells how a set's decider went, once that is over.
func Decider(v words.Voice, m *referee.Match) string {
	switch d := m.Decider; {
	case d.Resigned:
		return v.Say("decider.resigned", words.With{"Player": v.Name(m.Players[d.Winner.Other()])})
	case d.First == match.Nobody:
		return v.Say("decider.unanswered", nil)
	default:
		choice := ui.Escape(games.Choice(v, d.Question.Position, d.Question.Move(d.Choice)))
		key := map[bool]string{true: "decider.right", false: "decider.wrong"}[d.Choice == d.Question.Right]
		return v.Say(key, words.With{"Player": v.Name(m.Players[d.First]), "Choice": choice})
	}
}
