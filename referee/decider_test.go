package referee_test

import (
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
)

// decider plays a rated set to 1–1, and waits out the warning.
func (c *club) decider() *referee.Match {
	c.Helper()
	c.RunFor(Whole, 0)
	m := c.MakeMoves(c.PlaySet(Ada, Ben), 2)
	c.Must(c.Resign(c.Context(), m.ID, Ada.ID, 1))
	m = c.Must(c.Resign(c.Context(), m.ID, Ben.ID, 2))
	c.Refused(match.ErrDeciding)(c.Decide(c.Context(), m.ID, Ada.ID, m.Turn(), m.Decider.Question.Right, time.Now()))
	c.Refused(referee.ErrStale)(c.Resign(c.Context(), m.ID, Ben.ID, 2)) // a double press
	c.RunFor(Whole, 5*time.Second)
	Equal(c, "shown within the warning", c.Load(m).Decider.Shown, false)
	c.RunFor(Whole, time.Second)
	c.Sound()
	return c.Load(m)
}

func (c *club) press(m *referee.Match, who match.Player, right bool, ago time.Duration) (*referee.Match, error) {
	q := m.Decider.Question
	choice := q.Right
	if !right {
		choice = (choice + 1) % (len(q.Moves) + 1)
	}
	return c.Decide(c.Context(), m.ID, who.ID, m.Turn(), choice, time.Now().Add(-ago))
}

func TestTheFirstPressDecidesASet(t *testing.T) {
	t.Parallel()
	for name, scene := range map[string]struct {
		play   func(c *club, m *referee.Match)
		winner match.Seat
	}{
		"right":  {func(c *club, m *referee.Match) { c.Must(c.press(m, Ben, true, 0)) }, match.Guest},
		"wrong":  {func(c *club, m *referee.Match) { c.Must(c.press(m, Ben, false, 0)) }, match.Host},
		"nobody": {func(c *club, _ *referee.Match) { c.RunFor(Whole, time.Minute) }, match.Nobody},
		"the earlier is handled second": {func(c *club, m *referee.Match) {
			c.Must(c.press(m, Ada, true, 0))
			c.RunFor(Whole, 2*time.Second)
			c.Must(c.press(m, Ben, true, 2001*time.Millisecond))
		}, match.Guest},
		"the later is wrong": {func(c *club, m *referee.Match) {
			c.Must(c.press(m, Ada, false, time.Second))
			c.Refused(match.ErrAnswered)(c.press(m, Ada, true, 2*time.Second))
			c.Refused(match.ErrNotYourMatch)(c.press(m, Cy, true, 2*time.Second))
			c.Must(c.press(m, Ben, false, 0))
		}, match.Guest},
		"both at once": {func(c *club, m *referee.Match) {
			c.Race(func(i int) (*referee.Match, error) {
				return c.press(m, m.Players[i%2], true, time.Duration(i%2)*time.Millisecond)
			})
		}, match.Guest},
		"across a restart": {func(c *club, m *referee.Match) {
			c.Restart(time.Hour)
			c.RunFor(Whole, 50*time.Second)
			c.Must(c.press(m, Ada, true, 0))
			c.Restart(time.Hour)
		}, match.Host},
		"resigning after a press, to cut off an earlier one": {func(c *club, m *referee.Match) {
			c.Must(c.press(m, Ada, true, 0))
			c.Must(c.Resign(c.Context(), m.ID, Ada.ID, 3))
		}, match.Guest},
		"resigning": {func(c *club, m *referee.Match) { c.Must(c.Resign(c.Context(), m.ID, Ada.ID, 3)) }, match.Guest},
	} {
		t.Run(name, func(t *testing.T) {
			inClub(t, func(c *club) {
				m := c.decider()
				scene.play(c, m)
				c.RunFor(Whole, 4*time.Second)
				done := c.Load(m)
				if done.Status != match.Finished || done.Decided() != scene.winner {
					c.Fatalf("it is %s, and won by seat %d", done.Status, done.Decided())
				}
				c.Refused(match.ErrOver)(c.press(m, Ada, true, time.Hour))
				for seat, player := range done.Players {
					s, want := c.Standing(player), 1500
					if scene.winner != match.Nobody {
						want = map[bool]int{true: 1662, false: 1338}[match.Seat(seat) == scene.winner] // as for 2–0
					}
					if s.Sets() != 1 || (s.SetsWon == 1) != (want > 1500) || done.Ratings[seat].After.Value != want {
						c.Errorf("seat %d has %+v and %+v", seat, s, done.Ratings[seat])
					}
				}
				c.Sound()
			})
		})
	}
}

func TestVerifyChecksADecider(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.decider()
		c.Tamper(`UPDATE events SET data = $1 WHERE match_id = $2 AND kind = 'warn'`, "3 4 5\nA2\nB1\nC1\nA1\n1", m.ID)
		audit, err := c.Archive.Verify(c.Context())
		if err != nil || len(audit.Faults) != 1 || !strings.Contains(audit.Faults[0], "decider") {
			c.Errorf("got %q, %v", audit.Faults, err)
		}
	})
}

func TestAnAdminsEndOfADeciderKeepsBothGames(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.decider()
		m = c.Must(c.End(c.Context(), Hall.Guild, m.ID, m.Turn().Game))
		Equal(c, "the second game's ruling", c.Load(m).Rulings[1], referee.Unplayed)
		Equal(c, "sets", c.Standing(Ada).Sets(), 0)
		c.Sound()
	})
}
