package referee

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// A Hint is help with one turn. Step says how much of it the player may see.
type Hint struct {
	Match    *Match
	Step     int // 1: whether they can win; 2: on which board; 3: with which move
	Analysis strategy.Analysis
	Move     game.Move         // a winning move, or else the one that is hardest to answer
	After    strategy.Analysis // of the position that Move leaves
}

// Hint gives the player to move the next hint of their turn, and marks the game as played with help. It returns ErrStale
// once the turn has passed (the zero Turn is any), and counts no new hint once the player has had the given step.
func (r *Referee) Hint(ctx context.Context, id, player string, turn match.Turn, step int) (Hint, error) {
	if err := r.Guard.CheckHelp(ctx, player); err != nil {
		return Hint{}, err
	}
	var hint Hint
	var q guard.Question
	m, err := r.update(ctx, id, func(d *draft) (err error) {
		if err := d.CanMove(player, cmp.Or(turn, d.Turn())); err != nil {
			return err
		}
		if d.Terms.LocksHelp() { // the match may have begun since the check above
			return guard.ErrInSet
		}
		q = guard.Question{Player: player, Venue: d.Place.Venue(), Occasion: occasionOf(d.Match), Positions: []game.Position{d.Game().Position}}
		if err := r.Guard.Ask(ctx, q); err != nil {
			return err
		}
		if hint, err = r.advise(ctx, d.Game().Position); err != nil || d.Game().HintStep >= min(max(step, 1), match.HintSteps) {
			return err
		}
		return d.do(match.Hint, d.Seat(player), "")
	})
	if err != nil {
		return Hint{}, err
	}
	hint.Match, hint.Step = m, m.Game().HintStep
	_, err = r.markExplained(ctx, player, m.ID, r.Guard.Fingerprints(ctx, q)) // else a bot game at the same position would give free hints for another match
	return hint, err
}

func (r *Referee) advise(ctx context.Context, position game.Position) (hint Hint, err error) {
	if hint.Analysis, err = r.engine.Analyze(ctx, position); err != nil {
		return hint, err
	}
	// Both ways give the same move each time, so that the steps of a turn agree.
	if hint.Analysis.Win {
		hint.Move = hint.Analysis.WinningMoves[0]
	} else if hint.Move, err = r.engine.Choose(ctx, position, strategy.Perfect, rand.New(rand.NewPCG(0, 0))); err != nil {
		return hint, err
	}
	hint.After, err = r.engine.AnalyzeAfter(ctx, position, hint.Move)
	return hint, err
}

// Consult asks the guard before positions are explained to a player. They count as a hint in each of the player's
// live games that stands at one of them, and it reports whether there was such a game.
func (r *Referee) Consult(ctx context.Context, q guard.Question) (counted bool, err error) {
	if err := r.Guard.Ask(ctx, q); err != nil {
		return false, err
	}
	return r.markExplained(ctx, q.Player, "", r.Guard.Fingerprints(ctx, q))
}

func (r *Referee) markExplained(ctx context.Context, player, except string, fingerprints []string) (counted bool, err error) {
	playing, err := r.store.Playing(ctx, player)
	for _, h := range slices.DeleteFunc(playing, func(h storage.Header) bool { return h.ID == except }) {
		var same bool
		_, err := r.update(ctx, h.ID, func(d *draft) error {
			same = !d.Over() && slices.Contains(fingerprints, fingerprint.Of(d.Game().Position))
			if !same || d.explained(d.Seat(player)) {
				return nil
			}
			return d.do(match.Explain, d.Seat(player), "")
		})
		if failed(err) {
			return false, err
		}
		counted = counted || same && err == nil
	}
	return counted, err
}

// explained reports whether a seat has had the present position explained, so that its views count once.
func (d *draft) explained(seat match.Seat) bool {
	for i := len(d.Log) - 1; d.Log[i].Kind == match.Hint || d.Log[i].Kind == match.Explain; i-- {
		if d.Log[i].Kind == match.Explain && d.Log[i].Seat == seat {
			return true
		}
	}
	return false
}

func occasionOf(m *Match) guard.Occasion {
	if _, given := m.Terms.Setup.Position(); given {
		return guard.Chosen
	}
	return guard.Dealt
}

// A Review judges every move of a match that is over.
type Review struct {
	Match *Match
	Games []review.GameReview
}

// Before returns the position in which a turn was played, or was awaited when the game stopped.
func (r Review) Before(turn match.Turn) (game.Position, bool) {
	if turn.Game < 1 || turn.Game > len(r.Games) {
		return game.Position{}, false
	}
	switch verdicts := r.Games[turn.Game-1].Verdicts; {
	case turn.Move == 1:
		return r.Match.Games[turn.Game-1].Start, true
	case turn.Move > 1 && turn.Move <= len(verdicts):
		return verdicts[turn.Move-1].Before, true
	case turn.Move == len(verdicts)+1:
		last := r.Match.Games[turn.Game-1].Position
		return last, !last.Over()
	}
	return game.Position{}, false
}

// Review judges a match of this server or chat, by default the one that the player finished last.
func (r *Referee) Review(ctx context.Context, id, player string, place Place) (Review, error) {
	err := r.Guard.CheckHelp(ctx, player)
	if err != nil {
		return Review{}, err
	}
	if id = typedID(id); id == "" {
		if id, err = r.store.LastPlayed(ctx, place.TableOwner(), player); err != nil {
			return Review{}, storage.IfNotFound(err, ErrNothingPlayed)
		}
	}
	m, err := r.Match(ctx, id)
	switch {
	case err != nil:
		return Review{}, err
	case m.Place.TableOwner() != place.TableOwner(), !place.HasCompany() && m.Seat(player) == match.Nobody:
		return Review{}, ErrUnknownMatch
	case !m.Over(), m.Game() == nil:
		return Review{}, ErrNotOver
	}
	judged := Review{Match: m, Games: make([]review.GameReview, len(m.Games))}
	var solved []game.Position
	for i := range m.Games {
		if judged.Games[i], err = review.Judge(ctx, r.engine, &m.Games[i]); err != nil {
			return Review{}, err
		}
		solved = append(solved, m.Games[i].Start)
		for _, verdict := range judged.Games[i].Verdicts {
			solved = append(solved, verdict.After)
		}
	}
	if m.Decider != nil {
		solved = append(solved, m.Decider.Question.Position)
	}
	if err := r.Guard.Ask(ctx, guard.Question{Player: player, Venue: place.Venue(), Occasion: occasionOf(m), Positions: solved}); err != nil {
		return Review{}, err
	}
	return judged, nil
}
