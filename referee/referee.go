// Package referee runs matches and their clocks, and keeps cards. All else is an [Ability], in a package under this one.
//
// A [Referee] has a method for each thing that a player or an admin does with a match. The action is
// checked against the stored match by the rules in package match, and committed whole before it returns,
// together with the bot's reply and any change to the tables. What is not allowed comes back as a [Refusal].
// Clocks run only in a shard whose [Timekeeper] runs.
//
// The referee words nothing and calls nobody but the database. For its caller it keeps Discord's ids: a match's
// server and channel, and the message that shows it. It divides the servers into shards as Discord does.
package referee

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/internal/presence"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/people"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy"
)

// A Referee is safe for concurrent use, also beside others on the same database.
type Referee struct {
	Guard  *guard.Guard
	People *people.Directory

	store     *storage.Store
	engine    *strategy.Engine
	log       *slog.Logger
	abilities []Ability
	presence  *presence.Tracker
	recent    *lru.Cache[string, cachedMatch]
}

// New returns a referee without abilities. Package club makes one with all of them.
func New(store *storage.Store, engine *strategy.Engine, log *slog.Logger) *Referee {
	r := &Referee{Guard: guard.New(store, engine), People: people.New(store), store: store, engine: engine, log: log}
	r.recent, _ = lru.New[string, cachedMatch](1024) // fails only if the size is not positive
	r.presence = presence.New(store, log, r.expire)
	r.presence.CardDue = r.cardDue
	return r
}

// A Match is a stored match.
type Match struct {
	match.Match
	ID         string
	Place      Place
	RematchOf  string
	Created    time.Time
	Version    int64   // rises with every change
	Shown      int64   // the version that the Board message shows
	Board      Message // its ID is empty until the board is posted
	Token      string  // a secret by which Board can be edited for a while; may be empty
	Notice     Notice
	Plain      bool             // either player has chosen plain boards
	Ratings    [2]rating.Change // by seat, once a set has finished
	PastSeason int              // the season in which a rated set counted, if that has ended
	Rulings    [2]Ruling        // by game, once it has finished

	Tournament string // the id of the tournament whose set it is, if any
	Round      int    // of that tournament, from 1
	OverQuota  bool   // the tournament is rated but the set is not, since the two have had their rated sets for the day
	// TieBreak says who goes on from a knockout's set that has ended 1–1. Otherwise it is nil.
	TieBreak *TieBreak
	// Held says that a tournament's set waits for a board: its first, or one in place of a lost one. Its clock starts when
	// [storage.Store.Posted] records one. Until then Deadline is a whole clock from the moment of reading, so that the board can show it.
	Held bool

	thinking [2]int64 // milliseconds for which each clock has run, in a tournament
}

// Match returns the match with an id.
func (r *Referee) Match(ctx context.Context, id string) (*Match, error) {
	if m := r.cached(ctx, id); m != nil {
		return m, nil
	}
	record, err := r.store.Match(ctx, id)
	if err != nil {
		return nil, storage.IfNotFound(fmt.Errorf("load match %s: %w", id, err), ErrUnknownMatch)
	}
	m, err := Replay(record)
	if err != nil {
		r.log.Error("setting aside a match that cannot be read", "match", id, "err", err)
		if err := r.store.SetAside(ctx, id, time.Now().UnixMilli()); err != nil {
			return nil, err
		}
		return nil, ErrUnreadable
	}
	r.onFinished(ctx, m)
	return m, nil
}

// An Ability says what the referee must call for a package under this one. Any field may be empty.
type Ability struct {
	// Cards sees to a card of each kind whose deadline has come, and must move or clear that deadline once its work is done.
	// The work must be brief, since clocks wait for it, and safe to do twice, since two processes may share a shard.
	Cards map[CardKind]func(context.Context, Card) error

	// InCommit returns its step, or nil, for a commit that ends a game or a match. Without a game, ended is nil.
	InCommit func(m *Match, ended *EndedGame) storage.Step
	// NeedsWinner reports whether a set that it has arranged goes to a decider at 1–1.
	NeedsWinner func(context.Context, *Match) (bool, error)
	// OnFinished adds to a finished match, whenever that is read or stored.
	OnFinished func(context.Context, *Match)
	// OnWalkOut runs before a player who is to be forgotten gives up a match.
	OnWalkOut func(ctx context.Context, m *Match, player string) error

	Secrets guard.Source
}

// An EndedGame is the game that a commit ends.
type EndedGame struct {
	Index  int // in Match.Games
	Judged review.GameReview
}

// Register adds abilities, which are called in that order. Do it before the referee is used.
func (r *Referee) Register(abilities ...Ability) {
	r.abilities = append(r.abilities, abilities...)
	for _, a := range abilities {
		r.Guard.Add(a.Secrets)
	}
}

func (r *Referee) onFinished(ctx context.Context, m *Match) {
	for _, a := range r.abilities {
		if m.Status == match.Finished && a.OnFinished != nil {
			a.OnFinished(ctx, m)
		}
	}
}
