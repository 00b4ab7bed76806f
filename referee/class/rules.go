// Package class runs problem sets: a teacher poses a list, each pupil answers once, and the close reveals the marks.
//
// A set is a card, whose deadline is its close and then its deletion. Package problem reads, solves and marks the lines.
package class

import (
	"cmp"
	"context"
	"slices"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// Rules run the problem sets of one referee.
type Rules struct {
	referee *referee.Referee
	store   *storage.Store
	db      *db.Store
	engine  *strategy.Engine
}

// New returns the rules. Register their [Rules.Ability] with the referee.
func New(ref *referee.Referee, store *storage.Store, engine *strategy.Engine) *Rules {
	return &Rules{ref, store, db.New(store), engine}
}

// Ability returns what the referee must call for problem sets.
func (r *Rules) Ability() referee.Ability {
	return referee.Ability{
		Cards:   map[referee.CardKind]func(context.Context, referee.Card) error{CardKind: r.due},
		Secrets: guard.Source{Kind: SecretKind, Check: r.check, Accept: r.acceptHelp},
	}
}

// Anyone can pose any position, so an open problem is a secret only where it was posed, and from those who may answer it.

// SecretKind names this package in a [guard.SpoilerError], whose ID is then that of a [Set].
const SecretKind = "problem"

// ErrSecret is the refusal to show in public what gives an open problem away.
const ErrSecret guard.Refusal = "secret_problem"

// check is the guard's question to the open problems: those of the venue, and of the sheets that the player has opened.
// Outside servers, where a pupil might go to ask unseen, it adds those of every server that they play in.
func (r *Rules) check(ctx context.Context, q guard.Question, fingerprints []string) error {
	if q.Venue == nil {
		return nil
	}
	keys := make([]string, len(fingerprints))
	for i, f := range fingerprints {
		keys[i] = f[:db.KeyLength]
	}
	who := storage.Member{Guild: q.Venue.Owner, Player: q.Player}
	found, err := r.db.Secrets(ctx, who, q.Venue.Channel, !q.Venue.InServer, keys)
	// Two classes may have one worksheet. Each keeps to its own set, open or closed.
	own := func(s db.Secret) bool { return s.Opened || s.Here }
	hasOwn := slices.ContainsFunc(found, func(s db.Secret) bool { return own(s) && s.Near == found[0].Near })
	if hasOwn && !q.Public && !slices.ContainsFunc(found, func(s db.Secret) bool { return s.Opened }) { // a sheet outweighs a channel
		if revealed, err := r.db.Revealed(ctx, who, "", keys); err != nil || revealed {
			return err
		}
	}
	if err == nil && len(found) > 0 && !hasOwn {
		hasOwn, err = r.db.Revealed(ctx, who, q.Venue.Channel, keys)
	}
	if err != nil {
		return err
	}
	found = slices.DeleteFunc(found, func(s db.Secret) bool { return hasOwn && !own(s) || s.Author == q.Player })
	if q.Public {
		if slices.ContainsFunc(found, func(s db.Secret) bool { return s.Guild == q.Venue.Owner }) {
			return ErrSecret
		}
		for _, key := range keys {
			if someonesOwn, err := r.db.HasDealtProblem(ctx, q.Venue.Owner, key); err != nil || someonesOwn {
				return cmp.Or[error](err, ErrSecret)
			}
		}
	}
	if found = slices.DeleteFunc(found, func(s db.Secret) bool { return s.Settled || s.Near && q.Occasion == guard.Dealt }); len(found) == 0 {
		return nil
	}
	return &guard.SpoilerError{Kind: SecretKind, ID: found[0].Set, Number: found[0].Number}
}

func (r *Rules) acceptHelp(ctx context.Context, player match.Player, s guard.SpoilerError) error {
	set, err := r.loadSet(ctx, s.ID)
	switch {
	case err != nil || set.Closed:
		return err
	case s.Number < 1 || s.Number > len(set.Problems):
		return referee.ErrUnknownPosition
	}
	return r.db.HelpPupil(ctx, s.ID, r.referee.People.AsMet(set.Guild, player), s.Number)
}

// checkPublic asks about the secrets that hold everywhere, and whether the author may have help at all.
func (r *Rules) checkPublic(ctx context.Context, author string, position game.Position) error {
	return r.referee.Guard.Ask(ctx, guard.Question{Player: author, Public: true, Positions: []game.Position{position}})
}

// countMarks counts the marks of some problems as a hint in the player's games, or posing would be a way to free ones.
func (r *Rules) countMarks(ctx context.Context, player string, place referee.Place, problems []Problem) (err error) {
	q := guard.Question{Player: player, Venue: place.Venue(), Occasion: guard.Marked}
	for _, p := range problems {
		if position, given := p.Setup.Position(); given {
			q.Positions = append(q.Positions, position)
		}
	}
	if q.Positions != nil {
		_, err = r.referee.Consult(ctx, q)
	}
	return err
}
