// Package guard answers one question: may this person see the solution of this position now?
//
// Whoever is about to show a solution, or to have the bot play one, first calls [Guard.Ask]. The guard itself keeps
// the secrets of live matches. An ability adds its own as a [Source], which decides how strict to be on each
// [Occasion]. Positions are compared by fingerprint, and every source must find one by index.
package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// A Question asks about showing the solutions of some positions.
type Question struct {
	Player    string
	Venue     *Venue // if nil, only the secrets that hold everywhere count
	Public    bool   // everyone there would see them, so it does not matter what the player may
	Occasion  Occasion
	Positions []game.Position
}

// A Venue is where a question is asked.
type Venue struct {
	Owner    string // of its tables
	Channel  string
	InServer bool
}

// An Occasion is how a position came up. The likelier that is to be chance, the less counts as giving a secret away.
type Occasion int

// The occasions.
const (
	Asked  Occasion = iota // somebody named it
	Marked                 // it is a posed problem, whose marks are shown to someone who is entitled to them
	Chosen                 // in a game from a typed position
	Dealt                  // in a dealt game, or in a lesson's
)

// A Refusal is why the answer is no.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The guard's own refusals.
const (
	ErrInSet      Refusal = "in_set"          // no help during a match whose terms lock it
	ErrOwnGame    Refusal = "tournament_help" // the position is that of the player's own secret game
	ErrSecretGame Refusal = "secret_game"     // the position is that of somebody's secret game
	ErrSpoiler    Refusal = "spoiler"         // comes as a SpoilerError
)

// Refused reports whether an error is an answer, and not a failure to find one.
func Refused(err error) bool {
	_, ok := errors.AsType[Refusal](err)
	return ok
}

// A SpoilerError holds back what would give away something that the player may still answer, until [Guard.AcceptHelp].
type SpoilerError struct {
	Kind   string // of its source
	ID     string
	Number int // of the question under that id, from 1
}

func (e *SpoilerError) Error() string { return ErrSpoiler.Error() }

func (e *SpoilerError) Unwrap() error { return ErrSpoiler }

// A Source is a kind of secret. Any field may be empty.
type Source struct {
	Kind string
	// Check answers a question with nil, a [Refusal] or a [SpoilerError]. The fingerprints are those of its positions.
	Check func(ctx context.Context, q Question, fingerprints []string) error
	// Accept notes that a player has chosen help with one of its spoilers.
	Accept func(ctx context.Context, player match.Player, s SpoilerError) error
	// Paused reports whether a held match may wait for days, and so must not lock help.
	Paused func(ctx context.Context, held storage.Header) (bool, error)
}

// A Guard is safe for concurrent use, once its sources are added.
type Guard struct {
	store   *storage.Store
	engine  *strategy.Engine
	sources []Source
}

// New returns a guard of the matches in a store.
func New(store *storage.Store, engine *strategy.Engine) *Guard {
	return &Guard{store: store, engine: engine}
}

// Add has the guard keep another kind of secret.
func (g *Guard) Add(s Source) { g.sources = append(g.sources, s) }

// Ask returns nil if the answer is yes. A [SpoilerError] comes only if nothing refuses outright,
// so that nobody pays for help that they would not get.
func (g *Guard) Ask(ctx context.Context, q Question) error {
	if q.Occasion == Marked {
		return nil
	}
	fingerprints := g.Fingerprints(ctx, q)
	if err := g.checkMatches(ctx, q, fingerprints); err != nil || len(fingerprints) == 0 {
		return err
	}
	var spoiler error
	for _, s := range g.sources {
		if s.Check == nil {
			continue
		}
		err := s.Check(ctx, q, fingerprints)
		if err != nil && !errors.Is(err, ErrSpoiler) {
			return err
		}
		spoiler = cmp.Or(spoiler, err)
	}
	return spoiler
}

// CheckHelp asks about no position: it returns ErrInSet while a player may have no help of any kind.
func (g *Guard) CheckHelp(ctx context.Context, player string) error {
	return g.Ask(ctx, Question{Player: player})
}

// AcceptHelp lifts a [SpoilerError]. The player's answer will be marked as helped.
func (g *Guard) AcceptHelp(ctx context.Context, player match.Player, spoiler SpoilerError) error {
	if err := g.CheckHelp(ctx, player.ID); err != nil {
		return err
	}
	for _, s := range g.sources {
		if s.Kind == spoiler.Kind && s.Accept != nil {
			return s.Accept(ctx, player, spoiler)
		}
	}
	return fmt.Errorf("no such kind of secret: %q", spoiler.Kind)
}

// SecretOf returns the fingerprint of a match's position if that is secret. It is stored with the move, so it costs no query.
func SecretOf(m *match.Match) string {
	if m.Status != match.Live || !m.Terms.Rated && !m.Terms.Tournament {
		return ""
	}
	if m.Deciding() {
		return fingerprint.Of(m.Decider.Question.Position)
	}
	return fingerprint.Of(m.Game().Position)
}

func (g *Guard) checkMatches(ctx context.Context, q Question, fingerprints []string) error {
	if q.Public {
		for _, f := range fingerprints {
			if live, err := g.store.HasSecretMatch(ctx, f); err != nil || live {
				return cmp.Or[error](err, ErrSecretGame)
			}
		}
		return nil
	}
	playing, err := g.store.Playing(ctx, q.Player)
	for _, h := range playing {
		if locked, err := g.locksHelp(ctx, h); err != nil || locked {
			return cmp.Or[error](err, ErrInSet)
		}
	}
	if slices.ContainsFunc(playing, func(h storage.Header) bool { return slices.Contains(fingerprints, h.Secret) }) {
		return ErrOwnGame
	}
	return err
}

func (g *Guard) locksHelp(ctx context.Context, h storage.Header) (bool, error) {
	locks := h.Rated || h.LocksHelp
	for _, s := range g.sources {
		if locks && h.Held() && s.Paused != nil {
			if paused, err := s.Paused(ctx, h); err != nil || paused {
				return false, err
			}
		}
	}
	return locks, nil
}
