package play

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// rules tells the whole rule of a board privately, and draws one move as an example. That move is chosen without the engine, so it is no hint.
func (f feature) rules(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	m, err := f.referee.Match(ctx, r.Action.Match)
	if err != nil {
		return serve.Reply{}, err
	}
	if m.Game() == nil {
		return serve.Reply{}, serve.ErrOutdated
	}
	plain, err := r.WantsPlain(ctx)
	v, start := r.Voice, m.Game().Start
	move := games.Example(start)
	example := v.Say("rules.example", words.With{"MoveInWords": games.MoveIn(v, start, move), "Move": ui.Code(start.FormatMove(move))})
	after, look := face.Look{Plain: plain}.After(start, []game.Move{move}, 1)
	return serve.Private(position.Fit(look, func(look face.Look) ui.Message {
		message := position.Draw(v, after, look)
		message.Text = ui.Paragraphs(position.Rules(v, start, look), ui.Lines(example, message.Text))
		return message
	})), err
}
