package clubtest

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func (c *Club) Terms(setup string) match.Terms {
	c.Helper()
	s, err := notation.ParseSetup(setup)
	c.OK(err)
	return match.Terms{Setup: s, First: match.Host, Clock: Clock}
}

func (c *Club) Offer(host, guest match.Player, place referee.Place) (*referee.Match, error) {
	return c.Challenge(c.Context(), host, guest, place, c.Terms("3 4 5"))
}

// Begin starts a match in the hall, which Ada hosts.
func (c *Club) Begin(guest match.Player, terms match.Terms) *referee.Match {
	c.Helper()
	m := c.Must(c.Challenge(c.Context(), Ada, guest, Hall, terms))
	if m.AgainstBot() {
		return m
	}
	return c.Must(c.Accept(c.Context(), m.ID, guest))
}

// Play plays on the turn that m shows.
func (c *Club) Play(m *referee.Match, player match.Player, text string) (*referee.Match, error) {
	return c.Move(c.Context(), m.ID, player.ID, m.Turn(), text)
}

// PlayMove plays a move for whoever is to move.
func (c *Club) PlayMove(m *referee.Match, move game.Move) (*referee.Match, error) {
	return c.Play(m, m.Players[m.Game().ToMove()], m.Game().Position.FormatMove(move))
}

func (c *Club) Load(m *referee.Match) *referee.Match {
	c.Helper()
	return c.Must(c.Match(c.Context(), m.ID))
}

// Race runs action(0) and action(1) at once and returns those that succeeded. A loser must get a refusal.
func (c *Club) Race(action func(i int) (*referee.Match, error)) (done []*referee.Match) {
	c.Helper()
	var results [2]*referee.Match
	var errs [2]error
	var wg sync.WaitGroup
	for i := range results {
		wg.Go(func() { results[i], errs[i] = action(i) })
	}
	wg.Wait()
	for i, err := range errs {
		switch {
		case err == nil:
			done = append(done, results[i])
		case !errors.As(err, new(referee.Refusal)) && !errors.As(err, new(match.Refusal)):
			c.Fatalf("not a refusal: %v", err)
		}
	}
	return done
}

func (c *Club) Rated(setup string) match.Terms {
	terms := c.Terms(setup)
	terms.Rated, terms.Clock = true, 30*time.Second
	return terms
}

// PlaySet plays a rated set in the hall, in which the losers resign in turn. With fewer than two it stays live.
func (c *Club) PlaySet(host, guest match.Player, losers ...match.Player) *referee.Match {
	c.Helper()
	m := c.Must(c.Challenge(c.Context(), host, guest, Hall, c.Rated("nim")))
	m = c.Must(c.Accept(c.Context(), m.ID, guest))
	for i, loser := range losers {
		m = c.Must(c.Resign(c.Context(), m.ID, loser.ID, i+1))
	}
	return m
}

// Beat plays a short unrated game that counts.
func (c *Club) Beat(winner, loser match.Player, place referee.Place) {
	c.Helper()
	m := c.Must(c.Challenge(c.Context(), winner, loser, place, c.Terms("3")))
	m = c.Must(c.Accept(c.Context(), m.ID, loser))
	c.Must(c.Play(c.Must(c.Play(m, winner, "A1")), loser, "A1"))
	c.Must(c.Resign(c.Context(), m.ID, loser.ID, 1))
}

// MakeMoves plays the first legal move n times.
func (c *Club) MakeMoves(m *referee.Match, n int) *referee.Match {
	c.Helper()
	for range n {
		m = c.Must(c.PlayMove(m, slices.Collect(m.Game().Position.Moves())[0]))
	}
	return m
}

func (c *Club) MoveAtRandom(dice *rand.Rand, m *referee.Match) (*referee.Match, error) {
	moves := slices.Collect(m.Game().Position.Moves())
	return c.PlayMove(m, moves[dice.IntN(len(moves))])
}

// WalkAway ends a match or challenge by its host's hand.
func (c *Club) WalkAway(m *referee.Match) {
	c.Helper()
	m = c.Load(m)
	if host := m.Players[match.Host].ID; m.Status == match.Pending {
		c.Must(c.Withdraw(c.Context(), m.ID, host))
	} else {
		c.Must(c.Resign(c.Context(), m.ID, host, 1))
	}
}

func (c *Club) Only(done []*referee.Match) *referee.Match {
	c.Helper()
	if len(done) != 1 {
		c.Fatalf("%d actions took effect, want 1", len(done))
	}
	return done[0]
}

// Sweep is one sweep of a shard.
func (c *Club) Sweep(shard referee.Shard) error { return c.Timekeeper(shard).Sweep(c.Context()) }

// Forget forgets a player to the end.
func (c *Club) Forget(player match.Player) error {
	if err := c.BeginForgetting(c.Context(), player.ID); err != nil {
		return err
	}
	return c.Store.FinishForgetting(c.Context(), player.ID)
}

// NextHint asks for the next hint of whichever turn it is.
func (c *Club) NextHint(m *referee.Match, player match.Player) (referee.Hint, error) {
	return c.Hint(c.Context(), m.ID, player.ID, match.Turn{}, match.HintSteps)
}

// Explain asks to have a position explained in a place.
func (c *Club) Explain(player match.Player, place referee.Place, position game.Position) (counted bool, err error) {
	return c.Consult(c.Context(), guard.Question{Player: player.ID, Venue: place.Venue(), Positions: []game.Position{position}})
}

// Share asks to show a position's solution to all in a place.
func (c *Club) Share(player match.Player, place referee.Place, position game.Position) error {
	return c.Guard.Ask(c.Context(), guard.Question{Player: player.ID, Venue: place.Venue(), Public: true, Positions: []game.Position{position}})
}
