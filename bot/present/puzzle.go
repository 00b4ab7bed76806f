package present

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
)

// NoWinningMove is the Arg of the answer that a puzzle has no solution.
const NoWinningMove = "none"

// about returns an action on a puzzle, which stands where a match would.
func about(p referee.Puzzle, verb Verb) Action { return Action{Verb: verb, Match: number(int64(p.ID))} }

// Puzzle returns the puzzle that a control belongs to.
func (a Action) Puzzle() (referee.PuzzleID, bool) {
	id, err := strconv.ParseInt(a.Match, 10, 64)
	return referee.PuzzleID(id), err == nil
}

// Puzzle asks a puzzle's question or, once it is answered, gives the working and the verdict.
func (v Voice) Puzzle(ctx context.Context, engine *strategy.Engine, p referee.Puzzle) (Message, error) {
	if p.Attempt == nil {
		return v.question(p), nil
	}
	working, err := v.workingView(ctx, engine, p.Analysis)
	if err != nil {
		return Message{}, err
	}
	verdict := "puzzle.wrong"
	if p.Attempt.Correct {
		verdict = "puzzle.right"
	}
	answer := v.say("button.no_winning_move", nil)
	if move := p.Attempt.Move; move != nil {
		answer = move.String()
	}
	result, row := v.say(verdict, with{"Answer": answer}), buttons(v.button("another", Main, Action{Verb: DoPractice}))
	if p.ID.Daily() {
		result += "\n" + v.streak(p) + " " + v.say("puzzle.next", with{"When": relative((p.ID + 1).Day())})
		row.Buttons = append(row.Buttons, v.button("share", Quiet, about(p, DoSharePuzzle)))
	}
	// The verdict comes last, because a phone shows the end of a long message.
	return Message{Text: joinParts(working.Text, result), Rows: []Row{row}}, nil
}

func (v Voice) question(p referee.Puzzle) Message {
	position, answer := p.Analysis.Position, about(p, DoSolve)
	note := "puzzle.practice_note"
	if p.ID.Daily() {
		note = "puzzle.one_attempt"
	}
	lines := []string{v.puzzleTitle(p.ID), v.tokens(position), v.rules(position), v.say("puzzle.question", nil), small(v.say(note, nil))}
	rows, _ := v.moveControls(position, answer) // a puzzle has few moves
	answer.Arg = NoWinningMove
	return Message{Text: strings.Join(lines, "\n"), Rows: append(rows, buttons(v.button("no_winning_move", Quiet, answer)))}
}

func (v Voice) puzzleTitle(id referee.PuzzleID) string {
	values := with{"Level": number(id.Level()), "Levels": number(referee.PuzzleLevels)}
	if !id.Daily() {
		return v.say("puzzle.practice", values)
	}
	values["Date"] = id.Day().Format(time.DateOnly)
	return v.say("puzzle.daily", values)
}

func (v Voice) streak(p referee.Puzzle) string {
	return v.count("puzzle.streak", int64(p.Attempt.Streak), nil)
}

// SharedPuzzle tells how a player did on an answered daily puzzle, and nothing of its position or answer.
func (v Voice) SharedPuzzle(p referee.Puzzle, player match.Player) Message {
	outcome := v.say("puzzle.missed", with{"Player": v.name(player)})
	if p.Attempt.Correct {
		outcome = v.say("puzzle.solved", with{"Player": v.name(player)}) + " " + v.streak(p)
	}
	return Message{
		Text: v.puzzleTitle(p.ID) + "\n" + outcome,
		Rows: []Row{buttons(v.button("try_puzzle", Main, Action{Verb: DoPuzzle}))},
	}
}
