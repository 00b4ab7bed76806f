package play

import (
	"context"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

func (f feature) decide(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	choice, err := strconv.Atoi(r.Action.Arg)
	if err != nil {
		return serve.Reply{}, serve.ErrOutdated
	}
	return r.SameBoard(f.referee.Decide(ctx, r.Action.Match, r.Player.ID, r.Action.Turn, choice, discord.Created(r.ID)))
}

// deciderScreen is the board of a set that waits for its decider.
func deciderScreen(v words.Voice, m *referee.Match) ui.Message {
	d, facts := m.Decider, v.Players(m)
	switch {
	case !d.Shown:
		facts["Host"], facts["Guest"] = ui.Mention(m.Players[match.Host].ID), ui.Mention(m.Players[match.Guest].ID)
		return ui.Message{Text: ui.Lines(gameResult(v, m, 0), gameResult(v, m, 1), v.Say("decider.warning", facts), games.Brief(v, d.Question.Position))}
	case d.First != match.Nobody:
		return ui.Message{Text: ui.Lines(v.Say("decider.title", facts), v.Say("decider.pressed", facts))}
	}
	facts["Time"], facts["When"] = words.Deadline(m), ui.Relative(m.Deadline)
	q := position.Question{Above: v.Say("decider.title", facts), Note: v.Say("decider.terms", facts), Answer: ui.On(m, doDecide), Candidates: d.Question.Moves}
	return q.Ask(v, d.Question.Position, face.Look{Plain: m.Plain})
}

// decided is the score of a set that its decider has settled.
func decided(v words.Voice, m *referee.Match) []string {
	return []string{v.Say("decider.won", words.With{"Winner": v.Name(m.Players[m.Decided()])}), gameResult(v, m, 0), gameResult(v, m, 1)}
}
