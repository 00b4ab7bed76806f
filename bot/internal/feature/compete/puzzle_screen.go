package compete

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/strategy"
)

// NoWinningMove is the Arg of the answer that a puzzle has no solution.
const NoWinningMove = position.NoWinningMove

// about returns an action on a puzzle, which stands where a match would.
func about(p puzzle.Puzzle, verb ui.Verb) ui.Action {
	return ui.Action{Verb: verb, Match: words.Number(int64(p.ID))}
}

// screen asks a puzzle's question or, once it is answered, gives the verdict and the working.
// A phone shows the end of a long message, so the verdict comes last.
// It shows the player's progress through a day, and the way to its other rounds.
func (day rounds) screen(ctx context.Context, v words.Voice, engine *strategy.Engine, p puzzle.Puzzle, look face.Look, view ui.View) (ui.Message, error) {
	if p.Attempt == nil {
		return day.question(v, p, look), nil
	}
	solution, err := explain.Show(ctx, v, engine, p.Analysis, view)
	if err != nil {
		return ui.Message{}, err
	}
	verdict := "puzzle.wrong"
	if p.Attempt.Correct {
		verdict = "puzzle.right"
	}
	if p.Helped {
		verdict += "_helped"
	}
	answer := v.Say("button.no_winning_move", nil)
	if move := p.Attempt.Move; move != nil {
		answer = games.MoveIn(v, p.Analysis.Position, *move)
	}
	result, row := v.Say(verdict, words.With{"Answer": answer}), ui.Buttons(v.Button("another", ui.Main, ui.Action{Verb: doPractice}))
	if a := p.Attempt; a.Answers > 0 {
		result += "\n" + v.Say("puzzle.share", words.With{"Percent": words.Percent(review.Accuracy{Found: a.Right, Choices: a.Answers}), "Answers": words.Number(a.Answers)})
	}
	if day != nil {
		result += "\n" + day.progress(v) + " " + tomorrow(v, p)
		return ui.Message{Text: ui.Paragraphs(solution.Text, result), Rows: day.onwards(v, p, view)}, nil
	}
	if p.ID.Daily() && p.ID.Round() == 1 {
		result += "\n" + streak(v, p) + " " + tomorrow(v, p)
		row.Buttons = append(row.Buttons, v.Button("share", ui.Quiet, about(p, doSharePuzzle)))
	}
	return ui.Message{Text: ui.Paragraphs(solution.Text, result), Rows: []ui.Row{row}}, nil
}

func (day rounds) question(v words.Voice, p puzzle.Puzzle, look face.Look) ui.Message {
	asked, round := p.Analysis.Position, p.ID.Round()
	var note string
	switch {
	case p.Helped:
		note = v.Say("puzzle.helped_note", nil)
	case !p.ID.Daily():
		note = v.Say("puzzle.practice_note", nil)
	case round > 1:
		note = v.Say("rounds.one_attempt", nil)
	default:
		note = v.Say("puzzle.one_attempt", nil)
	}
	title := puzzleTitle(v, p.ID)
	var back []ui.Button
	if day != nil && round > 1 {
		title += "\n" + day.progress(v)
		back = append(back, day.button(v, "previous", ui.Quiet, doRound, round-1))
	} else if day != nil {
		note += " " + v.Say("rounds.more", nil)
	}
	return position.Question{Above: title, Note: note, Answer: about(p, doSolve), Others: back}.Ask(v, asked, look) // it has too few moves to need a form
}

func tomorrow(v words.Voice, p puzzle.Puzzle) string {
	return v.Say("puzzle.next", words.With{"When": ui.Relative((p.ID + 1).Day())})
}

func puzzleTitle(v words.Voice, id puzzle.ID) string {
	values := words.With{"Level": words.Number(id.Level()), "Levels": words.Number(puzzle.Levels)}
	if !id.Daily() {
		return v.Say("puzzle.practice", values)
	}
	values["Date"] = id.Day().Format(time.DateOnly)
	if id.Round() > 1 {
		return v.Say("rounds.title", words.With{"Date": values["Date"], "Round": words.Number(id.Round()), "Rounds": words.Number(puzzle.Rounds)})
	}
	return v.Say("puzzle.daily", values)
}

func streak(v words.Voice, p puzzle.Puzzle) string {
	return v.Count("puzzle.streak", int64(p.Attempt.Streak), nil)
}
