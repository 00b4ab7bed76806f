package referee

import (
	"cmp"
	"context"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/storage"
)

const (
	day        = 24 * time.Hour
	setsPerDay = 3 // between two people, so that friends cannot farm a rating
)

// checkRated refuses a rated set on terms that would let a player prepare, or think at leisure.
func checkRated(terms match.Terms, guest match.Player, place Place) error {
	_, isBot := guest.Level()
	switch {
	case !terms.Rated:
		return nil
	case isBot:
		return ErrRatedBot
	case place.WithoutBot:
		return ErrRatedNeedsBot
	case !terms.Setup.Rated():
		return ErrRatedGame
	case terms.Clock <= 0 || terms.Clock > match.QuickClock:
		return ErrRatedClock
	}
	return nil
}

// checkPair refuses a rated set between people who may not play one. The actor is who asked.
func (r *Referee) checkPair(ctx context.Context, d *draft, actor match.Seat) error {
	if !d.Terms.Rated {
		return nil
	}
	if d.Place.WithoutBot { // the bot has left since the challenge
		return ErrRatedNeedsBot
	}
	for i, seat := range []match.Seat{actor, actor.Other()} {
		excluded, err := r.store.Excluded(ctx, storage.Member{Guild: d.Place.TableOwner(), Player: d.Players[seat].ID})
		if err != nil || excluded {
			return cmp.Or[error](err, []Refusal{ErrRatedExcluded, ErrRatedExcludedRival}[i])
		}
	}
	return r.checkQuota(ctx, d)
}

// checkQuota refuses a rated set between two people who have played their share in the last day.
func (r *Referee) checkQuota(ctx context.Context, d *draft) error {
	if !d.Terms.Rated {
		return nil
	}
	begun, err := r.store.Sets(ctx, d.Place.TableOwner(), d.Players[match.Host].ID, d.Players[match.Guest].ID, d.quota().Since)
	if err == nil && len(begun) >= setsPerDay {
		return &WaitError{ErrEnoughSets, time.UnixMilli(begun[len(begun)-setsPerDay]).Add(day)}
	}
	return err
}

func (d *draft) quota() *storage.Quota {
	return &storage.Quota{Since: d.now.Add(-day).UnixMilli(), Sets: setsPerDay}
}

// A Ruling says whether a finished game counts as a win on the tables, or why not. Its values are stored.
type Ruling string

// The rulings. A set is rated whatever its games' rulings, unless it ends in a NoShow:
// otherwise resigning at once would be a way out of a bad deal.
const (
	Unruled  Ruling = "" // stored without a ruling, and counts
	Counts   Ruling = "counts"
	Unplayed Ruling = "unplayed"  // a player made no move
	NoChoice Ruling = "no-choice" // the winner had no turn with both a winning and a losing move
	NoShow   Ruling = "no-show"   // neither player of a tournament's set turned up. Version 2 also excused one, and a challenger
)

// Counted reports whether the game counts as a win.
func (r Ruling) Counted() bool { return r == Counts || r == Unruled }

// Rule returns the ruling on the finished game with index i.
func (m *Match) Rule(i int, judged review.GameReview) Ruling {
	switch g := &m.Games[i]; {
	case m.Terms.Tournament && m.NoShows(i) == 2:
		return NoShow
	case len(g.Plies) < 2:
		return Unplayed
	case judged.Accuracy[g.Winner].Choices == 0:
		return NoChoice
	}
	return Counts
}

// WasRated reports whether the match has changed its players' ratings.
func (m *Match) WasRated() bool {
	return m.Terms.Rated && m.Status == match.Finished && m.Rulings[len(m.Games)-1] != NoShow
}

// Record returns what is stored of the finished game with index i, without its season.
func (m *Match) Record(i int, ruling Ruling) storage.Result {
	g := &m.Games[i]
	return storage.Result{
		Match: m.ID, Game: i + 1, Guild: m.Place.TableOwner(), Ruling: string(ruling),
		Winner: m.Players[g.Winner].ID, Loser: m.Players[g.Winner.Other()].ID, At: g.Ended.UnixMilli(),
	}
}
