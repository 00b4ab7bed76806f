package referee_test

import (
	"context"
	"io"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/strategy/notation"
)

func need(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// A link counts and delays what is sent to the test server. Each message is answered, so it is a round trip.
type link struct {
	delay time.Duration
	trips atomic.Int64
}

// open returns a new PostgreSQL database that is reached through the link.
func (l *link) open(tb testing.TB) storagetest.Database {
	return storagetest.Relayed(tb, l.carry, func(from, to net.Conn) { _, _ = io.Copy(to, from); to.Close() })
}

func (l *link) carry(from, to net.Conn) {
	defer to.Close()
	for buffer := make([]byte, 1<<16); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		l.trips.Add(1)
		time.Sleep(l.delay)
		_, _ = to.Write(buffer[:n]) // the other direction notices a failure
	}
}

func refereeAt(tb testing.TB, db storagetest.Database) *referee.Referee {
	store, err := abilities.Open(tb.Context(), string(db), nil)
	need(tb, err)
	tb.Cleanup(func() { need(tb, store.Close()) })
	return New(store).Referee
}

// longGame starts a game of 99 moves, each of which takes one token.
func longGame(ctx context.Context, r *referee.Referee, host, guest match.Player) (*referee.Match, error) {
	setup, err := notation.ParseSetup("99 take 1")
	if err != nil {
		return nil, err
	}
	return startGame(ctx, r, host, guest, setup)
}

func startGame(ctx context.Context, r *referee.Referee, host, guest match.Player, setup notation.Setup) (*referee.Match, error) {
	m, err := r.Challenge(ctx, host, guest, Hall, match.Terms{Setup: setup, First: match.Host, Clock: Clock})
	if err != nil || m.AgainstBot() {
		return m, err
	}
	return r.Accept(ctx, m.ID, guest)
}

func TestPlainMoveTakesOneRoundTrip(t *testing.T) {
	var l link
	r := refereeAt(t, l.open(t))
	for _, c := range []struct {
		guest match.Player
		setup string
	}{
		{Ben, "99 take 1"},
		{Perfect, "take 1-4"},
		{Perfect, "99 take 1"},
	} {
		setup, err := notation.ParseSetup(c.setup)
		need(t, err)
		var m *referee.Match
		var asExpected int // now and then a move also prepares its statement, or pings a connection that was idle
		for moves := 0; moves < 10; {
			if m == nil || m.Over() || !m.Game().Position.Board(0).HasMove() {
				m, err = startGame(t.Context(), r, Ada, c.guest, setup)
				need(t, err)
			}
			before := l.trips.Load()
			m, err = takeOne(t.Context(), r, m)
			need(t, err)
			if !m.Over() {
				moves++
			}
			if l.trips.Load() == before+1 {
				asExpected++
			}
		}
		if asExpected < 7 {
			t.Errorf("in %s against %s, %d of 10 moves took one round trip", c.setup, c.guest.ID, asExpected)
		}
	}
}

func takeOne(ctx context.Context, r *referee.Referee, m *referee.Match) (*referee.Match, error) {
	return r.Move(ctx, m.ID, m.Players[m.Game().ToMove()].ID, m.Turn(), "A1")
}

// BenchmarkMoves plays long games between people, with their starts and ends, one and 16 at a time.
func BenchmarkMoves(b *testing.B) {
	for _, place := range []struct {
		name string
		open func(testing.TB) storagetest.Database
	}{{"sqlite", storagetest.SQLite}, {"postgres", storagetest.Postgres}, {"postgres 1ms away", (&link{delay: time.Millisecond}).open}} {
		for _, games := range []int{1, 16} {
			b.Run(place.name+"/"+strconv.Itoa(games), func(b *testing.B) {
				r := refereeAt(b, place.open(b))
				var moves atomic.Int64
				var playing sync.WaitGroup
				b.ResetTimer()
				for i := range games {
					host := match.Player{ID: strconv.Itoa(100 + i), Name: "Host"}
					guest := match.Player{ID: strconv.Itoa(200 + i), Name: "Guest"}
					playing.Go(func() {
						var m *referee.Match
						var err error
						for err == nil && moves.Add(1) <= int64(b.N) {
							if m == nil || m.Over() {
								m, err = longGame(b.Context(), r, host, guest)
							}
							if err == nil {
								m, err = takeOne(b.Context(), r, m)
							}
						}
						if err != nil {
							b.Error(err)
						}
					})
				}
				playing.Wait()
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
			})
		}
	}
}
