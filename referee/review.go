package referee

import (
	"context"

	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy/game"
)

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
	if err := r.Guard.Ask(ctx, guard.Question{Player: player, Venue: place.Venue(), Occasion: occasionOf(m), Positions: solved}); err != nil {
		return Review{}, err
	}
	return judged, nil
}
