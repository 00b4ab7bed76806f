package present

import (
	"context"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxAnswered is how many moves of a lost position are shown with their answers.
const maxAnswered = 10

// searchView is the working where values do not decide. It shows the top of the search:
// a lost position, the present one or the one to move to, and an answer to each move in it.
func (v Voice) searchView(ctx context.Context, engine *strategy.Engine, a strategy.Analysis) (Message, error) {
	parts := []string{v.verdict(a), v.glossary(a.Position), v.say("summary.searched", nil), v.say("search.method", nil)}
	lost, heading := a.Position, v.say("search.lost", nil)
	if a.Win {
		parts = append(parts, v.movesHeading(a)+" "+moveNames(a.WinningMoves, maxListedMoves))
		m := a.WinningMoves[0]
		if !hasRoom(lost, m) {
			return Message{Text: joinParts(parts...)}, nil
		}
		var err error
		if lost, err = lost.Play(m); err != nil {
			return Message{}, err
		}
		heading = v.say("search.won", with{"Move": m.String(), "Sizes": code(sizes(lost))})
	}
	text := joinParts(append(parts, heading)...)
	for i, m := range firstMoves(lost, maxAnswered+1) {
		line, err := v.answer(ctx, engine, lost, m)
		if err != nil {
			return Message{}, err
		}
		if i == maxAnswered || line == "" || length(text+"\n"+line+"\n- …") > summaryLength {
			return Message{Text: text + "\n- …"}, nil
		}
		text += "\n" + line
	}
	return Message{Text: text}, nil
}

// answer gives the winning reply to a move in a lost position, or "" if the boards would run out of letters.
func (v Voice) answer(ctx context.Context, engine *strategy.Engine, lost game.Position, m game.Move) (string, error) {
	if !hasRoom(lost, m) {
		return "", nil
	}
	after, err := analyzeAfter(ctx, engine, lost, m)
	if err != nil {
		return "", err
	}
	facts := with{"Move": m.String(), "Sizes": code(sizes(after.Position))}
	if after.Position.Over() {
		return v.say("search.last", facts), nil
	}
	facts["Reply"] = after.WinningMoves[0].String()
	return v.say("search.answer", facts), nil
}
