package tournament_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament"
	"github.com/nimbot/nimbot/storage"
)

// An outcome is how a player comes out of a set. More is better in each.
type outcome struct {
	points, through, place, rating int
	lead                           time.Duration // in thinking time, which decides a level knockout
}

// TestSimulationOfTricks plays one set several times over. Up to some moment it goes alike, and from there a player
// plays on and loses, or resigns, stalls, leaves or has their data erased. None of those may do better than the first.
// Playing on takes them some seconds a move, though less than one clock in all, so a trick that saves time shows.
func TestSimulationOfTricks(t *testing.T) {
	t.Parallel()
	for seed := *FirstSeed; seed < *FirstSeed+*Runs; seed++ {
		inClub(t, func(c *club) {
			people := 0
			for scene := range uint64(24) {
				var playedOn outcome
				for _, trick := range []string{"", "resign", "stall", "leave", "forget"} {
					people += 2
					got := c.trySet(rand.New(rand.NewPCG(seed, scene)), people, trick)
					if trick == "" {
						playedOn = got
					}
					if got.points > playedOn.points || got.through > playedOn.through || got.place > playedOn.place || got.rating > playedOn.rating || got.lead > playedOn.lead {
						c.Errorf("seed %d, scene %d: to %s gives %+v, and to play on and lose %+v", seed, scene, trick, got, playedOn)
					}
				}
			}
			c.Sound()
		})
	}
}

// trySet holds a rated tournament of two newcomers. The trickster may win the first game, and then loses what is left.
func (c *club) trySet(dice *rand.Rand, first int, trick string) outcome {
	terms := c.cupTerms([]tournament.Format{tournament.Knockout, tournament.Knockout, tournament.Swiss}[dice.IntN(3)])
	terms.Rated, terms.Clock = true, 30*time.Second
	k := c.openCup(terms, 0)
	c.OK(k.join(Person(first)))
	c.OK(k.join(Person(first + 1)))
	m := k.start().live()[0]
	m, seat := c.post(m), match.Seat(dice.IntN(2))
	think := func(m *referee.Match) *referee.Match {
		c.RunFor(Whole, time.Duration(dice.IntN(7))*4*time.Second)
		return c.nibble(m)
	}
	if dice.IntN(3) > 0 {
		for m = c.rig(m, seat); len(m.Games) == 1; {
			m = think(m)
		}
	}
	m = c.rig(m, seat.Other())
	for range dice.IntN(3) {
		m = think(m)
	}
	who := m.Players[seat]
	for ; !m.Over(); m = c.Load(m) {
		switch mine := m.Game().ToMove() == seat; {
		case trick == "resign":
			c.Must(c.Resign(c.Context(), m.ID, who.ID, m.Turn().Game))
		case trick == "leave":
			c.OK(k.leave(who))
		case trick == "forget":
			c.OK(c.Forget(who))
		case m.Deciding():
			c.RunFor(Whole, 8*time.Second)
			c.Must(c.Decide(c.Context(), m.ID, m.Players[seat.Other()].ID, m.Turn(), m.Decider.Question.Right, time.Now()))
			c.RunFor(Whole, 4*time.Second)
		case trick == "stall" && mine:
			c.RunFor(Whole, 36*time.Second)
		case mine:
			c.RunFor(Whole, 5*time.Second)
			fallthrough
		default:
			c.nibble(c.rig(m, seat.Other()))
		}
	}
	c.RunFor(Whole, 0)
	t := k.read()
	set := t.Pairings[0][0]
	got := outcome{points: set.Points[seat], rating: 1500, lead: set.Thinking[seat.Other()] - set.Thinking[seat]}
	if set.GoesOn == seat {
		got.through = 1
	}
	if e, _ := t.Entrant(m.Players[seat].ID); e.Rank == 1 {
		got.place = 1
	}
	if m.WasRated() {
		got.rating = m.Ratings[seat].After.Value
	}
	return got
}

// rig gives a game that has had no move a deal of lone tokens, which one seat wins whatever is played.
func (c *club) rig(m *referee.Match, winner match.Seat) *referee.Match {
	deal := "1 1 1 1"
	if m.Game().First == winner {
		deal += " 1"
	}
	if len(m.Game().Plies) == 0 {
		c.Tamper(`UPDATE events SET data = $2 WHERE match_id = $1 AND seq = $3`, m.ID, deal, len(m.Log))
		c.Tamper(`UPDATE matches SET version = version + 1 WHERE id = $1`, m.ID)
	}
	return c.Load(m)
}

func TestALeaderWithNoSetLeftKeepsThePlace(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		for _, format := range []tournament.Format{tournament.RoundRobin, tournament.Swiss} {
			k := c.startCup(format, 4)
			for range k.read().Rounds - 1 {
				k.playRound()
			}
			for _, m := range k.live() {
				for seat := m.Seat(Person(0).ID); seat != match.Nobody && !m.Over(); {
					m = c.winGame(c.post(m), seat)
				}
			}
			c.is(k.leave(Person(0)), tournament.ErrDone)
			c.OK(c.People.NoteDeparture(c.Context(), Hall.Guild, Person(0).ID))
			k.playRound()
			Equal(c, fmt.Sprint("winner of the ", format), k.read().Winners()[0].Player, Person(0))
			c.Tamper(`UPDATE members SET departed = 0`)
			c.Tamper(`UPDATE scores SET hidden = 0`)
		}
	})
}

func TestWhoeverIsRemovedForfeitsButKeepsTheirRating(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		terms := c.cupTerms(tournament.Swiss)
		terms.Rated = true
		k := c.openCup(terms, 4).start()
		m := c.winGame(c.post(k.live()[0]), match.Host)
		c.OK(ErrorOf(c.Tournaments.Remove(c.Context(), k.id, m.Players[match.Host].ID, tournament.Organiser{ID: Ada.ID})))
		p := k.read().Pairings[0][0]
		Equal(c, "points", p.Points, [2]int{1, 1})
		Equal(c, "a forfeit, and unrated", p.Forfeit && !c.Load(m).WasRated(), true)
		c.is(k.join(m.Players[match.Host]), tournament.ErrRemoved)
		k.playOut()
	})
}

func TestAHostCannotStepOutToRemoveARival(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.openCup(c.cupTerms(tournament.Swiss), 7)
		c.OK(k.join(Ada))
		c.OK(k.start().leave(Ada))
		c.is(ErrorOf(c.Tournaments.Remove(c.Context(), k.id, Person(0).ID, tournament.Organiser{ID: Ada.ID})), tournament.ErrRival)
		c.OK(k.join(Ada))
	})
}

func TestJoinsAtOneInstantEnterOneQuickTournament(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		var cups []cup
		for i := range 4 {
			place := referee.Place{Guild: fmt.Sprint(i + 1), Channel: "hall"}
			opened, err := c.Tournaments.Open(c.Context(), Ada, place, c.cupTerms(tournament.Swiss))
			c.OK(err)
			cups = append(cups, cup{c, opened.Card.ID})
		}
		for i := range 10 {
			var joins sync.WaitGroup
			errs := make([]error, len(cups))
			for j, k := range cups {
				joins.Go(func() { errs[j] = k.join(Person(i)) })
			}
			joins.Wait()
			entered, err := c.Tournaments.Entered(c.Context(), Person(i).ID)
			if err != nil || len(entered) != 1 {
				c.Fatalf("player %d is in %d tournaments (%v)", i, len(entered), err)
			}
			for j, err := range errs {
				if cups[j].id == entered[0].Card.ID {
					c.OK(err)
				} else if clash, ok := errors.AsType[*tournament.ClashError](err); !ok || clash.Other.Card.ID != entered[0].Card.ID {
					c.Errorf("join %d of player %d: got %v, want a clash with %s", j, i, err, entered[0].Card.ID)
				}
			}
		}
	})
}

func TestARedealKeepsWhoHasMovedAndRefusesOldPresses(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.startCup(tournament.Swiss, 2)
		old := c.post(k.live()[0])
		c.nibble(old)
		m := c.Must(c.End(c.Context(), Hall.Guild, old.ID, 1))
		c.Refused(referee.ErrStale)(c.Play(old, old.Players[match.Host], "A1"))
		c.RunFor(Whole, Clock+8*time.Second)
		m = c.nibble(c.Load(m))
		if _, absent := m.Points(); m.Over() || absent[match.Host] {
			c.Fatalf("the set is %s, and absent are %v", m.Status, absent)
		}
		c.winGame(m, match.Host)
		Equal(c, "points", k.playOut().Pairings[0][0].Points, [2]int{1, 1})
	})
}

func TestALeaderWithNoSetLeftWinsEvenIfForgotten(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.startCup(tournament.Swiss, 4)
		k.playRound()
		for _, m := range k.live() {
			for seat := m.Seat(Person(0).ID); seat != match.Nobody && !m.Over(); {
				m = c.winGame(c.post(m), seat)
			}
		}
		c.OK(c.Forget(Person(0)))
		winner := k.playOut().Winners()[0]
		Equal(c, "the winner is erased, with all points", winner.IsForgotten() && winner.Points == 4, true)

		k = c.startCup(tournament.Swiss, 3)
		bye := k.read().Pairings[0][1].Players[match.Host]
		c.OK(c.Forget(bye))
		last := k.playOut().Standings[2]
		Equal(c, "one with a set to come is withdrawn", last.IsForgotten() && last.Withdrawn && last.Reason == "left", true)
	})
}

func TestARemovalCountsInTieBreaksAsAnyForfeit(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		var got [2][2]int
		for i := range got {
			k := c.startCup(tournament.Swiss, 4)
			m := c.post(k.live()[0])
			if out := m.Players[match.Guest]; i == 0 {
				c.OK(k.leave(out))
			} else {
				c.nibble(c.nibble(m))
				c.OK(ErrorOf(c.Tournaments.Remove(c.Context(), k.id, out.ID, tournament.Organiser{ID: Ada.ID})))
			}
			e, _ := k.playOut().Entrant(m.Players[match.Host].ID)
			got[i] = [2]int{e.Buchholz, e.SonnebornBerger}
		}
		Equal(c, "the opponent's tie-breaks", got[1], got[0])
	})
}

func TestARemovalAndItsBanAreOneWrite(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.openCup(c.cupTerms(tournament.Swiss), 3)
		remove := func() error {
			return ErrorOf(c.Tournaments.Remove(c.Context(), k.id, Person(0).ID, tournament.Organiser{ID: Ada.ID}))
		}
		unjam := c.DB.Jam(c.T, "INSERT ON marks", "true")
		c.is(remove(), storage.ErrUnwritable)
		unjam()
		c.is(k.join(Person(0)), tournament.ErrAlreadyJoined)
		c.OK(remove())
		c.is(k.join(Person(0)), tournament.ErrRemoved)
	})
}
