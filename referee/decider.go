package referee

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/question"
)

// deciderLevel takes a practised player about ten seconds.
const deciderLevel = 6

// goesToDecider reports whether a set that a draft has ended 1–1 must have a winner, and its players are at the board.
func (r *Referee) goesToDecider(ctx context.Context, d *draft) (bool, error) {
	if !d.Level() || d.before.Over() || d.Terms.Clock > match.QuickClock {
		return false, nil
	}
	for _, a := range r.abilities {
		if a.NeedsWinner != nil && d.Terms.Tournament {
			return a.NeedsWinner(ctx, d.Match)
		}
	}
	return d.Terms.Rated, nil
}

// warn deals a decider in the set's own game. If that gives no questions, the set stays as it is.
func (r *Referee) warn(ctx context.Context, d *draft) error {
	q, err := question.Deal(ctx, r.engine, d.Terms.Setup.Revealed(d.Games[0].Start), deciderLevel, NewRand())
	if errors.Is(err, question.ErrNone) {
		return nil
	}
	if err != nil {
		return err
	}
	return d.do(match.Warn, match.Host, q.String())
}

// Decide takes a press on a decider, made at a time by Discord's clock. The set ends with the other
// player's press, or in a moment: theirs may have been made earlier, and still be on its way.
func (r *Referee) Decide(ctx context.Context, id, player string, turn match.Turn, choice int, pressed time.Time) (*Match, error) {
	return r.update(ctx, id, func(d *draft) error {
		seat, err := d.liveSeat(player)
		if err != nil || !d.Deciding() || turn != d.Turn() {
			return cmp.Or[error](err, ErrStale)
		}
		return d.do(match.Answer, seat, match.AnswerData(choice, pressed))
	})
}
