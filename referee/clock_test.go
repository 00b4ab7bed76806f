package referee_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/storagetest"
)

func TestRunningOutOfTimeLoses(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Begin(Ben, c.Terms("3 4"))
		c.RunFor(Whole, Clock+2*time.Second)
		m = c.Must(c.Play(m, Ada, "A1")) // within the grace
		c.RunFor(Whole, Clock)
		time.Sleep(4 * time.Second)
		c.Refused(referee.ErrTooLate)(c.Play(m, Ben, "A1"))
		Equal(c, "reason", c.Load(m).Game().Reason, match.TimedOut)
		Equal(c, "winner", c.Load(m).Game().Winner, match.Host)
	})
}

func TestDowntimeIsChargedToNobody(t *testing.T) {
	const used = 20 * time.Second
	for name, outage := range map[string]func(c *club) (next referee.Shard){
		"restart": func(c *club) referee.Shard { c.Restart(time.Hour); return Whole },
		"stall":   func(*club) referee.Shard { time.Sleep(time.Hour); return Whole },
		"two outages": func(c *club) referee.Shard {
			c.Restart(time.Hour)
			c.RunFor(Whole, 0)
			c.Restart(time.Hour)
			return Whole
		},
		"disconnect noticed late": func(c *club) referee.Shard {
			since := time.Now()
			c.RunFor(Whole, 12*time.Second)
			c.Timekeeper(Whole).Away(since)
			time.Sleep(time.Hour)
			return Whole
		},
		"restart while disconnected": func(c *club) referee.Shard {
			since := time.Now()
			c.RunFor(Whole, 12*time.Second)
			c.Timekeeper(Whole).Away(since)
			c.Restart(time.Hour)
			return Whole
		},
		"crash on a dead connection": func(c *club) referee.Shard {
			c.Timekeeper(Whole).Heard(time.Now())
			c.RunFor(Whole, Clock)
			c.Restart(time.Hour)
			return Whole
		},
		"more shards": func(c *club) referee.Shard {
			c.Restart(time.Hour)
			c.RunFor(referee.Shard{ID: 0, Count: 2}, 2*Clock) // not the hall's shard
			return referee.Shard{ID: 1, Count: 2}
		},
		"more shards and back": func(c *club) referee.Shard {
			c.Restart(time.Hour)
			c.RunFor(referee.Shard{ID: 1, Count: 2}, 0)
			c.Restart(time.Hour)
			return Whole
		},
	} {
		t.Run(name, func(t *testing.T) {
			inClub(t, func(c *club) {
				m := c.Begin(Ben, c.Terms("3 4"))
				c.RunFor(Whole, used)
				shard := outage(c)
				c.RunFor(shard, 0)
				Equal(c, "time left", time.Until(c.Load(m).Deadline), Clock-used)
				c.RunFor(shard, Clock-used+4*time.Second)
				Equal(c, "reason", c.Load(m).Game().Reason, match.TimedOut)
			})
		})
	}
}

func TestDeadlineWaitsForASignOfLife(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Begin(Ben, c.Terms("3 4"))
		c.Timekeeper(Whole).Heard(time.Now())
		c.RunFor(Whole, 2*Clock)
		Equal(c, "status while nothing is heard", c.Load(m).Status, match.Live)
		Equal(c, "unsure", c.Timekeeper(Whole).Health().Unsure, true)
		c.Timekeeper(Whole).Heard(time.Now())
		c.RunFor(Whole, 0)
		Equal(c, "reason", c.Load(m).Game().Reason, match.TimedOut)
		Equal(c, "unsure", c.Timekeeper(Whole).Health().Unsure, false)
	})
}

func TestCreditNeverExceedsAFullClock(t *testing.T) {
	inClub(t, func(c *club) {
		m, began := c.Begin(Ben, c.Terms("3 4")), time.Now()
		c.RunFor(Whole, 0)
		c.Restart(time.Hour)
		c.Must(c.Play(m, Ada, "A1")) // heard before the first sweep
		time.Sleep(10 * time.Second)
		for range 2 {
			c.RunFor(Whole, 0)
			Equal(c, "time left", time.Until(c.Load(m).Deadline), Clock)
			c.Timekeeper(Whole).Away(began)
		}
	})
}

func TestClocksStopWhileNothingCanBeStored(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Begin(Ben, c.Terms("3 4"))
		c.RunFor(Whole, 20*time.Second)
		unjam := c.DB.Jam(c.T, "UPDATE ON matches", "true")
		c.Refused(storage.ErrUnwritable)(c.Play(m, Ada, "A1"))
		for range 30 {
			time.Sleep(4 * time.Second)
			c.Refused(storage.ErrUnwritable)(nil, c.Sweep(Whole))
		}
		unjam()
		c.RunFor(Whole, 0)
		Equal(c, "time left", time.Until(c.Load(m).Deadline), 40*time.Second)
	})
}

func TestSilentBotGameIsCancelled(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Begin(Perfect, c.Terms("3 4"))
		Equal(c, "time left", time.Until(m.Deadline), 7*24*time.Hour)
		c.RunFor(Whole, 0)
		c.Tamper(`UPDATE matches SET deadline = $1`, time.Now().UnixMilli())
		c.RunFor(Whole, 4*time.Second)
		Equal(c, "cause", c.Load(m).Cause, match.Abandoned)
	})
}

// damagedAndSound returns two overdue matches, of which the one that is due first has been tampered with.
func (c *club) damagedAndSound(damage string) (damaged, sound *referee.Match) {
	damaged = c.Begin(Ben, c.Terms("3 4"))
	c.RunFor(Whole, time.Second)
	sound = c.Must(c.Accept(c.Context(), c.Must(c.Offer(Ada, Ben, Attic)).ID, Ben))
	c.Tamper(`UPDATE events SET `+damage+` WHERE match_id = $1`, damaged.ID)
	c.Tamper(`UPDATE matches SET version = version + 1 WHERE id = $1`, damaged.ID) // so that its log is read again
	c.RunFor(Whole, Clock)
	time.Sleep(4 * time.Second)
	return damaged, sound
}

func TestUnreadableMatchIsSetAside(t *testing.T) {
	inClub(t, func(c *club) {
		damaged, sound := c.damagedAndSound(`data = 'nonsense'`)
		c.RunFor(Whole, 0)
		Equal(c, "the sound match", c.Load(sound).Status, match.Finished)
		c.Refused(referee.ErrUnreadable)(c.Match(c.Context(), damaged.ID))
		c.Begin(Ben, c.Terms("3 4")) // their seats are free

		var read, unread int
		for _, err := range c.Archive.Matches(c.Context()) {
			if errors.Is(err, referee.ErrUnreadable) {
				unread++
				continue
			}
			c.OK(err)
			read++
		}
		Equal(c, "matches read and unread", [2]int{read, unread}, [2]int{2, 1})
	})
}

func TestFailingMatchDoesNotHoldUpTheSweep(t *testing.T) {
	At(t, storagetest.SQLite(t), func(c *Club) { // PostgreSQL holds no value of the wrong type
		_, sound := (&club{c}).damagedAndSound(`at = 'noon'`)
		if c.Sweep(Whole) == nil {
			c.Error("the failure was not reported")
		}
		c.RunFor(Whole, 0)           // it was set aside,
		c.Begin(Ben, c.Terms("3 4")) // and their seats are free
		Equal(c, "the sound match", c.Load(sound).Status, match.Finished)
	})
}

func TestTimekeeperFollowsItsConnection(t *testing.T) {
	inClub(t, func(c *club) {
		m, k := c.Begin(Ben, c.Terms("3 4")), c.Timekeeper(Whole)
		ctx, stop := context.WithCancel(c.Context())
		var running sync.WaitGroup
		defer running.Wait()
		defer stop()
		running.Go(func() { k.Run(ctx) })
		pass := func(d time.Duration) { time.Sleep(d); synctest.Wait() }

		k.SetConnected(true, time.Now())
		pass(30 * time.Second)
		k.SetConnected(false, time.Now().Add(-10*time.Second))
		pass(2 * Clock)
		Equal(c, "health in the outage", k.Health(), referee.Health{Connections: 1})
		k.SetConnected(true, time.Now())
		pass(0)
		Equal(c, "time left", time.Until(c.Load(m).Deadline), 40*time.Second)
		Equal(c, "probes before the deadline", len(k.Probe()), 0)

		pass(Clock)
		Equal(c, "status while nothing is heard", c.Load(m).Status, match.Live)
		Equal(c, "probes after the deadline", len(k.Probe()), 1)
		k.Alive(time.Now()) // it comes with the press that the connection held up
		m = c.Must(c.Play(m, Ada, "A1"))

		pass(2 * Clock)
		k.Alive(time.Now())
		pass(time.Second)
		Equal(c, "reason", c.Load(m).Game().Reason, match.TimedOut)
		Equal(c, "health", k.Health(), referee.Health{Connected: true, Connections: 2})
	})
}
