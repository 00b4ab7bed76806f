package referee_test

import (
	"errors"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

const clock = time.Minute

var (
	ada     = match.Player{ID: "1", Name: "Ada"}
	ben     = match.Player{ID: "2", Name: "Ben"}
	cy      = match.Player{ID: "3", Name: "Cy"}
	anyone  = match.Player{}
	perfect = match.Bot(strategy.Perfect)

	hall  = referee.Place{Guild: "4194304", Channel: "hall"} // in shard 1 of 2
	attic = referee.Place{Guild: hall.Guild, Channel: "attic"}
	whole = referee.Shard{ID: 0, Count: 1}
)

// A club is a referee on a database of its own, in simulated time.
type club struct {
	*testing.T
	*referee.Referee
	db    storagetest.Database
	store *storage.Store
}

// inClub runs a test on each kind of database. Simulated time stands still while a goroutine
// waits on a socket, so PostgreSQL answers in no time, and its time limits never run out.
func inClub(t *testing.T, test func(c *club)) {
	t.Helper()
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) { inClubAt(t, db, test) })
}

func inClubAt(t *testing.T, db storagetest.Database, test func(c *club)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		c := &club{T: t, db: db}
		c.open()
		defer func() { c.ok(c.store.Close()) }()
		test(c)
	})
}

func (c *club) open() {
	var err error
	c.store, err = abilities.Open(c.Context(), string(c.db), nil)
	c.ok(err)
	c.Referee = referee.New(c.store, strategy.New(), slog.New(slog.DiscardHandler))
}

// tamper changes the database behind the referee's back.
func (c *club) tamper(statement string, args ...any) {
	c.Helper()
	c.db.Exec(c.T, statement, args...)
}

func (c *club) restart(down time.Duration) {
	c.ok(c.store.Close())
	time.Sleep(down)
	c.open()
}

// run lets time pass while a shard is swept.
func (c *club) run(shard referee.Shard, d time.Duration) {
	c.Helper()
	c.ok(c.Sweep(c.Context(), shard))
	for d > 0 {
		step := min(d, 4*time.Second)
		time.Sleep(step)
		c.ok(c.Sweep(c.Context(), shard))
		d -= step
	}
}

func (c *club) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *club) must(m *referee.Match, err error) *referee.Match {
	c.Helper()
	c.ok(err)
	return m
}

// refused returns a check that an action failed with want.
func (c *club) refused(want error) func(*referee.Match, error) {
	return func(_ *referee.Match, err error) {
		c.Helper()
		if !errors.Is(err, want) {
			c.Errorf("got error %v, want %v", err, want)
		}
	}
}

func equal[T comparable](c *club, what string, got, want T) {
	c.Helper()
	if got != want {
		c.Errorf("%s = %v, want %v", what, got, want)
	}
}

func (c *club) terms(setup string) match.Terms {
	c.Helper()
	s, err := notation.ParseSetup(setup)
	c.ok(err)
	return match.Terms{Setup: s, First: match.Host, Clock: clock}
}

func (c *club) offer(host, guest match.Player, place referee.Place) (*referee.Match, error) {
	return c.Challenge(c.Context(), host, guest, place, c.terms("3 4 5"))
}

// begin starts a match in the hall, which Ada hosts.
func (c *club) begin(guest match.Player, terms match.Terms) *referee.Match {
	c.Helper()
	m := c.must(c.Challenge(c.Context(), ada, guest, hall, terms))
	if m.AgainstBot() {
		return m
	}
	return c.must(c.Accept(c.Context(), m.ID, guest))
}

// move plays on the turn that m shows.
func (c *club) move(m *referee.Match, player match.Player, text string) (*referee.Match, error) {
	move, err := notation.ParseMove(game.Position{}, text)
	if err != nil {
		return nil, err
	}
	return c.Move(c.Context(), m.ID, player.ID, m.Turn(), move)
}

func (c *club) load(m *referee.Match) *referee.Match {
	c.Helper()
	return c.must(c.Match(c.Context(), m.ID))
}

func (c *club) standing(player match.Player) tables.Standing {
	c.Helper()
	return c.stats(player).Standing
}

func (c *club) stats(player match.Player) referee.Stats {
	c.Helper()
	stats, err := c.Stats(c.Context(), hall.Guild, player.ID, ada.ID)
	c.ok(err)
	return stats
}

// race runs action(0) and action(1) at once and returns those that succeeded. A loser must get a refusal.
func (c *club) race(action func(i int) (*referee.Match, error)) (done []*referee.Match) {
	c.Helper()
	var results [2]*referee.Match
	var errs [2]error
	var wg sync.WaitGroup
	for i := range results {
		wg.Go(func() { results[i], errs[i] = action(i) })
	}
	wg.Wait()
	for i, err := range errs {
		switch {
		case err == nil:
			done = append(done, results[i])
		case !errors.As(err, new(referee.Refusal)) && !errors.As(err, new(match.Refusal)):
			c.Fatalf("not a refusal: %v", err)
		}
	}
	return done
}
