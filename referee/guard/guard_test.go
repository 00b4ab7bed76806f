package guard_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee/guard"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func parse(c *Club, text string) game.Position {
	c.Helper()
	position, err := notation.Parse(text)
	c.OK(err)
	return position
}

func TestWhatAnOpenProblemHoldsBackOnEachOccasion(t *testing.T) {
	Each(t, func(c *Club) {
		c.OK(ErrorOf(c.Classes.Pose(c.Context(), Ada.ID, Hall, "30 40 50", time.Hour)))
		for occasion, want := range map[guard.Occasion][2]error{ // for the problem, and for a position one move on
			guard.Asked:  {guard.ErrSpoiler, guard.ErrSpoiler},
			guard.Marked: {nil, nil},
			guard.Chosen: {guard.ErrSpoiler, guard.ErrSpoiler},
			guard.Dealt:  {guard.ErrSpoiler, nil},
		} {
			for i, text := range []string{"50 40 30", "30 40 49"} {
				q := guard.Question{Player: Ben.ID, Venue: Hall.Venue(), Occasion: occasion, Positions: []game.Position{parse(c, text)}}
				if err := c.Guard.Ask(c.Context(), q); !errors.Is(err, want[i]) {
					c.Errorf("%s on occasion %d: got %v, want %v", text, occasion, err, want[i])
				}
				for _, q.Venue = range []*guard.Venue{nil, Abroad.Venue()} {
					c.OK(c.Guard.Ask(c.Context(), q))
				}
			}
		}
	})
}

func TestNobodyIsOfferedHelpThatWouldBeRefused(t *testing.T) {
	Each(t, func(c *Club) {
		today := c.Today(Ada, Hall.Guild).Analysis.Position
		c.Refused(guard.ErrSpoiler)(nil, ErrorOf(c.Explain(Ben, Hall, today)))
		c.Guard.Add(guard.Source{Check: func(context.Context, guard.Question, []string) error { return guard.ErrSecretGame }})
		c.Refused(guard.ErrSecretGame)(nil, ErrorOf(c.Explain(Ben, Hall, today)))
	})
}

func TestBoardsThatCancelMakeNoNewPosition(t *testing.T) {
	Each(t, func(c *Club) {
		c.OK(ErrorOf(c.Classes.Pose(c.Context(), Ada.ID, Hall, "17 18 19 take 1-4", time.Hour)))
		for text, want := range map[string]error{
			"17 18 19 1 1 take 1-4": guard.ErrSpoiler, "5 17 18 19 take 1-4": guard.ErrSpoiler, "17 18 18 1 6 take 1-4": guard.ErrSpoiler,
			"17 18 19 take 1-4; 1 2 3 nim; chomp 2x3; chomp 3x2": guard.ErrSpoiler, "17 18 19 " + strings.Repeat("7 8 ", 10) + "take 1-4": guard.ErrSpoiler,
			"17 18 19 1 2 take 1-4": nil,
		} {
			if _, err := c.Explain(Ben, Hall, parse(c, text)); !errors.Is(err, want) {
				c.Errorf("%s: got %v, want %v", text, err, want)
			}
		}
		c.Begin(Cy, c.Terms("30 40 50"))
		counted, err := c.Explain(Cy, Hall, parse(c, "30 40 50 9 9"))
		Equal(c, "it counts as a hint", counted && err == nil, true)
	})
}
