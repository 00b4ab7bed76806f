package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/referee/internal/standings"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy/game"
)

// checkUnanswered returns a [SpoilerError] if a player has neither answered a round nor chosen help with it.
func (r *Referee) checkUnanswered(ctx context.Context, player string, id PuzzleID) error {
	if _, err := r.puzzles.Answer(ctx, player, id.first(), id.Round()); !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	if helped, err := r.puzzles.Helped(ctx, player, id.first(), id.Round()); helped || err != nil {
		return err
	}
	return &SpoilerError{Puzzle: id}
}

// revealedPuzzles returns the rounds of today's puzzle that solving the positions gives away.
func (r *Referee) revealedPuzzles(ctx context.Context, from origin, positions ...game.Position) (revealed []PuzzleID, err error) {
	today, err := r.todaysSecret(ctx)
	if err != nil {
		return nil, err
	}
	var keys []string
	for _, p := range positions {
		keys = append(keys, fingerprint.Of(p))
	}
	for _, round := range today {
		itself, next := slices.Contains(keys, round.itself), slices.ContainsFunc(keys, func(key string) bool { return round.next[key] })
		secret := itself && from == asked
		if !secret && (itself || next && from != dealt) {
			if secret, err = r.puzzles.Opened(ctx, round.id.first()); err != nil {
				return nil, err
			}
		}
		if secret {
			revealed = append(revealed, round.id)
		}
	}
	return revealed, nil
}

// A dailySecret holds the fingerprints of each round of a day's puzzle, and of the positions one move on.
type dailySecret [PuzzleRounds]struct {
	id     PuzzleID
	itself string
	next   map[string]bool
}

// todaysSecret works the fingerprints out once a day.
func (r *Referee) todaysSecret(ctx context.Context) (*dailySecret, error) {
	date := standings.DayOf(time.Now())
	if kept := r.daily.Load(); kept != nil && kept[0].id.first() == date {
		return kept, nil
	}
	today := new(dailySecret)
	for i := range today {
		round := &today[i]
		round.id = roundID(date, i+1)
		a, err := r.dealPuzzle(ctx, round.id)
		if err != nil {
			return nil, err
		}
		round.itself, round.next = fingerprint.Of(a.Position), make(map[string]bool)
		for move := range a.Position.Moves() {
			after, err := a.Position.Play(move)
			if err != nil {
				return nil, err
			}
			round.next[fingerprint.Of(after)] = true
		}
	}
	r.daily.Store(today)
	return today, nil
}
