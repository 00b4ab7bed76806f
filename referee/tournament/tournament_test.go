package tournament_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy/game"
)

const roundBreak = 12 * time.Second // and a sweep or two

// A cup is a tournament in the hall. Ada hosts it, and person(0), person(1) and so on play.
type cup struct {
	*club
	id string
}

func (c *club) cupTerms(format tournament.Format) tournament.Terms {
	return tournament.Terms{Format: format, Setup: c.Terms("nim").Setup, Clock: Clock}
}

func (c *club) openCup(terms tournament.Terms, players int) cup {
	c.Helper()
	t, err := c.Tournaments.Open(c.Context(), Ada, Hall, terms)
	c.OK(err)
	k := cup{c, t.Card.ID}
	for i := range players {
		c.OK(k.join(Person(i)))
	}
	return k
}

// startCup also has the first round paired.
func (c *club) startCup(format tournament.Format, players int) cup {
	c.Helper()
	return c.openCup(c.cupTerms(format), players).start()
}

func (c *club) is(err, want error) {
	c.Helper()
	c.Refused(want)(nil, err)
}

func (k cup) join(p match.Player) error { return ErrorOf(k.Tournaments.Join(k.Context(), k.id, p)) }
func (k cup) leave(p match.Player) error {
	return ErrorOf(k.Tournaments.Leave(k.Context(), k.id, p.ID))
}

func (k cup) start() cup {
	k.Helper()
	k.OK(ErrorOf(k.Tournaments.Start(k.Context(), k.id, tournament.Organiser{ID: Ada.ID})))
	k.RunFor(Whole, 0)
	return k
}

func (k cup) read() *tournament.Tournament {
	k.Helper()
	t, err := k.Tournaments.Tournament(k.Context(), k.id)
	k.OK(err)
	return t
}

// live returns the sets that are being played.
func (k cup) live() (sets []*referee.Match) {
	k.Helper()
	for _, p := range slices.Concat(k.read().Pairings...) {
		if p.Match != "" && !p.Over {
			if m := k.Must(k.Match(k.Context(), p.Match)); !m.Over() {
				sets = append(sets, m)
			}
		}
	}
	return sets
}

// post posts a set's board, as the bot would.
func (c *club) post(m *referee.Match) *referee.Match {
	c.Helper()
	c.OK(c.Store.Posted(c.Context(), storage.Drawing{Match: m.ID, Message: referee.Message{Channel: Hall.Channel, ID: "board " + m.ID}, Version: m.Version}))
	return c.Load(m)
}

// nibble makes the smallest move, which ends no dealt game early.
func (c *club) nibble(m *referee.Match) *referee.Match {
	c.Helper()
	for move := range m.Game().Position.Moves() {
		if after, _ := m.Game().Position.Play(move); tokens(after) == tokens(m.Game().Position)-1 {
			return c.Must(c.PlayMove(m, move))
		}
	}
	return c.Must(c.MoveAtRandom(rand.New(rand.NewPCG(1, 1)), m))
}

// winGame has both players move, and then the loser resign.
func (c *club) winGame(m *referee.Match, winner match.Seat) *referee.Match {
	c.Helper()
	m = c.nibble(c.nibble(m))
	return c.Must(c.Resign(c.Context(), m.ID, m.Players[winner.Other()].ID, len(m.Games)))
}

// playRound has the lower id win each set 2-0, and waits for the next round.
func (k cup) playRound() {
	k.Helper()
	for _, m := range k.live() {
		winner := m.Seat(min(m.Players[0].ID, m.Players[1].ID))
		for m = k.post(m); !m.Over(); {
			m = k.winGame(m, winner)
		}
	}
	k.RunFor(Whole, roundBreak)
}

// playOut plays all rounds, and checks the database.
func (k cup) playOut() *tournament.Tournament {
	k.Helper()
	for range k.read().Rounds {
		k.playRound()
	}
	t := k.read()
	Equal(k.club, "status", t.Status, tournament.Finished)
	k.Sound()
	return t
}

// table checks the standings, written as "0:4 1:2 2:0-": each person's number and points, with a star for a winner and a dash if withdrawn.
func (k cup) table(want string) {
	k.Helper()
	var lines []string
	for _, e := range k.read().Standings {
		line := fmt.Sprint(strings.TrimPrefix(e.Name, "Player "), ":", e.Points)
		if e.Winner {
			line += "*"
		}
		if e.Withdrawn {
			line += "-"
		}
		lines = append(lines, line)
	}
	Equal(k.club, "standings", strings.Join(lines, " "), want)
}

func TestTournamentFormatsRunToTheirEndWithAnOddNumber(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		for i, test := range []struct {
			format          tournament.Format
			players, rounds int
			table           string
		}{
			{tournament.RoundRobin, 3, 3, "0:4* 1:2 2:0"},
			{tournament.Swiss, 3, 2, "0:4* 1:2 2:2"},
			{tournament.Knockout, 5, 3, "0:4* 1:2 2:0 3:2 4:0"},
		} {
			k := c.startCup(test.format, test.players)
			end := k.playOut()
			k.table(test.table)
			Equal(c, "rounds", len(end.Pairings), test.rounds)
			Equal(c, "titles", c.StatsOf(Person(0)).Titles, i+1)
			c.is(k.join(Cy), tournament.ErrOver)
		}
		Equal(c, "the runner-up's titles", c.StatsOf(Person(1)).Titles, 0)
		Equal(c, "rated sets", c.Standing(Person(0)).Sets(), 0)

		ids, err := c.Store.StaleCards(c.Context(), Whole, 0)
		c.OK(err)
		results := make(map[string]bool)
		for _, id := range ids {
			if card, _ := c.Card(c.Context(), id); card.Kind == tournament.ResultCardKind && card.Place == Hall {
				results[cup{c, tournament.IDOf(card)}.read().Card.ID] = true
			}
		}
		Equal(c, "results to be posted", len(results), 3)
	})
}

func TestTournamentTermsAndLimits(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		ctx, nim := c.Context(), c.cupTerms("")
		c.is(ErrorOf(c.Tournaments.Open(ctx, Ada, referee.Place{Channel: "dm"}, nim)), tournament.ErrNeedsBot)
		for want, terms := range map[error]tournament.Terms{
			tournament.ErrGame:    {Setup: c.Terms("3 4 5").Setup, Clock: Clock},
			tournament.ErrClock:   {},
			referee.ErrRatedClock: {Clock: time.Hour, Rated: true},
		} {
			c.is(ErrorOf(c.Tournaments.Open(ctx, Ada, Hall, terms)), want)
		}

		k := c.openCup(c.cupTerms(tournament.RoundRobin), 1)
		c.is(ErrorOf(c.Tournaments.Open(ctx, Ben, Hall, nim)), tournament.ErrOneHere)
		c.is(ErrorOf(c.Tournaments.Start(ctx, k.id, tournament.Organiser{ID: Ada.ID})), tournament.ErrTooFewPlayers)
		c.is(ErrorOf(c.Tournaments.Cancel(ctx, k.id, tournament.Organiser{ID: Ben.ID})), tournament.ErrNotOrganiser)
		c.is(k.join(Person(0)), tournament.ErrAlreadyJoined)
		c.is(k.leave(Ben), tournament.ErrNotJoined)
		for i := 1; i < 12; i++ {
			c.OK(k.join(Person(i)))
		}
		c.is(k.join(Ben), tournament.ErrFull)
		c.OK(k.leave(Person(3)))
		c.OK(k.join(Ben))
		for player, want := range map[match.Player]int{Ada: 1, Ben: 1, Person(3): 0} {
			theirs, err := c.Tournaments.OfPlayer(ctx, player.ID, Attic)
			c.OK(err)
			Equal(c, player.Name+"'s tournaments", len(theirs), want)
		}

		Equal(c, "time to start", time.Until(k.read().Next), 7*Day)
		c.RunFor(Whole, 0)
		c.Restart(8 * Day)
		c.RunFor(Whole, 0)
		c.OK(k.leave(Ben))
		c.OK(c.Tables.Exclude(ctx, Hall.Guild, Person(0), true))
		c.OK(c.Tables.Exclude(ctx, Hall.Guild, Person(0), false))
		c.Restart(Day)
		c.RunFor(Whole, 0)
		Equal(c, "time to start, after downtime", time.Until(k.read().Next), 7*Day)
		c.Tamper(`UPDATE cards SET deadline = deadline - $1`, (7*Day - time.Minute).Milliseconds())
		c.RunFor(Whole, 0)
		c.OK(ErrorOf(c.Tournaments.InChannel(ctx, Hall)))
		c.RunFor(Whole, time.Minute)
		Equal(c, "status after a week", k.read().Status, tournament.Expired)
		c.is(ErrorOf(c.Tournaments.InChannel(ctx, Hall)), tournament.ErrNone)

		for players, want := range map[int]tournament.Format{6: tournament.RoundRobin, 7: tournament.Swiss} {
			k := c.startCup("", players)
			Equal(c, "default format", k.read().Terms.Format, want)
			c.OK(ErrorOf(c.Tournaments.Cancel(ctx, k.id, tournament.Organiser{ID: Ada.ID})))
		}
		k = c.openCup(nim, 64)
		c.is(k.join(Ben), tournament.ErrFull)
		Equal(c, "sets", len(k.start().live()), 32)
	})
}

func TestTournamentJoinsRaceTwoStarts(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		k := c.openCup(c.cupTerms(tournament.Knockout), 2)
		var starts [2]error
		var joins [10]error
		var wg sync.WaitGroup
		for i := range joins {
			wg.Go(func() { joins[i] = k.join(Person(2 + i)) })
			if i%5 == 4 {
				wg.Go(func() { _, starts[i/5] = c.Tournaments.Start(c.Context(), k.id, tournament.Organiser{ID: Ada.ID}) })
			}
		}
		wg.Wait()
		c.is(errors.Join(starts[:]...), tournament.ErrStarted)
		Equal(c, "one start succeeded", slices.Contains(starts[:], nil), true)
		c.RunFor(Whole, 0)
		for i, err := range joins {
			paired := slices.ContainsFunc(k.read().Pairings[0], func(p tournament.Pairing) bool { return slices.Contains(p.Players[:], Person(2+i)) })
			if paired != (err == nil) || err != nil && !errors.Is(err, tournament.ErrStarted) {
				c.Errorf("a join returned %v, and paired is %v", err, paired)
			}
		}
		c.Sound()
	})
}

func TestTournamentClockWaitsForItsBoard(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		ctx, k := c.Context(), c.startCup(tournament.Knockout, 2)
		c.RunFor(Whole, 2*Clock)
		m := k.live()[0]
		Equal(c, "held", m.Held, true)
		Equal(c, "players to tell", len(m.ToTell()), 2)
		c.Sound()

		giveUp := func() {
			c.OK(c.Tournaments.Pause(ctx, m, referee.CardForbidden))
			c.OK(c.Store.Shown(ctx, []storage.Drawing{{Match: m.ID, Version: c.Load(m).Version}}))
		}
		triesAgain := func() bool { m := c.Load(m); return m.Shown < m.Version }
		giveUp()
		Equal(c, "pause", k.read().Paused, referee.CardForbidden)
		c.RunFor(Whole, 20*time.Second)
		Equal(c, "another try at once", triesAgain(), false)
		c.RunFor(Whole, 20*time.Second)
		Equal(c, "another try in time", triesAgain(), true)
		giveUp()
		c.OK(ErrorOf(c.Tournaments.Resume(ctx, k.id, tournament.Organiser{ID: Ada.ID})))
		Equal(c, "another try at the host's press", triesAgain(), true)

		shown := c.Load(m)
		m = c.post(shown)
		Equal(c, "deadline", m.Deadline, shown.Deadline)
		Equal(c, "held, stale or paused", m.Held || triesAgain() || k.read().Paused != "", false)

		// At 1-1 the quicker player goes on. The host's long turn is mostly downtime.
		c.RunFor(Whole, 8*time.Second)
		c.Restart(time.Hour)
		c.RunFor(Whole, 0)
		m = c.nibble(c.Load(m))
		c.RunFor(Whole, 20*time.Second)
		c.winGame(c.winGame(m, match.Guest), match.Host)
		c.RunFor(Whole, 76*time.Second) // nobody answers the decider
		final := k.read().Pairings[0][0]
		Equal(c, "thinking", final.Thinking, [2]time.Duration{Clock + 8*time.Second, Clock + 20*time.Second}) // each has resigned once
		Equal(c, "who goes on", final.GoesOn, match.Host)
		c.Refused(referee.ErrTournamentRematch)(c.Rematch(ctx, m.ID, Person(0), Hall))

		k = c.startCup(tournament.Knockout, 2)
		m = k.live()[0]
		giveUp()
		time.Sleep(7 * 24 * time.Hour)
		c.RunFor(Whole, 0)
		Equal(c, "status after a week's pause", k.read().Status, tournament.Cancelled)
		Equal(c, "its set", c.Load(m).Status, match.Cancelled)
		c.Sound()
	})
}

func TestTournamentHelp(t *testing.T) {
	t.Parallel()
	inClub(t, func(c *club) {
		ctx, player := c.Context(), Person(0)
		botGame := c.Must(c.Challenge(ctx, player, Perfect, Attic, c.Terms("30 41 52")))
		k := c.startCup(tournament.Swiss, 2)
		c.is(c.Guard.CheckHelp(ctx, player.ID), guard.ErrInSet)
		c.Refused(guard.ErrInSet)(c.Play(botGame, player, "A1"))
		k.playOut()

		slow := c.cupTerms(tournament.Swiss)
		slow.Clock = 10 * time.Minute
		m := c.post(c.openCup(slow, 2).start().live()[0])
		mover, position := m.Players[match.Host], m.Game().Position
		c.is(ErrorOf(c.NextHint(m, mover)), guard.ErrOwnGame)
		c.is(ErrorOf(c.Explain(mover, referee.Place{}, position)), guard.ErrOwnGame)
		c.Refused(guard.ErrOwnGame)(c.Challenge(ctx, mover, Perfect, Hall, c.Terms(position.String())))
		c.is(c.Share(Cy, Hall, position), guard.ErrSecretGame)
		c.OK(ErrorOf(c.NextHint(botGame, player)))
	})
}

func tokens(p game.Position) (n int64) {
	for i := range p.Len() {
		n += p.Board(i).Size
	}
	return n
}
