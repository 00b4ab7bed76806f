package referee

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

// A SpoilerError holds back what would give away a puzzle or a posed problem that the player may still answer,
// until it is given to [Referee.AcceptHelp].
type SpoilerError struct {
	Puzzle     PuzzleID
	ProblemSet string // the id of a [ProblemSet]; empty if it is a puzzle
	Problem    int    // from 1
}

func (e *SpoilerError) Error() string { return ErrSpoiler.Error() }

func (e *SpoilerError) Unwrap() error { return ErrSpoiler }

// CheckShare returns ErrSecretGame, ErrSecretPuzzle or ErrSecretProblem while a player must not show a position's solution in a place.
func (r *Referee) CheckShare(ctx context.Context, player string, place Place, position game.Position) error {
	if err := r.checkPublic(ctx, asked, position); err != nil {
		return err
	}
	return r.checkProblemsPublic(ctx, player, place, true, position)
}

// checkPublic lists every kind of secret that holds in all places.
func (r *Referee) checkPublic(ctx context.Context, from origin, position game.Position) error {
	if live, err := r.store.HasSecretMatch(ctx, fingerprint.Of(position)); err != nil {
		return err
	} else if live {
		return ErrSecretGame
	}
	revealed, err := r.revealedPuzzles(ctx, from, position)
	if len(revealed) > 0 {
		return ErrSecretPuzzle
	}
	return err
}

// secret decides which matches are secret. What it returns is stored with the move, so it costs no query.
func (d *draft) secret() string {
	if d.Status != match.Live || !d.Terms.Rated && !d.Terms.Tournament {
		return ""
	}
	return fingerprint.Of(d.Game().Position)
}

// AcceptHelp lifts a [SpoilerError]. The player's answer to that puzzle or problem will be marked as helped.
func (r *Referee) AcceptHelp(ctx context.Context, player match.Player, spoiler SpoilerError) error {
	if err := r.CheckHelp(ctx, player.ID); err != nil { // else they would pay for help that is refused
		return err
	}
	if spoiler.ProblemSet != "" {
		return r.acceptProblemHelp(ctx, spoiler.ProblemSet, spoiler.Problem, player)
	}
	if !spoiler.Puzzle.isToday() {
		return ErrPuzzleOver
	}
	return r.puzzles.MarkHelped(ctx, player.ID, spoiler.Puzzle.first(), spoiler.Puzzle.Round())
}

// checkSpoiler returns a [SpoilerError] if solving any of the positions would help a player who has not agreed to that.
// No agreement lifts ErrTournamentHelp.
func (r *Referee) checkSpoiler(ctx context.Context, player string, from origin, positions ...game.Position) error {
	if err := r.checkTournamentHelp(ctx, player, positions); err != nil {
		return err
	}
	return r.checkPuzzles(ctx, player, from, positions...)
}

func (r *Referee) checkPuzzles(ctx context.Context, player string, from origin, positions ...game.Position) error {
	revealed, err := r.revealedPuzzles(ctx, from, positions...)
	for _, id := range revealed {
		if err := r.checkUnanswered(ctx, player, id); err != nil {
			return err
		}
	}
	return err
}

// checkTournamentHelp returns ErrTournamentHelp if a tournament game of the player's stands at any of the positions.
func (r *Referee) checkTournamentHelp(ctx context.Context, player string, positions []game.Position) error {
	playing, err := r.store.Playing(ctx, player)
	for _, h := range playing {
		if h.Tournament != "" && slices.ContainsFunc(positions, func(p game.Position) bool { return fingerprint.Of(p) == h.Secret }) {
			return ErrTournamentHelp
		}
	}
	return err
}

// checkBotGame keeps the bot from solving a secret, in a game whose position the player chose.
func (r *Referee) checkBotGame(ctx context.Context, d *draft) error {
	starting, botMoves := len(d.before.Games) == 0, d.Game().ToMove() == match.Guest
	if originOf(d.Match) == dealt || !starting && !botMoves {
		return nil
	}
	if starting && botMoves { // its first move would be on a public board
		if err := r.checkPublic(ctx, chosen, d.Game().Position); err != nil {
			return err
		}
	}
	if err := r.checkBotProblems(ctx, d); err != nil {
		return err
	}
	if !starting { // a tournament game is looked for only at the start, to spare each move a query
		return r.checkPuzzles(ctx, d.Players[match.Host].ID, chosen, d.Game().Position)
	}
	return r.checkSpoiler(ctx, d.Players[match.Host].ID, chosen, d.Game().Position)
}

// An origin is how a position came up. The likelier that is to be chance, the less counts as giving the puzzle away.
// Until somebody has opened the puzzle, only the puzzle itself does, and only when it is asked about.
type origin int

const (
	dealt  origin = iota // in a dealt game: the puzzle counts
	chosen               // in a game from a typed position: so do the positions one move on
	asked                // for an explanation: the same
)

func originOf(m *Match) origin {
	if _, given := m.Terms.Setup.Position(); given {
		return chosen
	}
	return dealt
}
