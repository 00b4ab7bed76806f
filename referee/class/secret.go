package class

import (
	"cmp"
	"context"
	"slices"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/class/internal/problem"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy/game"
)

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
	found, err := r.db.Secrets(ctx, storage.Member{Guild: q.Venue.Owner, Player: q.Player}, !q.Venue.InServer, keys)
	if err != nil {
		return err
	}
	// Once a bot game is under way it only warns, and only of a problem itself, so that posing small positions cannot stop other people's games.
	if q.Public || q.Occasion == guard.BotOpening || q.Occasion == guard.BotReply {
		if slices.ContainsFunc(found, func(s db.Secret) bool { return s.Guild == q.Venue.Owner && (!s.Near || q.Occasion != guard.BotReply) }) {
			return ErrSecret
		}
		for _, key := range keys {
			if someonesOwn, err := r.db.HasDealtProblem(ctx, q.Venue.Owner, key); err != nil || someonesOwn {
				return cmp.Or[error](err, ErrSecret)
			}
		}
	}
	near := q.Occasion != guard.Dealt && q.Occasion != guard.Marked && q.Occasion != guard.BotPlay
	found = slices.DeleteFunc(found, func(s db.Secret) bool { return s.Settled || s.Author == q.Player || s.Near && !near })
	if q.Public || len(found) == 0 {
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

// checkPublic asks about the secrets that hold everywhere.
func (r *Rules) checkPublic(ctx context.Context, position game.Position) error {
	return r.referee.Guard.Ask(ctx, guard.Question{Public: true, Positions: []game.Position{position}})
}

// checkMarks treats the marks of some problems as the explanations that they are. Otherwise
// posing a position and answering it would be a way round every other secret.
func (r *Rules) checkMarks(ctx context.Context, player string, place referee.Place, problems []Problem) (err error) {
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

// withholdSecrets takes the answers off those problems of a closed set that are some other secret.
// A later set by someone else does not count, so that a pupil cannot hold a teacher's answers back.
func (r *Rules) withholdSecrets(ctx context.Context, set db.ProblemSet, problems []Problem) error {
	for i, p := range problems {
		position, given := p.Setup.Position()
		if !given {
			continue
		}
		refusal := r.checkPublic(ctx, position)
		if refusal != nil && !guard.Refused(refusal) {
			return refusal
		}
		found, err := r.db.Secrets(ctx, storage.Member{Guild: set.Guild, Player: set.Author}, false, []string{problem.Key(position)})
		if err != nil {
			return err
		}
		if refusal != nil || slices.ContainsFunc(found, func(s db.Secret) bool { return !s.Near && (s.Posed <= set.Posed || s.Author == set.Author) }) {
			problems[i] = Problem{Setup: p.Setup, Answered: p.Answered, Secret: true}
		}
	}
	return nil
}
