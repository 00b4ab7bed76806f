// Package clubtest gives the tests of the referee and its abilities a club to play in.
package clubtest

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/club"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/strategy"
)

const Clock = time.Minute

var (
	Ada     = match.Player{ID: "1", Name: "Ada"}
	Ben     = match.Player{ID: "2", Name: "Ben"}
	Cy      = match.Player{ID: "3", Name: "Cy"}
	Anyone  = match.Player{}
	Perfect = match.Bot(strategy.Perfect)

	Hall  = referee.Place{Guild: "4194304", Channel: "hall"} // in shard 1 of 2
	Attic = referee.Place{Guild: Hall.Guild, Channel: "attic"}
	Whole = referee.Shard{ID: 0, Count: 1}
)

// A Club is a referee on a database of its own, in simulated time.
type Club struct {
	*testing.T
	*referee.Referee
	club.Club
	DB    storagetest.Database
	Store *storage.Store
}

// Each runs a test on each kind of database. Simulated time stands still while a goroutine
// waits on a socket, so PostgreSQL answers in no time, and its time limits never run out.
func Each(t *testing.T, test func(c *Club)) {
	t.Helper()
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) { At(t, db, test) })
}

func At(t *testing.T, db storagetest.Database, test func(c *Club)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		c := &Club{T: t, DB: db}
		c.open()
		defer func() { c.OK(c.Store.Close()) }()
		test(c)
	})
}

func (c *Club) open() {
	var err error
	c.Store, err = abilities.Open(c.Context(), string(c.DB), nil)
	c.OK(err)
	c.Club = New(c.Store)
	c.Referee = c.Club.Referee
}

// New returns another process's club on a store.
func New(store *storage.Store) club.Club {
	return club.New(store, strategy.New(), slog.New(slog.DiscardHandler))
}

// Tamper changes the database behind the referee's back.
func (c *Club) Tamper(statement string, args ...any) {
	c.Helper()
	c.DB.Exec(c.T, statement, args...)
}

func (c *Club) Restart(down time.Duration) {
	c.OK(c.Store.Close())
	time.Sleep(down)
	c.open()
}

// RunFor lets time pass while a shard is swept.
func (c *Club) RunFor(shard referee.Shard, d time.Duration) {
	c.Helper()
	c.OK(c.Sweep(shard))
	for d > 0 {
		step := min(d, 4*time.Second)
		time.Sleep(step)
		c.OK(c.Sweep(shard))
		d -= step
	}
}

func (c *Club) OK(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *Club) Must(m *referee.Match, err error) *referee.Match {
	c.Helper()
	c.OK(err)
	return m
}

// Refused returns a check that an action failed with want.
func (c *Club) Refused(want error) func(*referee.Match, error) {
	return func(_ *referee.Match, err error) {
		c.Helper()
		if !errors.Is(err, want) {
			c.Errorf("got error %v, want %v", err, want)
		}
	}
}

func Equal[T comparable](c testing.TB, what string, got, want T) {
	c.Helper()
	if got != want {
		c.Errorf("%s = %v, want %v", what, got, want)
	}
}

const Day = 24 * time.Hour

var Abroad = referee.Place{Guild: "8", Channel: "abroad"}

func ErrorOf[T any](_ T, err error) error { return err }

func Person(i int) match.Player {
	return match.Player{ID: fmt.Sprint(100 + i), Name: fmt.Sprint("Player ", i)}
}

// Sound checks that Verify finds nothing.
func (c *Club) Sound() {
	c.Helper()
	if audit, err := c.Archive.Verify(c.Context()); err != nil || len(audit.Faults) > 0 {
		c.Errorf("verify found %q, %v", audit.Faults, err)
	}
}

// The flags of the simulations.
var (
	FirstSeed = flag.Uint64("seed", 1, "the seed of the first simulation")
	Runs      = flag.Uint64("runs", 1, "how many simulations to run, each with the next seed")
)

// Lacks searches every column of every table, and with SQLite all the bytes of its files.
func (c *Club) Lacks(secrets ...string) {
	c.Helper()
	contents := make(map[string][]byte)
	if c.DB.IsPostgres() {
		contents["the schema"] = []byte(c.DB.Dump(c.T))
	} else {
		files, err := filepath.Glob(string(c.DB) + "*")
		c.OK(err)
		for _, file := range files {
			contents[filepath.Base(file)], err = os.ReadFile(file)
			c.OK(err)
		}
	}
	for name, data := range contents {
		for _, secret := range secrets {
			if n := bytes.Count(data, []byte(secret)); n > 0 {
				c.Errorf("%s holds %q %d times", name, secret, n)
			}
		}
	}
}
