package explain

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/question"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// Why says in one line why the right answer to a question is right: the position that it leaves, or finds, is lost.
func Why(ctx context.Context, v words.Voice, engine *strategy.Engine, q question.Question) (string, error) {
	v, m := book.For(v), q.Move(q.Right)
	if m == nil {
		return whyLost(ctx, v, engine, q.Position)
	}
	after, _ := q.Position.Play(*m) // it is legal
	if after.Over() {
		return v.Say("hint.why_last", nil), nil
	}
	why, err := whyLost(ctx, v, engine, after)
	return v.Say("why.after", nil) + " " + why, err
}

func whyLost(ctx context.Context, v words.Voice, engine *strategy.Engine, p game.Position) (string, error) {
	lost, err := engine.Analyze(ctx, p)
	index, lone := loneShape(p)
	switch {
	case err != nil:
		return "", err
	case lost.Searched:
		return v.Say("shape.lost-search", nil), nil
	case lone:
		g := games.Of(p.Board(index).Rule)
		return g.Working.Lost(g.Voice(v), p.Board(index)), nil
	case lost.Sum != 0:
		return v.Say("why.misere", nil), nil
	}
	return v.Say("why.balanced", words.With{"Sum": face.XorOf(lost.Values, 0, 0)}), nil
}
