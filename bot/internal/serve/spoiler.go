package serve

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/class"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
)

// SpoilerWarning asks a player to choose between the puzzle, or a posed problem, and help with it.
// Whoever serves [ui.AcceptHelp] or [ui.ProblemHelp] gets then as its argument, and calls [Request.AcceptHelp].
func SpoilerWarning(v words.Voice, spoiler *guard.SpoilerError, then string) ui.Message {
	accept := ui.Action{Verb: ui.AcceptHelp, Match: spoiler.ID, Arg: then}
	text := v.Say("refusal.spoiler", nil)
	if spoiler.Number > 1 {
		text = v.Say("rounds.spoiler", words.With{"Round": words.Number(spoiler.Number)})
	}
	answer := ui.Action{Verb: ui.Puzzle}
	if spoiler.Kind == class.SecretKind {
		text = v.Say("class.spoiler", words.With{"Number": words.Number(spoiler.Number)})
		answer = ui.Action{Verb: ui.Sheet, Match: spoiler.ID, Turn: match.Turn{Move: spoiler.Number}}
		accept = ui.Action{Verb: ui.ProblemHelp, Match: answer.Match, Turn: answer.Turn, Arg: then}
	}
	return ui.Message{
		Text: text,
		Rows: []ui.Row{ui.Buttons(v.Button("answer_first", ui.Main, answer), v.Button("accept_help", ui.Danger, accept))},
	}
}

// AcceptHelp does what the press on a [SpoilerWarning] asks, and returns a notice that says so.
func (r *Request) AcceptHelp(ctx context.Context) (ui.Message, error) {
	spoiler, notice := guard.SpoilerError{Kind: class.SecretKind, ID: r.Action.Match, Number: r.Action.Turn.Move}, "problem_help_accepted"
	if r.Action.Verb == ui.AcceptHelp {
		if _, ok := r.Action.Puzzle(); !ok {
			return ui.Message{}, ErrOutdated
		}
		spoiler.Kind, notice = puzzle.SecretKind, "help_accepted"
	}
	return r.Voice.Notice(notice), r.server.referee.Guard.AcceptHelp(ctx, r.Player, spoiler)
}
