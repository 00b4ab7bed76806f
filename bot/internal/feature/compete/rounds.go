package compete

import (
	"fmt"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
)

// rounds are the positions of a day's puzzle, with one player's answers.
type rounds []puzzle.Puzzle

// resume returns the first round that waits for an answer, or else the last.
func (day rounds) resume() puzzle.Puzzle {
	for _, p := range day {
		if p.Attempt == nil {
			return p
		}
	}
	return day[len(day)-1]
}

// squares gives each round a colour. The count of right answers follows, so that nothing rests on colour alone.
func (day rounds) squares() string {
	var squares strings.Builder
	right := 0
	for _, p := range day {
		switch {
		case p.Attempt == nil:
			squares.WriteString("⬜")
		case p.Helped:
			squares.WriteString("🟨")
		case p.Attempt.Correct:
			squares.WriteString("🟩")
			right++
		default:
			squares.WriteString("🟥")
		}
	}
	return fmt.Sprintf("%s %d/%d", &squares, right, len(day))
}

// progress is the squares and the streak. The first round must be answered.
func (day rounds) progress(v words.Voice) string { return day.squares() + " · " + streak(v, day[0]) }

func (day rounds) button(v words.Voice, label string, style ui.Style, verb ui.Verb, round int) ui.Button {
	action := about(day[0], verb)
	action.Arg = words.Number(round)
	return v.Button(label, style, action)
}

// onwards returns the buttons under the verdict on a round.
func (day rounds) onwards(v words.Voice, p puzzle.Puzzle, view ui.View) []ui.Row {
	round := p.ID.Round()
	share := v.Button("share", ui.Main, about(day[0], doSharePuzzle))
	first, second := ui.Buttons(share), ui.Row{}
	if round < len(day) {
		share.Style = ui.Quiet
		first, second = ui.Buttons(day.button(v, "next_round", ui.Main, doRound, round+1)), ui.Buttons(share)
	}
	if view != ui.ViewWorking {
		first.Buttons = append(first.Buttons, day.button(v, "view_working", ui.Quiet, doWorking, round))
	}
	if round > 1 {
		second.Buttons = append(second.Buttons, day.button(v, "previous", ui.Quiet, doRound, round-1))
	}
	second.Buttons = append(second.Buttons, v.Button("another", ui.Quiet, ui.Action{Verb: doPractice}))
	return []ui.Row{first, second}
}

// shared tells in one line how a player did, and nothing of the positions or answers.
func (day rounds) shared(v words.Voice, player match.Player) ui.Message {
	return ui.Message{
		Text: fmt.Sprintf("🧩 **%s** %s · %s · %s", day[0].ID.Day().Format(time.DateOnly), day.squares(), v.Name(player), streak(v, day[0])),
		Rows: []ui.Row{ui.Buttons(v.Button("try_puzzle", ui.Main, ui.Action{Verb: ui.Puzzle}))},
	}
}
