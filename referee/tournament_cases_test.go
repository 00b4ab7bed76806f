package referee_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/tournament"
)

func TestTournamentAbsences(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		terms := c.cupTerms(referee.Swiss)
		terms.Rated = true
		k := c.openCup(terms, 8).start()
		sets := k.live()
		for _, m := range sets {
			c.post(m)
		}
		c.nibble(sets[0]) // and its guest is absent; in the next the host is, and in the third both are
		c.must(c.Resign(c.Context(), sets[3].ID, sets[3].Players[match.Host].ID, 1))
		c.must(c.Resign(c.Context(), sets[3].ID, sets[3].Players[match.Host].ID, 2))
		c.run(whole, clock+8*time.Second)
		equal(c, "over after one clock", c.load(sets[0]).Over(), true)
		equal(c, "over at the guest's first move", c.nibble(c.load(sets[1])).Over(), true)
		c.run(whole, clock+8*time.Second)
		stored, _, err := tournament.New(c.store).Tournament(c.Context(), k.id)
		c.ok(err)
		for i, want := range []struct {
			points [2]int
			absent [2]bool
			rated  bool
		}{
			{[2]int{2, 0}, [2]bool{false, true}, false},
			{[2]int{0, 2}, [2]bool{true, false}, false},
			{[2]int{0, 0}, [2]bool{true, true}, false},
			{[2]int{0, 2}, [2]bool{true, false}, true},
		} {
			p := k.read().Pairings[0][i]
			equal(c, "points", p.Points, want.points)
			equal(c, "absent", stored.Pairings[i].Absent, want.absent)
			equal(c, "rated", c.load(sets[i]).WasRated(), want.rated)
		}
		c.run(whole, roundBreak)
		equal(c, "pairings of the three who are left", len(k.read().Pairings[1]), 2)
		k.playOut()

		k = c.startCup(referee.Knockout, 2)
		c.post(k.live()[0])
		c.run(whole, 2*clock+16*time.Second)
		k.table("0:0- 1:0-")
		equal(c, "status with nobody left", k.read().Status, referee.TournamentFinished)
		c.sound()
	})
}

func TestTournamentEveryoneButOneLeaves(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		for _, format := range []referee.TournamentFormat{referee.RoundRobin, referee.Swiss, referee.Knockout} {
			k := c.startCup(format, 4)
			for i := range 3 {
				c.ok(k.leave(person(i)))
			}
			end := k.read()
			if winners := end.Winners(); !end.Over() || len(winners) != 1 || winners[0].Player != person(3) {
				c.Errorf("%s is %s, won by %v", format, end.Status, winners)
			}
		}
		c.sound()
	})
}

func TestTournamentLeaverKeepsTheirGameButDoesNotGoOn(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.startCup(referee.Knockout, 4)
		m := c.winGame(c.post(k.live()[0]), match.Host)
		c.run(whole, 8*time.Second) // on the guest's clock
		unjam := c.db.Jam(c.T, "INSERT ON events", "true")
		c.ok(k.leave(m.Players[match.Host]))
		unjam()
		c.run(whole, 0)
		p := k.read().Pairings[0][0]
		equal(c, "points", p.Points, [2]int{1, 1})
		equal(c, "who goes on", p.GoesOn, match.Guest)
		c.is(k.join(m.Players[match.Host]), referee.ErrTournamentStarted)
		k.playOut()
	})
}

func TestTournamentLateJoinAndRejoin(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.startCup(referee.Swiss, 5)
		c.ok(k.leave(person(1)))
		k.playRound()
		c.ok(k.join(person(1)))
		c.ok(k.join(person(5)))
		k.playRound()
		c.is(k.join(person(6)), referee.ErrTournamentStarted)
		equal(c, "sets of the last round", len(k.live()), 3)
		k.playOut()
	})
}

func TestTournamentOutlivesItsHostAndPlayers(t *testing.T) {
	t.Parallel()
	for name, remove := range map[string]func(*club, match.Player) error{
		"forget":  func(c *club, p match.Player) error { return c.Forget(c.Context(), p.ID) },
		"exclude": func(c *club, p match.Player) error { return c.Exclude(c.Context(), hall.Guild, p, true) },
	} {
		t.Run(name, func(t *testing.T) {
			inClub(t, func(c *club) {
				ctx, k := c.Context(), c.openCup(c.cupTerms(referee.RoundRobin), 5)
				c.ok(c.NoteDeparture(ctx, hall.Guild, ada.ID))
				c.ok(remove(c, ada))
				c.ok(remove(c, person(4)))
				k.table("0:0 1:0 2:0 3:0")
				refusal := referee.ErrNotOrganiser
				if name == "exclude" {
					refusal = referee.ErrExcluded
					c.is(k.join(person(4)), refusal)
					c.ok(c.Forget(ctx, person(4).ID))
					c.is(k.join(person(4)), refusal)
					c.is(errorOf(c.OpenTournament(ctx, ada, attic, c.cupTerms(""))), refusal)
				}
				c.is(errorOf(c.StartTournament(ctx, k.id, referee.Organiser{ID: ada.ID})), refusal)
				c.ok(errorOf(c.StartTournament(ctx, k.id, referee.Organiser{ID: cy.ID, Admin: true})))
				c.run(whole, 0)
				k.playRound()

				c.ok(remove(c, person(0)))
				c.run(whole, 0)
				equal(c, "live sets", len(k.live()), 1)
				end := k.playOut()
				last := end.Standings[3]
				equal(c, "winner", end.Winners()[0].Player, person(1))
				equal(c, "withdrawn with the first round's points", last.Withdrawn && last.Points == 2, true)
				for _, p := range []match.Player{end.Host, last.Player} {
					equal(c, "erased", p.IsForgotten() && p.Name == "", name == "forget")
				}
			})
		})
	}
}

func TestTournamentGoesOnPastAdminsAndDamage(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		ctx, k := c.Context(), c.startCup(referee.Knockout, 4)
		sets := k.live()
		for _, m := range sets {
			c.winGame(c.post(m), match.Guest)
		}
		c.must(c.End(ctx, hall.Guild, sets[0].ID))
		c.tamper(`UPDATE events SET data = 'nonsense' WHERE match_id = $1 AND seq = 1`, sets[1].ID)
		c.restart(0)
		c.ok(c.EndSeason(ctx, hall.Guild, 1))
		c.run(whole, clock+2*roundBreak) // the sweep meets the damage when the clock runs out
		for _, p := range k.read().Pairings[0] {
			equal(c, "points", p.Points, [2]int{0, 1})
			equal(c, "who goes on", p.GoesOn, match.Guest)
		}
		k.playRound()
		winner := k.read().Winners()[0].Player
		equal(c, "titles in the new season", c.stats(winner).Titles, 1)

		k = c.startCup(referee.Swiss, 4)
		sets = k.live()
		c.winGame(c.post(sets[0]), match.Host)
		c.ok(errorOf(c.CancelTournament(ctx, k.id, referee.Organiser{ID: cy.ID, Admin: true})))
		for _, m := range sets {
			equal(c, "a cancelled tournament's set", c.load(m).Cause, match.Ended)
		}
		c.run(whole, roundBreak)
		end := k.read()
		equal(c, "rounds", end.Round, 1)
		equal(c, "winners", len(end.Winners()), 0)
		equal(c, "points", end.Pairings[0][0].Points, [2]int{1, 0})
		equal(c, "still due", end.Card.Deadline.IsZero(), true)
	})
}

func TestTournamentSeatsBusyPlayers(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		ctx, rival := c.Context(), person(0)
		for i := range storage.MostSeats - 1 {
			c.must(c.Challenge(ctx, rival, perfect, referee.Place{Guild: hall.Guild, Channel: strconv.Itoa(i)}, c.terms("3 4 5")))
		}
		own := c.begin(rival, c.rated("nim"))
		time.Sleep(time.Second)
		k := c.openCup(c.cupTerms(referee.Swiss), 1)
		c.ok(k.join(ada))
		set := c.post(k.start().live()[0])
		equal(c, "the current match", c.must(c.Current(ctx, rival.ID, hall)).ID, set.ID)
		k.playOut()
		equal(c, "their own set", c.load(own).Status, match.Live)
	})
}

func TestTournamentRatingsAndQuota(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		pair := func(rated bool) *referee.Match {
			terms := c.cupTerms(referee.Knockout)
			terms.Rated = rated
			k := c.openCup(terms, 2).start()
			m := k.live()[0]
			k.playOut()
			return c.load(m)
		}
		for i, rated := range []bool{false, true, true, true} {
			m := pair(rated)
			equal(c, "rated", m.WasRated(), rated)
			equal(c, "rated sets", c.standing(person(0)).Sets(), i)
		}
		c.refused(referee.ErrEnoughSets)(c.Challenge(c.Context(), person(0), person(1), hall, c.rated("nim")))
		m := pair(true)
		equal(c, "unrated, and says so", !m.WasRated() && m.OverQuota, true)

		k := c.openCup(c.cupTerms(referee.Knockout), 0)
		for _, p := range []match.Player{person(1), cy, person(0)} {
			c.ok(k.join(p))
		}
		first := k.start().read().Pairings[0]
		equal(c, "the bye", first[0].Players, [2]match.Player{person(0)})
		for _, e := range k.read().Standings {
			equal(c, e.Name+"'s seed", e.Seed, map[match.Player]int{person(0): 1, cy: 2, person(1): 3}[e.Player])
		}
	})
}

func TestTournamentRoundDoesNotSaveARemovedServer(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		ctx, k := c.Context(), c.startCup(referee.Swiss, 4)
		removal := storage.Removal{Guild: hall.Guild, At: time.Now().UnixMilli()}
		c.ok(c.store.NoteRemoval(ctx, hall.Guild, removal.At))
		k.playRound()
		equal(c, "round", k.read().Round, 2)
		c.ok(c.store.EraseGuild(ctx, removal))
		c.is(errorOf(c.Tournament(ctx, k.id)), referee.ErrUnknownTournament)
		c.sound()
	})
}

func TestVerifyRecomputesTournaments(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		c.startCup(referee.Knockout, 4).playOut()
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
			c.db.Exec(c.T, harm.do)
			audit, err := referee.Verify(c.Context(), c.store)
			if c.ok(err); !strings.Contains(strings.Join(audit.Problems, "\n"), harm.want) {
				c.Errorf("after %s, verify says %q, want %q", harm.do, audit.Problems, harm.want)
			}
			c.db.Exec(c.T, harm.undo)
		}
		c.sound()
	})
}

func TestTournamentIsLeftEvenIfForgettingStopsHalfWay(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.startCup(referee.Knockout, 2)
		m := c.winGame(c.post(k.live()[0]), match.Guest) // at 1-1, thinking time favours the guest
		c.run(whole, 5*time.Second)
		m = c.nibble(m)
		c.run(whole, 20*time.Second)
		m = c.nibble(m)
		unjam := c.db.Jam(c.T, "INSERT ON forgettings", "true")
		if c.BeginForgetting(c.Context(), m.Players[match.Guest].ID) == nil {
			c.Fatal("the erasure went through")
		}
		unjam()
		c.run(whole, 0)
		equal(c, "who goes on", k.read().Pairings[0][0].GoesOn, match.Host)
	})
}
