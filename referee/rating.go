package referee

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee/internal/glicko"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

const (
	day = 24 * time.Hour
	// settledDeviation is the largest deviation at which a rating is trusted.
	settledDeviation = 110
	// setsPerDay keeps two friends from farming a rating.
	setsPerDay = 3
)

// A Rating is a player's strength as it is shown.
type Rating struct {
	Value, Deviation int
	Provisional      bool // the deviation is too large for the value to be trusted
}

// A RatingChange is what a set did to a rating.
type RatingChange struct{ Before, After Rating }

// ratingAt returns a stored rating as it stands at a time. Each whole day without a set is an idle period.
func ratingAt(stored storage.Rating, at int64) glicko.Rating {
	if stored == (storage.Rating{}) {
		return glicko.New()
	}
	r := glicko.Rating{Value: stored.Value, Deviation: stored.Deviation, Volatility: stored.Volatility}
	return r.Idle(float64(max(0, at-stored.At) / day.Milliseconds()))
}

func shownAt(stored storage.Rating, at int64) Rating {
	r := ratingAt(stored, at)
	return Rating{int(math.Round(r.Value)), int(math.Round(r.Deviation)), r.Deviation > settledDeviation}
}

// rate returns both ratings after a set, which is a rating period of its own.
func rate(before [2]storage.Rating, games [2]int, at int64) (after [2]storage.Rating) {
	for seat := range after {
		outcome := glicko.Outcome{Opponent: ratingAt(before[1-seat], at), Score: float64(games[seat]) / 2}
		r := ratingAt(before[seat], at).After(outcome)
		after[seat] = storage.Rating{Value: r.Value, Deviation: r.Deviation, Volatility: r.Volatility, At: at}
	}
	return after
}

func change(before, after storage.Rating) RatingChange {
	return RatingChange{shownAt(before, after.At), shownAt(after, after.At)}
}

// checkRated refuses a rated set on terms that would let a player prepare, or think at leisure.
func checkRated(terms match.Terms, guest match.Player) error {
	_, isBot := guest.Level()
	switch {
	case !terms.Rated:
		return nil
	case isBot:
		return ErrRatedBot
	case !slices.Contains([]string{"nim", "take 1-4", "mixed"}, terms.Setup.String()):
		return ErrRatedGame
	case terms.Clock <= 0 || terms.Clock > 2*time.Minute:
		return ErrRatedClock
	}
	return nil
}

// checkQuota refuses a set between two people who have played their share in the last day.
func (r *Referee) checkQuota(ctx context.Context, d *draft) error {
	if !d.Terms.Rated {
		return nil
	}
	begun, err := r.store.Sets(ctx, d.Place.Guild, d.Players[match.Host].ID, d.Players[match.Guest].ID, d.quota().Since)
	if err == nil && len(begun) >= setsPerDay {
		return &WaitError{ErrEnoughSets, time.UnixMilli(begun[len(begun)-setsPerDay]).Add(day)}
	}
	return err
}

func (d *draft) quota() *storage.Quota {
	return &storage.Quota{Since: d.now.Add(-day).UnixMilli(), Sets: setsPerDay}
}

// CheckHelp returns ErrInSet while a player is in a rated set anywhere, and so may have no help of any kind.
func (r *Referee) CheckHelp(ctx context.Context, player string) error {
	_, err := r.helpable(ctx, player)
	return err
}

// helpable returns a player's live matches, or ErrInSet if one of them is rated.
func (r *Referee) helpable(ctx context.Context, player string) ([]storage.Header, error) {
	playing, err := r.store.Playing(ctx, player)
	if slices.ContainsFunc(playing, func(h storage.Header) bool { return h.Rated }) {
		return nil, ErrInSet
	}
	return playing, err
}
