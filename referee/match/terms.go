package match

import (
	"time"

	"github.com/nimbot/nimbot/strategy/notation"
)

// Terms are what a challenge offers.
type Terms struct {
	Setup notation.Setup
	First Seat          // Nobody draws lots
	Clock time.Duration // for each move; 0 for no limit, as always against the bot
	Rated bool          // the result changes both ratings; see also Games and LocksHelp
	Set   bool          // two games even if it is not rated

	Tournament bool // it is a set of a tournament, which nobody offered or accepted
}

// IsSet reports whether the match is two games, of which each player starts one. A rated match always is.
func (t Terms) IsSet() bool { return t.Set || t.Rated }

// Games returns the number of games in the match.
func (t Terms) Games() int {
	if t.IsSet() {
		return 2
	}
	return 1
}

// LocksHelp reports whether the players may have no hint, explanation or bot game, anywhere, while the match is live.
func (t Terms) LocksHelp() bool { return t.Rated || t.Tournament && t.Clock <= QuickClock }
