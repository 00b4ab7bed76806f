package bot_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime/pprof"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first simulation")
	runs      = flag.Uint64("runs", 1, "how many simulations to run, each with the next seed")
)

// A simulation is a world in which a crowd plays while one thing after another goes wrong. The seed
// fixes the troubles and each table's dice. Deals and the order of goroutines differ from run to run.
type simulation struct {
	*World
	seed        uint64
	dice        *rand.Rand
	tables      []*table
	club        *table      // its people hold tournaments
	track, duel *table      // see seatContests
	lastCall    atomic.Bool // the club begins no more of them
	record      *record
	drawings    atomic.Int64 // changes of a board that were seen
}

func TestSimulation(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*runs; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			w := NewWorldOf(t, discordtest.Options{AckWindow: LongestWait, UserInstall: true})
			s := &simulation{World: w, seed: seed, dice: rand.New(rand.NewPCG(seed, 0)), record: newRecord()}
			s.seatCrowd()
			s.seatClub()
			s.seatContests()
			s.start()
			s.endure()
			s.finishTournaments()
			s.finishContests()
			s.comeBack()
			s.checkBoardsCatchUp()
			s.checkHistory()
			s.checkNotices()
			s.Stop()
			s.checkGoroutinesEnd()
		})
	}
}

// start restarts the bot under a label, which every goroutine that it starts inherits.
func (s *simulation) start() {
	pprof.Do(s.T.Context(), pprof.Labels("bot", s.Dir), func(context.Context) { s.Restart() })
}

// endure lets the crowd play through every trouble, and leaves Discord and the database in order.
func (s *simulation) endure() {
	ctx, cancel := context.WithCancel(s.T.Context())
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer cancel()
	crowd.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(3 * time.Millisecond) {
			s.look()
		}
	})
	for _, table := range s.tables {
		crowd.Go(func() { table.play(ctx) })
	}
	crowd.Go(func() { s.club.organise(ctx) })
	crowd.Go(func() { s.track.race(ctx) })
	crowd.Go(func() { s.duel.level(ctx) })

	troubles := []func(){
		s.start, s.jumpClock, s.dropGateway, s.expire, s.ageChallenges,
		s.failing("INSERT ON events"), s.failing("INSERT ON results"), s.failing("UPDATE OF shown_version ON matches"),
	}
	s.dice.Shuffle(len(troubles), func(i, j int) { troubles[i], troubles[j] = troubles[j], troubles[i] })
	s.failCalls(0.1)
	for _, trouble := range troubles {
		s.playOn()
		s.skipBreaks()
		trouble()
	}
	s.playOn()
	s.outage() // last, so that some boards are left with no press to mend them
}

// playOn waits for progress and not for a time, so that a slow machine tests as much as a fast one.
func (s *simulation) playOn() {
	goal := s.drawings.Load() + 40 + s.dice.Int64N(40)
	s.Eventually("play goes on", func() bool { return s.drawings.Load() >= goal })
}

// moment lets a trouble last that may stop all progress.
func (s *simulation) moment() { time.Sleep(time.Duration(50+s.dice.IntN(200)) * time.Millisecond) }

// failCalls makes a share of the calls to Discord go wrong.
func (s *simulation) failCalls(share float64) {
	faults := []discordtest.Fault{
		{Status: http.StatusInternalServerError}, {Status: http.StatusServiceUnavailable},
		{Drop: true}, {LoseReply: true}, {LoseReply: true}, {Delay: 30 * time.Millisecond},
		{RetryAfter: 20 * time.Millisecond}, {RetryAfter: 20 * time.Millisecond, Global: true},
	}
	var mu sync.Mutex
	dice := rand.New(rand.NewPCG(s.dice.Uint64(), 0))
	s.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		mu.Lock()
		defer mu.Unlock()
		switch call.Route {
		case discordtest.RouteGateway, discordtest.RouteApplication, discordtest.RouteCommands:
			// Signing in backs off by whole seconds, which would leave little time for play.
		default:
			if dice.Float64() < share {
				fault := pick(dice, faults...)
				if fault.LoseReply {
					s.record.lose(call)
				}
				return fault
			}
		}
		return discordtest.Fault{}
	})
}

// outage fails every call for longer than the bot retries one, and then none.
func (s *simulation) outage() {
	s.Discord.SetFault(func(discordtest.Call) discordtest.Fault { return discordtest.Fault{Status: http.StatusBadGateway} })
	time.Sleep(Tick)
	s.Discord.SetFault(nil)
}

func (s *simulation) dropGateway() {
	if code := pick(s.dice, 0, 4000, 4009, -1); code >= 0 {
		s.Discord.Disconnect(code)
	} else {
		s.Discord.RequestReconnect()
	}
}

// failing returns a trouble in which the database refuses one kind of write.
func (s *simulation) failing(write string) func() {
	return func() {
		s.Exec("CREATE TRIGGER broken BEFORE " + write + " BEGIN SELECT RAISE(ABORT, 'disk trouble'); END")
		s.moment()
		s.Exec("DROP TRIGGER broken")
	}
}

// jumpClock keeps the bot down for longer than any clock allows, by moving the stored times back.
func (s *simulation) jumpClock() {
	down := time.Duration(8+s.dice.IntN(30)) * 24 * time.Hour
	s.Stop()
	s.Exec("UPDATE matches SET deadline = deadline - ?", down.Milliseconds())
	s.Exec("UPDATE shards SET seen_at = seen_at - ?", down.Milliseconds())
	s.Discord.ExpireTokens()
	s.Discord.Advance(down)
	s.start()
}

// ageChallenges makes the challenges that wait look as if they were made a minute ago.
func (s *simulation) ageChallenges() {
	s.Exec("UPDATE matches SET created_at = created_at - 60000, version = version + 1 WHERE status = 'pending'")
}

// expire uses up the time in one table's matches, and in more until a player has lost by it.
func (s *simulation) expire() {
	s.Eventually("a clock runs out", func() bool {
		place, matches := pick(s.dice, s.tables...).place, s.matches()
		for _, m := range matches {
			if m.Place.Channel == place.ID && !m.Over() {
				s.record.expired[m.ID]++
				s.Exec("UPDATE matches SET deadline = ?, version = version + 1 WHERE id = ? AND deadline IS NOT NULL",
					time.Now().Add(-time.Hour).UnixMilli(), m.ID)
			}
		}
		s.moment()
		return slices.ContainsFunc(matches, func(m *referee.Match) bool { return m.Game() != nil && m.Game().Reason == match.TimedOut })
	})
}

func pick[T any](dice *rand.Rand, among ...T) T { return among[dice.IntN(len(among))] }
