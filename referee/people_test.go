package referee_test

import (
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// outplay wins the shortest game that counts.
func (c *club) outplay(winner, loser match.Player) {
	setup, err := notation.ParseSetup("3")
	c.ok(err)
	m, err := c.Challenge(c.Context(), loser, winner, hall, match.Terms{Setup: setup, Clock: clock})
	c.ok(err)
	m, err = c.Accept(c.Context(), m.ID, winner)
	c.ok(err)
	for _, text := range []string{"A1", "A2"} {
		move, err := notation.ParseMove(game.Position{}, text)
		c.ok(err)
		m, err = c.Move(c.Context(), m.ID, m.Players[m.Game().ToMove()].ID, m.Turn(), move)
		c.ok(err)
	}
}

func (c *club) meet(p match.Player, username string) {
	c.ok(c.Meet(c.Context(), hall.Guild, referee.Person{Player: p, Username: username, Locale: "pl"}))
}

func (c *club) wantListed(want string) {
	c.Helper()
	board, err := c.Leaderboard(c.Context(), hall.Guild, "", referee.Spot{Table: referee.ByWins})
	c.ok(err)
	var names []string
	for _, line := range board.Lines {
		names = append(names, line.Player.Name)
	}
	if got := strings.Join(names, ", "); got != want || board.Lines[0].Rank != 1 {
		c.Fatalf("listed %q from rank %d, want %q", got, board.Lines[0].Rank, want)
	}
	audit, err := referee.Verify(c.Context(), c.store)
	if c.ok(err); len(audit.Problems) > 0 {
		c.Fatal(audit.Problems)
	}
}

func TestLeavingIsApartFromExclusion(t *testing.T) {
	inClub(t, func(c *club) {
		c.meet(ada, "ada")
		c.outplay(ada, ben)
		c.ok(c.NoteDeparture(c.Context(), hall.Guild, ada.ID))
		c.wantListed("Ben")
		c.ok(c.Exclude(c.Context(), hall.Guild, ada, true))
		c.ok(c.Exclude(c.Context(), hall.Guild, ada, false))
		c.wantListed("Ben")
		c.meet(ada, "ada")
		c.wantListed("Ada, Ben")

		c.ok(c.Exclude(c.Context(), hall.Guild, ada, true))
		c.ok(c.NoteDeparture(c.Context(), hall.Guild, ada.ID))
		c.meet(ada, "ada")
		c.wantListed("Ben")
	})
}

func TestAMemberIsLookedUpOnceAnHour(t *testing.T) {
	inClub(t, func(c *club) {
		c.outplay(ada, ben)
		for i, want := range []bool{true, false, true} {
			due, err := c.ClaimLookUp(c.Context(), hall.Guild, ada.ID)
			if c.ok(err); due != want {
				c.Errorf("look-up %d is due: %v", i, due)
			}
			c.restart(59 * time.Minute)
		}
	})
}

func TestNamesakesAreToldApartUntilOneIsRenamedOrForgotten(t *testing.T) {
	inClub(t, func(c *club) {
		twin := match.Player{ID: "4", Name: "Ada"}
		c.outplay(ada, twin)
		c.wantListed("Ada (@…1), Ada (@…4)")
		c.ok(c.NoteNames(c.Context(), hall.Guild, referee.Person{Player: ada, Username: "lovelace"}))
		c.meet(twin, "twinuser")
		c.restart(0)
		c.wantListed("Ada (@lovelace), Ada (@twinuser)")
		c.meet(match.Player{ID: twin.ID, Name: "Dot"}, "twinuser")
		c.wantListed("Ada, Dot")
		c.meet(twin, "twinuser")
		c.ok(c.Forget(c.Context(), twin.ID))
		c.wantListed("Ada")
		c.lacks("twinuser")
	})
}

func TestABotGameReturnsToItsOwnLocale(t *testing.T) {
	inClub(t, func(c *club) {
		c.meet(ada, "ada")
		setup, err := notation.ParseSetup("3")
		c.ok(err)
		m, err := c.Challenge(c.Context(), ada, perfect, hall, match.Terms{Setup: setup})
		c.ok(err)
		for _, step := range [][2]string{{"cs", "cs"}, {"", "pl"}} {
			c.ok(c.SetLanguage(c.Context(), hall, step[0]))
			m, err = c.Match(c.Context(), m.ID)
			if c.ok(err); m.Place.Locale != step[1] {
				c.Errorf("with the language %q the locale is %q", step[0], m.Place.Locale)
			}
		}
	})
}

func TestNamingSomeoneByIDAloneKeepsTheirName(t *testing.T) {
	inClub(t, func(c *club) {
		c.meet(ada, "ada")
		c.outplay(ada, ben)
		nameless := match.Player{ID: ada.ID}
		c.ok(c.Meet(c.Context(), hall.Guild, referee.Person{Player: ben, Username: "ben"}, referee.Person{Player: nameless}))
		c.outplay(ada, ben)
		c.wantListed("Ada, Ben")
	})
}

func TestForgettingLeavesTheTokenThatRedrawsTheBoard(t *testing.T) {
	inClub(t, func(c *club) {
		setup, err := notation.ParseSetup("3")
		c.ok(err)
		m, err := c.Challenge(c.Context(), ada, ben, hall, match.Terms{Setup: setup, Clock: clock})
		c.ok(err)
		board := referee.Message{Channel: hall.Channel, ID: "board"}
		c.ok(c.Posted(c.Context(), referee.Drawing{Match: m.ID, Message: board, Version: m.Version, Token: "token"}))
		for _, p := range []match.Player{ada, ben} {
			c.ok(c.Forget(c.Context(), p.ID))
			m, err = c.Match(c.Context(), m.ID)
			if c.ok(err); m.Token != "token" || m.Shown == m.Version {
				c.Errorf("without %s the board shows version %d of %d, and has the token %q", p.Name, m.Shown, m.Version, m.Token)
			}
		}
	})
}
