package referee

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/referee/internal/problem"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy/game"
)

// Anyone can pose any position, so an open problem is a secret only where it was posed, and from those who may answer it.

func (r *Referee) acceptProblemHelp(ctx context.Context, id string, number int, player match.Player) error {
	set, err := r.loadSet(ctx, id)
	switch {
	case err != nil || set.Closed:
		return err
	case number < 1 || number > len(set.Problems):
		return ErrUnknownPosition
	}
	return r.classes.HelpPupil(ctx, id, r.asPupil(set.Guild, player), number)
}

// openProblems returns those of a place and of the sheets that a player has opened.
// Outside servers, where a pupil might go to ask unseen, it adds those of every server that they play in.
func (r *Referee) openProblems(ctx context.Context, player string, place Place) ([]class.OpenProblem, error) {
	return r.classes.OpenProblems(ctx, storage.Member{Guild: place.TableOwner(), Player: player}, !place.InServer())
}

func (r *Referee) checkProblems(ctx context.Context, player string, place Place, from origin, positions ...game.Position) error {
	open, err := r.openProblems(ctx, player, place)
	open = slices.DeleteFunc(open, func(p class.OpenProblem) bool { return p.Settled || p.Author == player })
	if len(open) == 0 {
		return err
	}
	for _, near := range []bool{false, from != dealt} { // the problem itself is named before one that is a move away
		for _, position := range positions {
			key := problem.Key(position)
			if i := slices.IndexFunc(open, func(p class.OpenProblem) bool { return problem.Reveals(p.Secrets, key, near) }); i >= 0 {
				return &SpoilerError{ProblemSet: open[i].Set, Problem: open[i].Number}
			}
		}
	}
	return nil
}

// checkProblemsPublic returns ErrSecretProblem if showing a position's solution to all in a place would give one of its problems away.
func (r *Referee) checkProblemsPublic(ctx context.Context, player string, place Place, near bool, position game.Position) error {
	open, err := r.openProblems(ctx, player, place)
	open = slices.DeleteFunc(open, func(p class.OpenProblem) bool { return p.Guild != place.TableOwner() })
	if len(open) == 0 {
		return err
	}
	key := problem.Key(position)
	someonesOwn, err := r.classes.HasDealtProblem(ctx, place.TableOwner(), key)
	if someonesOwn || slices.ContainsFunc(open, func(p class.OpenProblem) bool { return problem.Reveals(p.Secrets, key, near) }) {
		return ErrSecretProblem
	}
	return err
}

// checkBotProblems keeps a bot game from a typed position away from open problems. Once the game is under way
// it only warns, and only of a problem itself, so that posing small positions cannot stop other people's games.
func (r *Referee) checkBotProblems(ctx context.Context, d *draft) error {
	host, g := d.Players[match.Host].ID, d.Game()
	if len(g.Plies) > 1 {
		return r.checkProblems(ctx, host, d.Place, dealt, g.Position)
	}
	if err := r.checkProblemsPublic(ctx, host, d.Place, len(g.Plies) == 0, g.Position); err != nil {
		return err
	}
	return r.checkProblems(ctx, host, d.Place, chosen, g.Position)
}

// checkMarks treats the marks of some problems as the explanations that they are. Otherwise
// posing a position and answering it would be a way round every other secret.
func (r *Referee) checkMarks(ctx context.Context, player string, place Place, problems []Problem) error {
	var positions []game.Position
	for _, p := range problems {
		if position, given := p.Setup.Position(); given {
			if _, err := r.Consult(ctx, player, position); err != nil {
				return err
			}
			positions = append(positions, position)
		}
	}
	return r.checkProblems(ctx, player, place, dealt, positions...)
}

// withholdSecrets takes the answers off those problems of a closed set that are some other secret.
// A later set by someone else does not count, so that a pupil cannot hold a teacher's answers back.
func (r *Referee) withholdSecrets(ctx context.Context, set class.ProblemSet, problems []Problem) error {
	open, err := r.classes.OpenProblems(ctx, storage.Member{Guild: set.Guild, Player: set.Author}, false)
	if err != nil {
		return err
	}
	for i, p := range problems {
		position, given := p.Setup.Position()
		if !given {
			continue
		}
		refusal, key := r.checkPublic(ctx, asked, position), problem.Key(position)
		if refusal != nil && !isRefusal(refusal) {
			return refusal
		}
		if refusal != nil || slices.ContainsFunc(open, func(other class.OpenProblem) bool {
			return (other.Posed <= set.Posed || other.Author == set.Author) && problem.Reveals(other.Secrets, key, false)
		}) {
			problems[i] = Problem{Setup: p.Setup, Answered: p.Answered, Secret: true}
		}
	}
	return nil
}
