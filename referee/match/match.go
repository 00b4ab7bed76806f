// Package match holds the seats, turns, clocks and results of one match, as a pure function of its events.
//
// [New] makes a challenge on some [Terms]. From then on the match changes through [Match.Apply], which checks
// an [Event] against the rules and adds it to the log. Applying a stored log to a new match rebuilds it.
//
// The package does no I/O, draws no lots and never asks the time: deals and times arrive in events.
package match

import (
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A Seat is one side of a match.
type Seat int

// The host makes the challenge and the guest answers it. The bot is always the guest.
const (
	Nobody Seat = iota - 1
	Host
	Guest
)

// Other returns the opposite side.
func (s Seat) Other() Seat { return Guest - s }

// A Player is a person or a level of the bot. The zero Player is the guest of an open challenge.
type Player struct{ ID, Name string }

const (
	botPrefix       = "bot:"
	forgottenPrefix = "gone:"
)

// Forgotten returns a player whose id and name have been erased. The alias tells them from others.
func Forgotten(alias string) Player { return Player{ID: forgottenPrefix + alias} }

// IsForgotten reports whether the player's id and name have been erased.
func (p Player) IsForgotten() bool { return strings.HasPrefix(p.ID, forgottenPrefix) }

// Names returns the two parts of a name such as "Alex (@alex_k)", which the referee gives to a player with a namesake.
// Of any other name the user name is empty.
func (p Player) Names() (name, username string) {
	const start = " (@"
	i := strings.LastIndex(p.Name, start)
	if i < 0 || i+len(start) >= len(p.Name)-1 || !strings.HasSuffix(p.Name, ")") {
		return p.Name, ""
	}
	return p.Name[:i], p.Name[i+len(start) : len(p.Name)-1]
}

// Bot returns the bot at a level as a player, with an id such as "bot:perfect".
func Bot(level strategy.Level) Player { return Player{ID: botPrefix + level.String()} }

// Level returns the bot's level, or false for a person.
func (p Player) Level() (strategy.Level, bool) {
	name, ok := strings.CutPrefix(p.ID, botPrefix)
	if !ok {
		return 0, false
	}
	level, err := strategy.ParseLevel(name)
	return level, err == nil
}

// Status is the stage that a match has reached.
type Status string

// The stages of a match.
const (
	Pending   Status = "pending"
	Live      Status = "live"
	Finished  Status = "finished"
	Cancelled Status = "cancelled"
)

// A Cause is why a match was cancelled.
type Cause string

// The causes of cancellation.
const (
	Declined  Cause = "declined"
	Withdrawn Cause = "withdrawn"
	Expired   Cause = "expired"
	Abandoned Cause = "abandoned"  // a match without a clock, after a long silence
	Replaced  Cause = "replaced"   // a bot game, by a newer one in its channel
	Ended     Cause = "ended"      // by an admin, or with its tournament
	NoChannel Cause = "no_channel" // its channel was deleted
	Removed   Cause = "removed"    // a player was taken out of its tournament; the event has their seat
)

// A Match is a challenge and the games that follow from it. Change it only through [Match.Apply].
type Match struct {
	Players  [2]Player // by Seat
	Terms    Terms
	Status   Status
	Cause    Cause // if Cancelled
	Games    []Game
	Decider  *Decider  // nil unless the set has gone to one
	Deadline time.Time // for the answer or move that is awaited; zero if none is
	Log      []Event
}

// New returns a challenge made at a given time.
func New(host, guest Player, terms Terms, at time.Time) Match {
	m := Match{Players: [2]Player{host, guest}, Terms: terms, Status: Pending}
	m.Deadline = at.Add(m.Allowance())
	return m
}

// Clone returns a copy that events applied to m do not change, nor the other way round.
func (m *Match) Clone() Match {
	c := *m
	c.Log = slices.Clip(m.Log)
	c.Games = slices.Clone(m.Games)
	for i := range c.Games {
		c.Games[i].Plies = slices.Clip(c.Games[i].Plies)
	}
	return c
}

// Seat returns where a player sits, or Nobody.
func (m *Match) Seat(player string) Seat {
	if player == "" {
		return Nobody
	}
	return Seat(slices.IndexFunc(m.Players[:], func(p Player) bool { return p.ID == player }))
}

// AgainstBot reports whether the guest is the bot.
func (m *Match) AgainstBot() bool {
	return strings.HasPrefix(m.Players[Guest].ID, botPrefix)
}

// People returns the ids of the players other than the bot, by seat.
func (m *Match) People() []string {
	if m.AgainstBot() {
		return []string{m.Players[Host].ID}
	}
	return []string{m.Players[Host].ID, m.Players[Guest].ID}
}

// Over reports whether the match has finished or been cancelled.
func (m *Match) Over() bool { return m.Status == Finished || m.Status == Cancelled }

// Game returns the latest game, or nil before the first.
func (m *Match) Game() *Game {
	if len(m.Games) == 0 {
		return nil
	}
	return &m.Games[len(m.Games)-1]
}

// BetweenGames reports whether a set waits for its next game to start.
func (m *Match) BetweenGames() bool { return m.Status == Live && m.Game().Over() && m.Decider == nil }

// AwaitsHost reports whether the challenge has been accepted, and the deal waits for its maker to be ready.
func (m *Match) AwaitsHost() bool { return m.Status == Pending && len(m.Log) > 0 }

// LastEvent returns the latest event, or the zero Event if there is none.
func (m *Match) LastEvent() Event {
	if len(m.Log) == 0 {
		return Event{}
	}
	return m.Log[len(m.Log)-1]
}

// Score returns the games that each seat has won.
func (m *Match) Score() (won [2]int) {
	for _, g := range m.Games {
		if g.Over() {
			won[g.Winner]++
		}
	}
	return won
}

// A Turn names one moment of a match, so that a press on an old board can be told from a fresh one.
type Turn struct {
	Game int // from 1. A decider counts as the third
	Move int // from 1. While a game that was dealt again is played, it counts on from the old deal
}

// Turn returns the move that is awaited, or the zero Turn before the first game.
func (m *Match) Turn() Turn {
	if len(m.Games) == 0 {
		return Turn{}
	}
	if m.Deciding() {
		return Turn{len(m.Games) + 1, m.Decider.turn}
	}
	turn := Turn{len(m.Games), len(m.Game().Plies) + 1}
	if !m.Over() {
		turn.Move += m.Game().pastTurns
	}
	return turn
}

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
