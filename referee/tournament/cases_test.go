package tournament_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tournament"
)

func TestTournamentAbsences(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		terms := c.cupTerms(tournament.Swiss)
		terms.Rated = true
		k := c.openCup(terms, 8).start()
		sets := k.live()
		for _, m := range sets {
			c.post(m)
		}
		c.nibble(sets[0]) // and its guest is absent; in the next the host is, and in the third both are
		c.Must(c.Resign(c.Context(), sets[3].ID, sets[3].Players[match.Host].ID, 1))
		c.Must(c.Resign(c.Context(), sets[3].ID, sets[3].Players[match.Host].ID, 2))
		c.RunFor(Whole, Clock+8*time.Second)
		Equal(c, "over after one clock", c.Load(sets[0]).Over(), true)
		Equal(c, "over at the guest's first move", c.nibble(c.Load(sets[1])).Over(), true)
		c.RunFor(Whole, Clock+8*time.Second)
		stored, _, err := db.New(c.Store).Tournament(c.Context(), k.id)
		c.OK(err)
		for i, want := range []struct {
			points [2]int
			absent [2]bool
			rated  bool
		}{
			{[2]int{2, 0}, [2]bool{false, true}, true},
			{[2]int{0, 2}, [2]bool{true, false}, true},
			{[2]int{0, 0}, [2]bool{true, true}, false},
			{[2]int{0, 2}, [2]bool{true, false}, true},
		} {
			p := k.read().Pairings[0][i]
			Equal(c, "points", p.Points, want.points)
			Equal(c, "absent", stored.Pairings[i].Absent, want.absent)
			Equal(c, "rated", c.Load(sets[i]).WasRated(), want.rated)
		}
		c.RunFor(Whole, roundBreak)
		Equal(c, "pairings of the three who are left", len(k.read().Pairings[1]), 2)
		k.playOut()

		k = c.startCup(tournament.Knockout, 2)
		c.post(k.live()[0])
		c.RunFor(Whole, 2*Clock+16*time.Second)
		k.table("0:0- 1:0-")
		Equal(c, "status with nobody left", k.read().Status, tournament.Finished)
		c.Sound()
	})
}

func TestTournamentEveryoneButOneLeaves(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		for _, format := range []tournament.Format{tournament.RoundRobin, tournament.Swiss, tournament.Knockout} {
			k := c.startCup(format, 4)
			for i := range 3 {
				c.OK(k.leave(Person(i)))
			}
			end := k.read()
			if winners := end.Winners(); !end.Over() || len(winners) != 1 || winners[0].Player != Person(3) {
				c.Errorf("%s is %s, won by %v", format, end.Status, winners)
			}
		}
		c.Sound()
	})
}

func TestTournamentLeaverKeepsTheirGameButDoesNotGoOn(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.startCup(tournament.Knockout, 4)
		m := c.winGame(c.post(k.live()[0]), match.Host)
		c.RunFor(Whole, 8*time.Second) // on the guest's clock
		unjam := c.DB.Jam(c.T, "INSERT ON events", "true")
		c.OK(k.leave(m.Players[match.Host]))
		unjam()
		c.RunFor(Whole, 0)
		p := k.read().Pairings[0][0]
		Equal(c, "points", p.Points, [2]int{1, 2}) // they have also given up the decider
		Equal(c, "who goes on", p.GoesOn, match.Guest)
		c.is(k.join(m.Players[match.Host]), tournament.ErrStarted)
		k.playOut()
	})
}

func TestTournamentLateJoinAndRejoin(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.startCup(tournament.Swiss, 5)
		c.OK(k.leave(Person(1)))
		k.playRound()
		c.OK(k.join(Person(1)))
		c.OK(k.join(Person(5)))
		k.playRound()
		c.is(k.join(Person(6)), tournament.ErrStarted)
		Equal(c, "sets of the last round", len(k.live()), 3)
		k.playOut()
	})
}

func TestTournamentOutlivesItsHostAndPlayers(t *testing.T) {
	t.Parallel()
	for name, remove := range map[string]func(*club, match.Player) error{
		"forget":  func(c *club, p match.Player) error { return c.Forget(p) },
		"exclude": func(c *club, p match.Player) error { return c.Tables.Exclude(c.Context(), Hall.Guild, p, true) },
	} {
		t.Run(name, func(t *testing.T) {
			inClub(t, func(c *club) {
				ctx, k := c.Context(), c.openCup(c.cupTerms(tournament.RoundRobin), 5)
				c.OK(c.People.NoteDeparture(ctx, Hall.Guild, Ada.ID))
				c.OK(remove(c, Ada))
				c.OK(remove(c, Person(4)))
				k.table("0:0 1:0 2:0 3:0")
				refusal := tournament.ErrNotOrganiser
				if name == "exclude" {
					refusal = tournament.ErrExcluded
					c.is(k.join(Person(4)), refusal)
					c.OK(c.Forget(Person(4)))
					c.is(k.join(Person(4)), refusal)
					c.is(ErrorOf(c.Tournaments.Open(ctx, Ada, Attic, c.cupTerms(""))), refusal)
				}
				c.is(ErrorOf(c.Tournaments.Start(ctx, k.id, tournament.Organiser{ID: Ada.ID})), refusal)
				c.OK(ErrorOf(c.Tournaments.Start(ctx, k.id, tournament.Organiser{ID: Cy.ID, Admin: true})))
				c.RunFor(Whole, 0)
				k.playRound()

				c.OK(remove(c, Person(0)))
				c.RunFor(Whole, 0)
				Equal(c, "live sets", len(k.live()), 1)
				end := k.playOut()
				last := end.Standings[3]
				Equal(c, "winner", end.Winners()[0].Player, Person(1))
				Equal(c, "withdrawn with the first round's points", last.Withdrawn && last.Points == 2, true)
				for _, p := range []match.Player{end.Host, last.Player} {
					Equal(c, "erased", p.IsForgotten() && p.Name == "", name == "forget")
				}
			})
		})
	}
}

func TestTournamentGoesOnPastAdminsAndDamage(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		ctx, k := c.Context(), c.startCup(tournament.Knockout, 4)
		sets := k.live()
		for _, m := range sets {
			c.winGame(c.post(m), match.Guest)
		}
		again := c.Must(c.End(ctx, Hall.Guild, sets[0].ID, 2))
		c.Refused(referee.ErrStale)(c.End(ctx, Hall.Guild, sets[0].ID, 2))
		c.winGame(again, match.Guest)
		c.Tamper(`UPDATE events SET data = 'nonsense' WHERE match_id = $1 AND seq = 1`, sets[1].ID)
		c.Restart(0)
		c.OK(c.Tables.EndSeason(ctx, Hall.Guild, 1))
		c.RunFor(Whole, Clock+2*roundBreak) // the sweep meets the damage when the clock runs out
		for i, p := range k.read().Pairings[0] {
			Equal(c, "points", p.Points, [2]int{0, 2 - i})
			Equal(c, "who goes on", p.GoesOn, match.Guest)
		}
		k.playRound()
		winner := k.read().Winners()[0].Player
		Equal(c, "titles in the new season", c.StatsOf(winner).Titles, 1)

		k = c.startCup(tournament.Swiss, 4)
		sets = k.live()
		c.winGame(c.post(sets[0]), match.Host)
		c.OK(ErrorOf(c.Tournaments.Cancel(ctx, k.id, tournament.Organiser{ID: Cy.ID, Admin: true})))
		for _, m := range sets {
			Equal(c, "a cancelled tournament's set", c.Load(m).Cause, match.Ended)
		}
		c.RunFor(Whole, roundBreak)
		end := k.read()
		Equal(c, "rounds", end.Round, 1)
		Equal(c, "winners", len(end.Winners()), 0)
		Equal(c, "points", end.Pairings[0][0].Points, [2]int{1, 0})
		Equal(c, "still due", end.Card.Deadline.IsZero(), true)
	})
}

func TestTournamentSeatsBusyPlayers(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		ctx, rival := c.Context(), Person(0)
		for i := range storage.MostSeats - 1 {
			c.Must(c.Challenge(ctx, rival, Perfect, referee.Place{Guild: Hall.Guild, Channel: strconv.Itoa(i)}, c.Terms("3 4 5")))
		}
		own := c.Begin(rival, c.Rated("nim"))
		time.Sleep(time.Second)
		k := c.openCup(c.cupTerms(tournament.Swiss), 1)
		c.OK(k.join(Ada))
		set := c.post(k.start().live()[0])
		found, err := c.UnfinishedMatches(ctx, rival.ID, Hall)
		c.OK(err)
		Equal(c, "it is among their matches", slices.ContainsFunc(found, func(m *referee.Match) bool { return m.ID == set.ID }), true)
		k.playOut()
		Equal(c, "their own set", c.Load(own).Status, match.Live)
	})
}

func TestTournamentRatingsAndQuota(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		pair := func(rated bool) *referee.Match {
			terms := c.cupTerms(tournament.Knockout)
			terms.Rated = rated
			k := c.openCup(terms, 2).start()
			m := k.live()[0]
			k.playOut()
			return c.Load(m)
		}
		for i, rated := range []bool{false, true, true, true} {
			m := pair(rated)
			Equal(c, "rated", m.WasRated(), rated)
			Equal(c, "rated sets", c.Standing(Person(0)).Sets(), i)
		}
		c.Refused(referee.ErrEnoughSets)(c.Challenge(c.Context(), Person(0), Person(1), Hall, c.Rated("nim")))
		m := pair(true)
		Equal(c, "unrated, and says so", !m.WasRated() && m.OverQuota, true)

		k := c.openCup(c.cupTerms(tournament.Knockout), 0)
		for _, p := range []match.Player{Person(1), Cy, Person(0)} {
			c.OK(k.join(p))
		}
		first := k.start().read().Pairings[0]
		Equal(c, "the bye", first[0].Players, [2]match.Player{Person(0)})
		for _, e := range k.read().Standings {
			Equal(c, e.Name+"'s seed", e.Seed, map[match.Player]int{Person(0): 1, Cy: 2, Person(1): 3}[e.Player])
		}
	})
}

func TestTournamentRoundDoesNotSaveARemovedServer(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		ctx, k := c.Context(), c.startCup(tournament.Swiss, 4)
		removal := storage.Removal{Guild: Hall.Guild, At: time.Now().UnixMilli()}
		c.OK(c.Store.NoteRemoval(ctx, Hall.Guild, removal.At))
		k.playRound()
		Equal(c, "round", k.read().Round, 2)
		c.OK(c.Store.EraseGuild(ctx, removal))
		c.is(ErrorOf(c.Tournaments.Tournament(ctx, k.id)), tournament.ErrUnknown)
		c.Sound()
	})
}

func TestVerifyRecomputesTournaments(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		c.startCup(tournament.Knockout, 4).playOut()
		const first = ` WHERE round = 1 AND host_seed = 1`
		for _, harm := range []struct{ do, undo, want string }{
			{`UPDATE pairings SET host_points = 1` + first, `UPDATE pairings SET host_points = 2` + first, "the moves say"},
			{`UPDATE pairings SET through_seed = 4` + first, `UPDATE pairings SET through_seed = 1` + first, "the wrong player went on"},
			{`UPDATE pairings SET guest_seed = 9` + first, `UPDATE pairings SET guest_seed = 4` + first, "does not exist"},
			{`UPDATE pairings SET match_id = match_id || '!'`, `UPDATE pairings SET match_id = RTRIM(match_id, '!')`, "no round of its tournament"},
			{`UPDATE tournaments SET format = 'round-robin'`, `UPDATE tournaments SET format = 'knockout'`, "round 1 does not follow"},
			{`UPDATE tournament_players SET winner = 1 - winner`, `UPDATE tournament_players SET winner = 1 - winner`, "the results say [1]"},
			{`UPDATE tournaments SET status = 'running'`, `UPDATE tournaments SET status = 'finished'`, "waits for nothing"},
		} {
			c.DB.Exec(c.T, harm.do)
			audit, err := c.Archive.Verify(c.Context())
			if c.OK(err); !strings.Contains(strings.Join(audit.Faults, "\n"), harm.want) {
				c.Errorf("after %s, verify says %q, want %q", harm.do, audit.Faults, harm.want)
			}
			c.DB.Exec(c.T, harm.undo)
		}
		c.Sound()
	})
}

func TestTournamentIsLeftEvenIfForgettingStopsHalfWay(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.startCup(tournament.Knockout, 2)
		m := c.winGame(c.post(k.live()[0]), match.Guest) // at 1-1, thinking time favours the guest
		c.RunFor(Whole, 5*time.Second)
		m = c.nibble(m)
		c.RunFor(Whole, 20*time.Second)
		m = c.nibble(m)
		unjam := c.DB.Jam(c.T, "INSERT ON forgettings", "true")
		if c.BeginForgetting(c.Context(), m.Players[match.Guest].ID) == nil {
			c.Fatal("the erasure went through")
		}
		unjam()
		c.RunFor(Whole, 0)
		Equal(c, "who goes on", k.read().Pairings[0][0].GoesOn, match.Host)
	})
}

func TestOnlyAQuickKnockoutGoesToADecider(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		level := func(format tournament.Format, clock time.Duration) (cup, *referee.Match) {
			terms := c.cupTerms(format)
			terms.Clock, terms.Rated = clock, clock == Clock
			k := c.openCup(terms, 2).start()
			return k, c.winGame(c.winGame(c.post(k.live()[0]), match.Host), match.Guest)
		}
		for format, clock := range map[tournament.Format]time.Duration{tournament.Swiss: Clock, tournament.Knockout: 10 * time.Minute} {
			_, m := level(format, clock)
			Equal(c, "over", m.Over() && m.Decider == nil, true)
			c.RunFor(Whole, time.Second)
		}
		k, m := level(tournament.Knockout, Clock)
		c.RunFor(Whole, 8*time.Second)
		c.Sound()
		redealt := c.Must(c.End(c.Context(), Hall.Guild, m.ID, m.Turn().Game))
		c.RunFor(Whole, 8*time.Second)
		c.Refused(referee.ErrStale)(c.Decide(c.Context(), m.ID, m.Players[1].ID, m.Turn(), 0, time.Now()))
		c.Must(c.Decide(c.Context(), m.ID, m.Players[1].ID, redealt.Turn(), redealt.Decider.Question.Right, time.Now()))
		c.RunFor(Whole, 8*time.Second)
		Equal(c, "champion", k.read().Winners()[0].Player, m.Players[1])
		c.Sound()
	})
}
