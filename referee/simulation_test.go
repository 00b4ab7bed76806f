package referee_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// A stopwatch is the simulation's own account of the turn that a match awaits.
type stopwatch struct {
	*referee.Match
	used    time.Duration // of the time in which the player could have moved
	excused time.Duration // how much more than their clock they may be given
}

// TestSimulation plays slowly through downtime of every kind, in exact time. A player must get all
// of their clock while the referee is there, and little more.
func TestSimulation(t *testing.T) {
	for seed := *FirstSeed; seed < *FirstSeed+*Runs; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			inClub(t, func(c *club) {
				dice := rand.New(rand.NewPCG(seed, 0))
				watches := make([]stopwatch, 4)
				var timeouts int
				for range 300 {
					for i := range watches {
						c.playSlowly(dice, &watches[i], i)
					}
					step := time.Duration(1+dice.IntN(4000)) * time.Millisecond
					c.RunFor(Whole, step)
					var excused time.Duration
					if dice.IntN(8) == 0 {
						c.goDown(dice, watches[0].Match)
						excused = 8 * time.Second // the last sweep may not have been written down
					}
					for i := range watches {
						w := &watches[i]
						w.used, w.excused = w.used+step, w.excused+excused
						if c.timedOut(w) {
							timeouts++
						}
					}
				}
				c.Sound()
				audit, err := c.Archive.Verify(c.Context())
				c.OK(err)
				c.Logf("simulated matches: %d", audit.Matches)
				if timeouts == 0 {
					c.Error("no clock ran out, so nothing was tested")
				}
			})
		})
	}
}

// playSlowly begins a match if a table has none, and seldom makes a move in it.
func (c *club) playSlowly(dice *rand.Rand, w *stopwatch, table int) {
	const leeway = 3 * time.Second // for a press that is on its way
	switch {
	case w.Match == nil || w.Over():
		host, guest := Person(2*table), Person(2*table+1)
		place := referee.Place{Guild: Hall.Guild, Channel: strconv.Itoa(table)}
		m := c.Must(c.Challenge(c.Context(), host, guest, place, c.Terms("3 4 5")))
		*w = stopwatch{Match: c.Must(c.Accept(c.Context(), m.ID, guest)), excused: leeway}
	case dice.IntN(20) == 0:
		*w = stopwatch{Match: c.Must(c.MoveAtRandom(dice, w.Match)), excused: leeway}
	}
}

// goDown keeps the players from the referee for between seconds and days, and brings it back.
func (c *club) goDown(dice *rand.Rand, m *referee.Match) {
	down := 5 * time.Second << dice.IntN(16)
	switch dice.IntN(5) {
	case 0: // a crash
		c.Restart(down)
	case 1: // a jump of the clock, or a paused machine
		time.Sleep(down)
	case 2: // a lost connection
		c.Timekeeper(Whole).Away(time.Now())
		time.Sleep(down)
	case 3: // a lost connection, and then a crash
		c.Timekeeper(Whole).Away(time.Now())
		time.Sleep(down)
		c.Restart(down)
	case 4: // a disk that refuses a move
		if m = c.Load(m); m.Over() {
			return
		}
		unjam := c.DB.Jam(c.T, "INSERT ON events", "true")
		if _, err := c.MoveAtRandom(dice, m); !errors.Is(err, storage.ErrUnwritable) {
			c.Fatalf("got error %v, want %v", err, storage.ErrUnwritable)
		}
		time.Sleep(2 * time.Second)
		unjam()
	}
	c.RunFor(Whole, 0)
}

// timedOut reports whether the awaited player has lost on time, and checks that this is just.
func (c *club) timedOut(w *stopwatch) bool {
	if w.Over() {
		return false
	}
	w.Match = c.Load(w.Match)
	lost := w.Game().Reason == match.TimedOut
	switch {
	case lost && w.used < Clock:
		c.Fatalf("a player lost to downtime, after only %v of %v", w.used, Clock)
	case !lost && w.used > Clock+w.excused:
		c.Fatalf("a player has had %v of %v, and the match goes on", w.used, Clock)
	}
	return lost
}
