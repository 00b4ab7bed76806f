package explain

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/question"
	"github.com/nimbot/nimbot/strategy"
)

// Why says in one line why the right answer to a question is right: the position that it leaves, or finds, is lost.
func Why(ctx context.Context, v words.Voice, engine *strategy.Engine, q question.Question) (string, error) {
	v, p := book.For(v), q.Position
	if m := q.Move(q.Right); m != nil {
		p, _ = p.Play(*m) // it is legal
	}
	lost, err := engine.Analyze(ctx, p)
	index, lone := loneShape(p)
	switch {
	case err != nil:
		return "", err
	case p.Over():
		return v.Say("hint.why_last", nil), nil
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
