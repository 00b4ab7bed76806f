package explain

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxAnswered is how many moves of a lost position are shown with their answers.
const maxAnswered = 10

// searchView is the working where values do not decide. It shows the top of the search:
// a lost position, the present one or the one to move to, and an answer to each move in it.
func searchView(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis) (ui.Message, error) {
	parts := []string{verdictAndMove(v, a), games.Glossary(v, a.Position), v.Say("summary.searched", nil), v.Say("search.method", nil)}
	lost, heading := a.Position, v.Say("search.lost", nil)
	if a.Win {
		parts = append(parts, movesHeading(v, a)+" "+moveNames(a.Position, a.WinningMoves, face.MaxListedMoves))
		m := a.WinningMoves[0]
		if !hasLetters(lost, m) {
			return ui.Message{Text: ui.Paragraphs(parts...)}, nil
		}
		var err error
		if lost, err = lost.Play(m); err != nil {
			return ui.Message{}, err
		}
		heading = v.Say("search.won", words.With{"Move": a.Position.FormatMove(m), "Sizes": ui.Code(games.Sizes(lost))})
		if !face.AllSized(lost) {
			heading = v.Say("shape.search-won", words.With{"Move": games.Notation(a.Position, m)})
		}
	}
	text := ui.Paragraphs(append(parts, heading)...)
	for i, m := range face.FirstMoves(lost, maxAnswered+1) {
		line, err := answer(ctx, v, engine, lost, m)
		if err != nil {
			return ui.Message{}, err
		}
		if i == maxAnswered || line == "" || ui.Length(text+"\n"+line+"\n- …") > MaxLength {
			return ui.Message{Text: text + "\n- …"}, nil
		}
		text += "\n" + line
	}
	return ui.Message{Text: text}, nil
}

// answer gives the winning reply to a move in a lost position, or "" if the boards would run out of letters.
func answer(ctx context.Context, v words.Voice, engine *strategy.Engine, lost game.Position, m game.Move) (string, error) {
	if !hasLetters(lost, m) {
		return "", nil
	}
	after, err := engine.AnalyzeAfter(ctx, lost, m)
	if err != nil {
		return "", err
	}
	if !face.AllSized(lost) {
		return replyLine(v, lost, m, after), nil
	}
	facts := words.With{"Move": lost.FormatMove(m), "Sizes": ui.Code(games.Sizes(after.Position))}
	if after.Position.Over() {
		return v.Say("search.last", facts), nil
	}
	facts["Reply"] = after.Position.FormatMove(after.WinningMoves[0])
	return v.Say("search.answer", facts), nil
}
