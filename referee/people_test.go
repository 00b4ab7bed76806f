package referee_test

import (
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/people"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// outplay wins the shortest game that counts.
func (c *club) outplay(winner, loser match.Player) {
	setup, err := notation.ParseSetup("3")
	c.OK(err)
	m, err := c.Challenge(c.Context(), loser, winner, Hall, match.Terms{Setup: setup, Clock: Clock})
	c.OK(err)
	m, err = c.Accept(c.Context(), m.ID, winner)
	c.OK(err)
	for _, text := range []string{"A1", "A2"} {
		move, err := notation.ParseMove(game.Position{}, text)
		c.OK(err)
		m, err = c.PlayMove(m, move)
		c.OK(err)
	}
}

func (c *club) meet(p match.Player, username string) {
	c.OK(c.People.Meet(c.Context(), Hall.Guild, people.Person{Player: p, Username: username, Locale: "pl"}))
}

func (c *club) wantListed(want string) {
	c.Helper()
	board, err := c.Tables.Leaderboard(c.Context(), Hall.Guild, "", tables.Spot{Table: tables.ByWins})
	c.OK(err)
	var names []string
	for _, line := range board.Lines {
		names = append(names, line.Player.Name)
	}
	if got := strings.Join(names, ", "); got != want || board.Lines[0].Rank != 1 {
		c.Fatalf("listed %q from rank %d, want %q", got, board.Lines[0].Rank, want)
	}
	audit, err := c.Archive.Verify(c.Context())
	if c.OK(err); len(audit.Faults) > 0 {
		c.Fatal(audit.Faults)
	}
}

func TestLeavingIsApartFromExclusion(t *testing.T) {
	inClub(t, func(c *club) {
		c.meet(Ada, "ada")
		c.outplay(Ada, Ben)
		c.OK(c.People.NoteDeparture(c.Context(), Hall.Guild, Ada.ID))
		c.wantListed("Ben")
		c.OK(c.Tables.Exclude(c.Context(), Hall.Guild, Ada, true))
		c.OK(c.Tables.Exclude(c.Context(), Hall.Guild, Ada, false))
		c.wantListed("Ben")
		c.meet(Ada, "ada")
		c.wantListed("Ada, Ben")

		c.OK(c.Tables.Exclude(c.Context(), Hall.Guild, Ada, true))
		c.OK(c.People.NoteDeparture(c.Context(), Hall.Guild, Ada.ID))
		c.meet(Ada, "ada")
		c.wantListed("Ben")
	})
}

func TestAMemberIsLookedUpOnceAnHour(t *testing.T) {
	inClub(t, func(c *club) {
		c.outplay(Ada, Ben)
		for i, want := range []bool{true, false, true} {
			due, err := c.People.ClaimLookUp(c.Context(), Hall.Guild, Ada.ID)
			if c.OK(err); due != want {
				c.Errorf("look-up %d is due: %v", i, due)
			}
			c.Restart(59 * time.Minute)
		}
	})
}

func TestNamesakesAreToldApartUntilOneIsRenamedOrForgotten(t *testing.T) {
	inClub(t, func(c *club) {
		twin := match.Player{ID: "4", Name: "Ada"}
		c.outplay(Ada, twin)
		c.wantListed("Ada (@…1), Ada (@…4)")
		c.OK(c.People.NoteNames(c.Context(), Hall.Guild, people.Person{Player: Ada, Username: "lovelace"}))
		c.meet(twin, "twinuser")
		c.Restart(0)
		c.wantListed("Ada (@lovelace), Ada (@twinuser)")
		c.meet(match.Player{ID: twin.ID, Name: "Dot"}, "twinuser")
		c.wantListed("Ada, Dot")
		c.meet(twin, "twinuser")
		c.OK(c.Forget(twin))
		c.wantListed("Ada")
		c.Lacks("twinuser")
	})
}

func TestABotGameReturnsToItsOwnLocale(t *testing.T) {
	inClub(t, func(c *club) {
		c.meet(Ada, "ada")
		setup, err := notation.ParseSetup("3")
		c.OK(err)
		m, err := c.Challenge(c.Context(), Ada, Perfect, Hall, match.Terms{Setup: setup})
		c.OK(err)
		for _, step := range [][2]string{{"cs", "cs"}, {"", "pl"}} {
			c.OK(c.SetLanguage(c.Context(), Hall, step[0]))
			m, err = c.Match(c.Context(), m.ID)
			if c.OK(err); m.Place.Locale != step[1] {
				c.Errorf("with the language %q the locale is %q", step[0], m.Place.Locale)
			}
		}
	})
}

func TestNamingSomeoneByIDAloneKeepsTheirName(t *testing.T) {
	inClub(t, func(c *club) {
		c.meet(Ada, "ada")
		c.outplay(Ada, Ben)
		nameless := match.Player{ID: Ada.ID}
		c.OK(c.People.Meet(c.Context(), Hall.Guild, people.Person{Player: Ben, Username: "ben"}, people.Person{Player: nameless}))
		c.outplay(Ada, Ben)
		c.wantListed("Ada, Ben")
	})
}

func TestForgettingLeavesTheTokenThatRedrawsTheBoard(t *testing.T) {
	inClub(t, func(c *club) {
		setup, err := notation.ParseSetup("3")
		c.OK(err)
		m, err := c.Challenge(c.Context(), Ada, Ben, Hall, match.Terms{Setup: setup, Clock: Clock})
		c.OK(err)
		board := referee.Message{Channel: Hall.Channel, ID: "board"}
		c.OK(c.Store.Posted(c.Context(), storage.Drawing{Match: m.ID, Message: board, Version: m.Version, Token: "token"}))
		for _, p := range []match.Player{Ada, Ben} {
			c.OK(c.Forget(p))
			m, err = c.Match(c.Context(), m.ID)
			if c.OK(err); m.Token != "token" || m.Shown == m.Version {
				c.Errorf("without %s the board shows version %d of %d, and has the token %q", p.Name, m.Shown, m.Version, m.Token)
			}
		}
	})
}
