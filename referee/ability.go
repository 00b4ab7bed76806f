package referee

import (
	"context"

	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/storage"
)

// An Ability says what the referee must call for a package under this one. Any field may be empty.
type Ability struct {
	// Cards sees to a card of each kind whose deadline has come, and must move or clear that deadline once its work is done.
	// The work must be brief, since clocks wait for it, and safe to do twice, since two processes may share a shard.
	Cards map[CardKind]func(context.Context, Card) error

	// InCommit returns its step, or nil, for a commit that ends a game or a match. Without a game, ended is nil.
	InCommit func(m *Match, ended *EndedGame) storage.Step
	// OnFinished adds to a finished match, whenever that is read or stored.
	OnFinished func(context.Context, *Match)
	// OnWalkOut runs before a player who is to be forgotten gives up a match.
	OnWalkOut func(ctx context.Context, m *Match, player string) error

	Secrets guard.Source
}

// An EndedGame is the game that a commit ends.
type EndedGame struct {
	Index  int // in Match.Games
	Judged review.GameReview
}

// Register adds abilities, which are called in that order. Do it before the referee is used.
func (r *Referee) Register(abilities ...Ability) {
	r.abilities = append(r.abilities, abilities...)
	for _, a := range abilities {
		r.Guard.Add(a.Secrets)
	}
}

func (r *Referee) onFinished(ctx context.Context, m *Match) {
	for _, a := range r.abilities {
		if m.Status == match.Finished && a.OnFinished != nil {
			a.OnFinished(ctx, m)
		}
	}
}
