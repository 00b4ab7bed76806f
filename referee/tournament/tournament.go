package tournament

import (
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament/internal/director"
	"github.com/nimbot/nimbot/referee/tournament/internal/pairing"
	db "github.com/nimbot/nimbot/storage/tournament"
	"github.com/nimbot/nimbot/strategy/notation"
)

// The kinds of card that show a [Tournament].
const (
	CardKind       referee.CardKind = "tournament"
	ResultCardKind referee.CardKind = "tournament-result" // stored by the commit that finishes it
)

// resultSuffix turns a tournament's id into that of its result's card.
const resultSuffix = "0" // which no other id holds

// IDOf returns the id of the tournament that a [CardKind] or a [ResultCardKind] shows.
func IDOf(c referee.Card) string { return strings.TrimSuffix(c.ID, resultSuffix) }

// A Format says who meets whom. Its values are stored.
type Format string

// The formats.
const (
	RoundRobin = Format(pairing.RoundRobin)
	Swiss      = Format(pairing.Swiss)
	Knockout   = Format(pairing.Knockout)
)

// A Status is the stage that a tournament has reached. Its values are stored.
type Status string

// The stages of a tournament.
const (
	Open      Status = director.Open // players join
	Running   Status = director.Running
	Finished  Status = director.Finished
	Cancelled Status = director.Cancelled // by its host or an admin, or after a week's pause
	Expired   Status = director.Expired   // nobody started it within a week
)

// The refusals about tournaments. Their terms may also meet ErrRatedGame and ErrRatedClock.
const (
	ErrUnknown       referee.Refusal = "unknown_tournament"
	ErrNone          referee.Refusal = "no_tournament"        // the channel has none that is open or running
	ErrOneHere       referee.Refusal = "tournament_here"      // the channel has one already
	ErrNeedsBot      referee.Refusal = "tournament_needs_bot" // the place is not a server with the bot
	ErrGame          referee.Refusal = "tournament_game"      // the game is a position, not a deal
	ErrClock         referee.Refusal = "tournament_clock"     // without a clock, a round might never end
	ErrFull          referee.Refusal = "tournament_full"
	ErrStarted       referee.Refusal = "tournament_started" // too late to join it, or to start it
	ErrOver          referee.Refusal = "tournament_over"
	ErrNotOrganiser  referee.Refusal = "not_organiser" // neither the host nor an admin
	ErrTooFewPlayers referee.Refusal = "too_few_players"
	ErrAlreadyJoined referee.Refusal = "already_joined"
	ErrNotJoined     referee.Refusal = "not_joined"
	ErrRemoved       referee.Refusal = "removed"         // by an organiser, so they cannot join again
	ErrDone          referee.Refusal = "tournament_done" // they have no set left, and keep their place
	ErrRival         referee.Refusal = "remove_rival"    // a host who plays may not remove anyone once it runs
	ErrExcluded      referee.Refusal = "excluded"        // an excluded player can neither join nor host
)

// A ClashError is the refusal to join a quick tournament while in another, since both clocks could run at once.
type ClashError struct {
	Other *Tournament
	id    string
}

func (e *ClashError) Error() string { return "already in the quick tournament " + e.id }

// Terms are what a host chooses.
type Terms struct {
	Format Format         // if empty, the start chooses: a round robin for up to 6 players, else a Swiss
	Setup  notation.Setup // a deal
	Clock  time.Duration  // for each move
	Rated  bool
}

// MostPlayers returns how many may join.
func (t Terms) MostPlayers() int {
	if t.Format == RoundRobin {
		return 12
	}
	return 64
}

// A Tournament is a series of rounds, in each of which its players meet in sets.
type Tournament struct {
	Card   referee.Card // its ID is the tournament's
	Host   match.Player // who plays only by joining; may be forgotten
	Terms  Terms
	Status Status
	Round  int                 // the latest to be paired, from 1; 0 before the first
	Rounds int                 // 0 until the start
	Next   time.Time           // when it expires if open, tries again if paused, or begins its next round; else zero
	Paused referee.CardFailure // why a board cannot be posted, as told to [Rules.Pause]; empty if nothing waits for that

	CancelledBy string      // "host" or "admin", if that is known
	Joinable    bool        // it is open, or a Swiss of which less than half is played
	Standings   []Entrant   // the best first; before the start, in the order of joining
	Pairings    [][]Pairing // by round, so far; in a knockout, in the order of the bracket
}

// Over reports whether the tournament has ended, in whatever way.
func (t *Tournament) Over() bool { return t.Status != Open && t.Status != Running }

// Entrant returns a player's line in the standings, if they have joined.
func (t *Tournament) Entrant(id string) (Entrant, bool) {
	i := slices.IndexFunc(t.Standings, func(e Entrant) bool { return e.ID == id })
	if i < 0 {
		return Entrant{}, false
	}
	return t.Standings[i], true
}

// Winners returns who has won a finished tournament: several if no tie-break parts them, and nobody if all have withdrawn.
func (t *Tournament) Winners() (winners []Entrant) {
	for _, e := range t.Standings {
		if e.Winner {
			winners = append(winners, e)
		}
	}
	return winners
}

// An Entrant is a player in a tournament's standings.
type Entrant struct {
	match.Player
	Seed            int // from 1, by rating at the start; latecomers follow. 0 before the start
	Rank            int // from 1; ties share one. 0 before the start
	Points          int
	Buchholz        int // in a Swiss, the sum of their opponents' points
	SonnebornBerger int // in a Swiss or a round robin, for each game that they won, that opponent's points
	Username        string
	Withdrawn       bool
	Reason          db.Reason // why they are, if that is known
	Done            bool      // they have no set left, under way or to come
	Winner          bool
}

// A Pairing is a set of a round, or a bye.
type Pairing struct {
	Players [2]match.Player // by seat in the match; in a bye the second is the zero Player, and in an empty place of a bracket both are
	Points  [2]int          // games won so far, also by forfeit; or what a bye is worth
	Forfeit bool            // a player was withdrawn beforehand, or for making no move
	Over    bool
	Match   string          // its id; empty in a bye, or if a player was withdrawn beforehand
	Board   referee.Message // its ID is empty until the board is posted

	referee.TieBreak // somebody goes on only in a knockout, once it is over
}

// Bye reports whether the first player has no opponent.
func (p Pairing) Bye() bool { return p.Players[match.Guest].ID == "" }
