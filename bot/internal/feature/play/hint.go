package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

func (f feature) typeHint(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	if err := f.referee.Guard.CheckHelp(ctx, r.Player.ID); err != nil {
		return serve.Reply{}, err
	}
	return f.typed(choose.Candidates.ToMove, f.chooseHint)(ctx, r)
}

func (f feature) chooseHint(ctx context.Context, r *serve.Request, all, mine choose.Candidates) (serve.Reply, error) {
	// A hint marks its game, so no other stands in for one that waits for the opponent.
	if m := all.Live().Nearest(); slices.Contains(mine.Matches, m) {
		return f.hint(ctx, r, nextHint(m))
	}
	return mine.Ask(choose.Question{Text: r.Voice.Say("games.ask_hint", nil), Action: nextHint}), nil
}

// nextHint names the step that it asks for, so that a double tap on a question takes one hint.
func nextHint(m *referee.Match) ui.Action {
	return ui.Action{Verb: doHint, Match: m.ID, Turn: m.Turn(), Arg: words.Number(m.Game().HintStep + 1)}
}

func (f feature) pressHint(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return f.hint(ctx, r, r.Action)
}

func (f feature) hint(ctx context.Context, r *serve.Request, on ui.Action) (serve.Reply, error) {
	step, err := strconv.Atoi(on.Arg)
	if err != nil { // Hint and Next hint name no step
		step = match.HintSteps
	}
	hint, err := f.referee.Hint(ctx, on.Match, r.Player.ID, on.Turn, step)
	if errors.Is(err, referee.ErrStale) {
		return f.staleHint(ctx, r, on)
	}
	if err != nil {
		return f.refuse(ctx, r, on.Match, err)
	}
	return r.Again(Hint(r.Voice, hint)), nil // the repair loop puts the hint's mark on the board
}

// staleHint says that a hint's turn has passed, and offers one for the present turn if that is the player's.
func (f feature) staleHint(ctx context.Context, r *serve.Request, on ui.Action) (serve.Reply, error) {
	m, err := f.referee.Match(ctx, on.Match)
	if err != nil {
		return serve.Reply{}, err
	}
	message := ui.Message{Text: r.Voice.Say("hint.stale", words.With{"Turn": words.Number(on.Turn.Move)})}
	if m.CanMove(r.Player.ID, m.Turn()) == nil {
		label := r.Voice.Say("button.hint_for", words.With{"Turn": words.Number(m.Turn().Move)})
		message.Rows = []ui.Row{ui.Buttons(ui.Button{Label: label, Action: nextHint(m)})}
	}
	return r.Again(message), nil
}

// Hint words as much of a hint as its step allows.
func Hint(v words.Voice, h referee.Hint) ui.Message {
	p := h.Analysis.Position
	values := words.With{"Board": game.Letter(h.Move.Board), "Move": games.Notation(p, h.Move), "MoveInWords": games.MoveIn(v, p, h.Move)}
	outlook := "hint.loss"
	if h.Analysis.Win {
		outlook = "hint.win"
	}
	lines := []string{
		ui.Small(v.Say("hint.title", words.With{"Step": words.Number(h.Step), "Steps": words.Number(match.HintSteps)}) + " · " + hintedTurn(v, h)),
		v.Say(outlook+words.Number(h.Step), values),
	}
	if part := games.Part(v, p, h.Move); h.Step == 2 && p.Len() == 1 { // to name the only board would tell nothing
		lines[1] = v.Say("kinds.hint_part", words.With{"Part": cmp.Or(part, movesNear(v, p, h.Move))})
	} else if h.Step == 2 && part != "" {
		lines = append(lines, v.Say("kinds.hint_part", words.With{"Part": part}))
	}
	if h.Step < match.HintSteps {
		next := v.Button("next_hint", ui.Quiet, ui.On(h.Match, doHint))
		return ui.Message{Text: ui.Lines(lines...), Rows: []ui.Row{ui.Buttons(next)}}
	}
	text := ui.Lines(append(lines, explain.HintReason(v, h.Analysis, h.After), ui.Small(v.Say("hint.more", nil)))...)
	if b := p.Board(h.Move.Board); b.Rule.Game().Sized && !game.Splits(b.Rule) {
		return ui.Message{Text: text}
	}
	// A square or a pin is easier to see than to read.
	after, look := face.Look{Plain: h.Match.Plain}.After(h.Match.Game().Start, append(h.Match.Game().Moves(), h.Move), 1)
	return position.Fit(look, func(look face.Look) ui.Message {
		message := position.Draw(v, after, look)
		message.Text = ui.Lines(text, v.Say("hint.leaves", nil), message.Text)
		return message
	})
}

// movesNear words a move among up to two that are listed beside it, and at most half of all.
func movesNear(v words.Voice, p game.Position, hinted game.Move) string {
	var near []string
	all := slices.Collect(p.Moves())
	size := min(3, (len(all)+1)/2)
	from := max(0, slices.Index(all, hinted)) / size * size
	for _, m := range all[from:min(from+size, len(all))] {
		near = append(near, games.MoveIn(v, p, m))
	}
	return strings.Join(near, "; ")
}

// hintedTurn names the move that a hint is for, because its message stays on the screen when the game has moved on.
func hintedTurn(v words.Voice, h referee.Hint) string {
	text := v.Say("hint.turn", words.With{"Turn": words.Number(h.Match.Turn().Move), "Match": h.Match.ID})
	return ui.Lines(text, position.Notation(v, "board.now", h.Analysis.Position))
}
