package presence

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/bookmark"
)

// A Timekeeper runs one shard's clocks for as long as the shard is connected. Only Run blocks.
type Timekeeper struct {
	tracker *Tracker
	shard   storage.Shard
	changed chan struct{} // wakes Run
	probe   chan struct{}
	state   state
}

// Health is what health checks and metrics say of a shard.
type Health struct {
	Connected   bool
	Connections int  // made so far
	Unwritable  bool // the last sweep could not write to the database
	Unsure      bool // the last sweep held a deadline back for want of a sign of life
}

// Shard returns the shard whose clocks these are.
func (k *Timekeeper) Shard() storage.Shard { return k.shard }

// Health returns how the shard is doing.
func (k *Timekeeper) Health() Health { return k.read().Health }

// Probe yields a value when a deadline waits for a sign of life, which the connection should then ask for.
func (k *Timekeeper) Probe() <-chan struct{} { return k.probe }

// Alive notes a sign of life from the connection.
func (k *Timekeeper) Alive(at time.Time) { k.update(func(s *state) { s.lastSign = at }) }

// SetConnected notes that the connection was made or lost, and when it last showed that it worked.
func (k *Timekeeper) SetConnected(connected bool, lastGood time.Time) {
	k.update(func(s *state) {
		s.Connected, s.lastSign = connected, lastGood
		if connected {
			s.Connections++
		} else if s.lostAt.IsZero() {
			s.lostAt = lastGood
		}
	})
	signal(k.changed)
}

// Run sweeps the shard every second while it is connected, until ctx ends. It logs when a fault begins and ends.
func (k *Timekeeper) Run(ctx context.Context) {
	for failing, ticks, minutes := false, time.Tick(time.Second), time.Tick(time.Minute); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		case <-k.changed:
		case <-minutes:
			if k.shard.ID == 0 { // one shard is enough. The sweep meets and reports any error
				_ = bookmark.Expire(ctx, k.tracker.store, k.tracker.now().UnixMilli())
			}
		}
		err := catchPanic(func() error { return k.tick(ctx) })
		if err != nil && !failing && ctx.Err() == nil {
			k.tracker.log.Error("some clocks are stopped until this is mended", "shard", k.shard.ID, "err", err)
		} else if err == nil && failing {
			k.tracker.log.Info("the clocks' fault has passed", "shard", k.shard.ID)
		}
		failing = err != nil
		k.update(func(s *state) { s.Unwritable = errors.Is(err, storage.ErrUnwritable) })
	}
}

func (k *Timekeeper) tick(ctx context.Context) error {
	was := k.update(func(s *state) { s.lostAt = time.Time{} })
	if !was.lostAt.IsZero() {
		k.Away(was.lostAt)
	}
	if !was.Connected {
		return nil
	}
	// A sign of life counts only from here on, or a press that the connection held up would prove itself late.
	k.Heard(was.lastSign)
	err := k.Sweep(ctx)
	if k.Health().Unsure {
		signal(k.probe)
	}
	return err
}

// update changes the state under the lock, and returns it as it was before.
func (k *Timekeeper) update(change func(*state)) state {
	k.tracker.mu.Lock()
	defer k.tracker.mu.Unlock()
	was := k.state
	change(&k.state)
	return was
}

func (k *Timekeeper) read() state { return k.update(func(*state) {}) }

// signal leaves a value for c's reader, unless one is waiting.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
