package presence

import (
	"context"
	"fmt"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/bookmark"
	"github.com/nimbot/nimbot/storage/storagetest"
)

var whole = storage.Shard{Count: 1}

// A machine has a database and a system clock that can be set back, in simulated time.
type machine struct {
	*testing.T
	db     storagetest.Database
	store  *storage.Store
	behind time.Duration
}

func onMachine(t *testing.T, name string, test func(*machine)) {
	t.Run(name, func(t *testing.T) {
		storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
			synctest.Test(t, func(t *testing.T) {
				store, err := abilities.Open(t.Context(), string(db), nil)
				m := &machine{T: t, db: db, store: store}
				m.ok(err)
				defer store.Close()
				test(m)
			})
		})
	})
}

func (m *machine) ok(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *machine) now() time.Time { return time.Now().Add(-m.behind) }

func (m *machine) process() *Tracker {
	t := New(m.store, slog.New(slog.DiscardHandler), func(context.Context, string) error { return nil })
	t.systemClock = m.now
	return t
}

func (m *machine) sweep(shard storage.Shard, seconds int, processes ...*Tracker) {
	for i := range seconds + 1 {
		time.Sleep(time.Duration(min(i, 1)) * time.Second)
		for _, p := range processes {
			m.ok(p.Timekeeper(shard).Sweep(m.Context()))
		}
	}
}

// turn starts a clock of a minute.
func (m *machine) turn(id string) {
	m.db.Exec(m.T, `INSERT INTO matches (id, guild_id, lane, channel_id, locale, host_id, host_name, guest_id, guest_name, setup, first_seat,
		clock_ms, rated, rematch_of, created_at, status, deadline, allowance_ms, version, shown_version, board_channel_id, board_message_id)
		VALUES ($1, '', 0, '', '', '', '', '', '', '', 0, 60000, 0, '', 0, 'live', $2, 60000, 1, 1, '', '')`, id, m.now().Add(time.Minute).UnixMilli())
}

func (m *machine) wantLeft(want string) {
	m.Helper()
	waits, err := m.store.Waits(m.Context(), whole, 1<<60)
	m.ok(err)
	var left []time.Duration
	for _, w := range waits {
		left = append(left, time.UnixMilli(w.Deadline).Sub(m.now()))
	}
	if got := fmt.Sprint(left); got != want {
		m.Errorf("time left: %s, want %s", got, want)
	}
}

func TestAClockSetBackGivesAndTakesNoTime(t *testing.T) {
	for _, jump := range []time.Duration{500 * time.Millisecond, 10 * time.Second, 400 * 24 * time.Hour} {
		onMachine(t, jump.String(), func(m *machine) {
			p := m.process()
			m.turn("old")
			m.sweep(whole, 20, p)
			m.behind += jump
			m.turn("begun before the jump is noticed")
			time.Sleep(time.Second)
			m.sweep(whole, 4, p)
			m.wantLeft("[35s 55s]")

			m.behind += jump + time.Hour // between two runs, and with another shard count
			half := storage.Shard{Count: 2}
			m.sweep(half, 4, m.process())
			m.wantLeft("[31s 51s]")
			p = m.process() // the first count's sighting is older, but shows a later time
			m.sweep(whole, 0, p)
			m.wantLeft("[31s 51s]")

			p.Timekeeper(whole).Away(time.Now())
			time.Sleep(time.Minute)
			m.behind += time.Hour
			m.sweep(whole, 0, p)
			m.wantLeft("[31s 51s]")

			m.behind = 0
			m.sweep(whole, 0, p)
			m.wantLeft("[31s 51s]")
		})
	}
}

func TestPuttingTheClockRightBringsNoErasureForward(t *testing.T) {
	onMachine(t, "a year", func(m *machine) {
		p := m.process()
		m.sweep(whole, 0, p)
		m.behind = 365 * 24 * time.Hour
		m.sweep(whole, 0, p)
		m.ok(m.store.NoteRemoval(m.Context(), "7", m.now().UnixMilli()))
		m.sweep(whole, 4, p)
		m.behind = 0
		for _, when := range []string{"before the next sweep", "after it"} {
			removals, err := m.store.Removals(m.Context())
			m.ok(err)
			waited, err := m.store.RemovalWait(m.Context(), removals[0], m.now().UnixMilli())
			m.ok(err)
			if waited != 4*time.Second {
				m.Errorf("%s the removal has waited %v, want 4s", when, waited)
			}
			m.sweep(whole, 0, m.process())
		}
	})
}

// run runs a shard in a process of its own.
func (m *machine) run(p *Tracker, shard storage.Shard) (stop func()) {
	ctx, cancel := context.WithCancel(m.Context())
	done := make(chan struct{})
	go func() { p.Timekeeper(shard).Run(ctx); close(done) }()
	return func() { cancel(); <-done }
}

func TestBookmarksExpireUnlessUsed(t *testing.T) {
	onMachine(t, "90 days", func(m *machine) {
		const day = 24 * time.Hour
		pass := func(d time.Duration, key string, kept bool) {
			m.Helper()
			time.Sleep(d)
			stop := m.run(m.process(), whole)
			time.Sleep(61 * time.Second)
			stop()
			if _, err := bookmark.Text(m.Context(), m.store, key); (err == nil) != kept {
				m.Errorf("bookmark %s: %v, want it kept: %v", key, err, kept)
			}
		}
		m.db.Exec(m.T, `INSERT INTO bookmarks (id, notation) VALUES ('released', ''), ('released and unused', '')`)
		m.ok(bookmark.Save(m.Context(), m.store, "unused", ""))
		pass(0, "released", true)
		pass(89*day, "released", true)
		pass(2*day, "released", true)
		pass(0, "unused", false)
		pass(0, "released and unused", false)
	})
}
