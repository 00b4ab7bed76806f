package referee

import (
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/storage"
)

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
