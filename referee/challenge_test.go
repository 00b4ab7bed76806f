package referee_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
)

func TestChallengeRefusals(t *testing.T) {
	inClub(t, func(c *club) {
		ctx := c.Context()
		c.Refused(referee.ErrYourself)(c.Offer(Ada, Ada, Hall))
		c.Refused(referee.ErrNeedsServer)(c.Offer(Ada, Ben, referee.Place{Channel: "dm"}))
		c.Refused(referee.ErrUnknownMatch)(c.Accept(ctx, "none", Ben))

		direct, open := c.Must(c.Offer(Ada, Ben, Hall)), c.Must(c.Offer(Ada, Anyone, Hall))
		c.Refused(referee.ErrChallengePending)(c.Offer(Ada, Ben, Attic))
		c.Refused(referee.ErrChallengePending)(c.Offer(Ada, Anyone, Hall))
		c.Refused(referee.ErrChallengedByThem)(c.Offer(Ben, Ada, Hall))
		c.Refused(referee.ErrYourself)(c.Accept(ctx, open.ID, Ada))
		c.Refused(referee.ErrNotInvited)(c.Accept(ctx, direct.ID, Cy))
		c.Refused(referee.ErrNotInvited)(c.Decline(ctx, open.ID, Cy.ID))
		c.Refused(referee.ErrNotHost)(c.Withdraw(ctx, direct.ID, Ben.ID))
		c.Refused(match.ErrNotStarted)(c.Play(direct, Ada, "A1"))
		Equal(c, "version after refusals", c.Load(direct).Version, direct.Version)

		toBen := c.Must(c.Offer(Cy, Ben, Hall))
		c.Must(c.Accept(ctx, direct.ID, Ben))
		c.Refused(match.ErrStarted)(c.Withdraw(ctx, direct.ID, Ada.ID))
		c.Refused(referee.ErrPlaying)(c.Offer(Ada, Ben, Hall))
		c.Refused(referee.ErrPlaying)(c.Offer(Ben, Ada, Hall))
		c.Refused(referee.ErrPlaying)(c.Accept(ctx, open.ID, Ben))
		c.Must(c.Offer(Ada, Perfect, Hall))
		c.Must(c.Accept(ctx, toBen.ID, Ben))

		Equal(c, "cause", c.Must(c.Withdraw(ctx, open.ID, Ada.ID)).Cause, match.Withdrawn)
		c.Refused(match.ErrOver)(c.Accept(ctx, open.ID, Cy))
	})
}

func TestChallengeLocksNothing(t *testing.T) {
	inClub(t, func(c *club) {
		offered := c.Must(c.Offer(Cy, Ben, Hall))
		here := c.Begin(Ben, c.Terms("3 4"))
		c.Must(c.Accept(c.Context(), c.Must(c.Offer(Cy, Anyone, Hall)).ID, match.Player{ID: "4"}))
		there := c.Must(c.Offer(Ben, Perfect, Attic))
		unfinished := func(player match.Player, place referee.Place) (ids []string) {
			found, err := c.UnfinishedMatches(c.Context(), player.ID, place)
			c.OK(err)
			for _, m := range found {
				ids = append(ids, m.ID)
			}
			return slices.Sorted(slices.Values(ids))
		}
		Equal(c, "Ben's", slices.Equal(unfinished(Ben, Hall), slices.Sorted(slices.Values([]string{offered.ID, here.ID, there.ID}))), true)
		Equal(c, "Ada's, from elsewhere", slices.Contains(unfinished(Ada, Attic), here.ID), true)
		Equal(c, "in another server", len(unfinished(Ada, referee.Place{Guild: "9", Channel: "far"})), 0)
	})
}

func TestChallengeExpires(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Must(c.Offer(Ada, Ben, Hall))
		c.RunFor(Whole, 10*time.Minute)
		Equal(c, "status at the deadline", c.Load(m).Status, match.Pending)
		c.RunFor(Whole, 4*time.Second)
		Equal(c, "cause", c.Load(m).Cause, match.Expired)
		c.Must(c.Offer(Ada, Ben, Hall))
	})
}

func TestPauseAfterDecline(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Must(c.Offer(Ada, Ben, Hall))
		time.Sleep(time.Minute)
		c.Must(c.Decline(c.Context(), m.ID, Ben.ID))
		_, err := c.Offer(Ada, Ben, Attic)
		wait, ok := errors.AsType[*referee.WaitError](err)
		if !ok || !errors.Is(err, referee.ErrJustDeclined) {
			c.Fatalf("got %v, want a pause", err)
		}
		Equal(c, "pause", time.Until(wait.Until), 10*time.Minute)
		c.Must(c.Withdraw(c.Context(), c.Must(c.Offer(Ben, Ada, Hall)).ID, Ben.ID))
		time.Sleep(10 * time.Minute)
		c.Must(c.Offer(Ada, Ben, Hall))
	})
}

func TestUnreadableChallengeBlocksNoOther(t *testing.T) {
	inClub(t, func(c *club) {
		c.Must(c.Withdraw(c.Context(), c.Must(c.Offer(Ada, Ben, Hall)).ID, Ada.ID))
		c.Tamper(`DELETE FROM events`)
		c.Must(c.Offer(Ada, Ben, Hall))
	})
}

func TestBotGameMakesWay(t *testing.T) {
	inClub(t, func(c *club) {
		first, second := c.Must(c.Offer(Ada, Perfect, Hall)), c.Must(c.Offer(Ada, Perfect, Hall))
		Equal(c, "first game", c.Load(first).Cause, match.Replaced)
		bens, m := c.Must(c.Offer(Ben, Perfect, Hall)), c.Must(c.Offer(Ada, Ben, Hall))
		Equal(c, "game beside a challenge", c.Load(second).Status, match.Live)
		c.Must(c.Accept(c.Context(), m.ID, Ben))
		Equal(c, "host's game", c.Load(second).Status, match.Live)
		Equal(c, "guest's game", c.Load(bens).Status, match.Live)
	})
}

func TestRematch(t *testing.T) {
	inClub(t, func(c *club) {
		ctx := c.Context()
		old := c.Begin(Ben, c.Terms("3"))
		c.Refused(referee.ErrNotOver)(c.Rematch(ctx, old.ID, Ada, Hall))
		c.Must(c.Play(old, Ada, "A3"))
		c.Refused(match.ErrNotYourMatch)(c.Rematch(ctx, old.ID, Cy, Hall))

		other := c.Must(c.Offer(Ben, Ada, Hall))
		c.Refused(referee.ErrChallengedByThem)(c.Rematch(ctx, old.ID, Ada, Hall))
		c.Must(c.Withdraw(ctx, other.ID, Ben.ID))

		offer := c.Must(c.Rematch(ctx, old.ID, Ben, Hall))
		c.Refused(referee.ErrChallengePending)(c.Rematch(ctx, old.ID, Ben, Hall))
		m := c.Must(c.Rematch(ctx, old.ID, Ada, Hall))
		Equal(c, "match", m.ID, offer.ID)
		Equal(c, "first mover", m.Players[m.Game().First], Ben)
		c.Refused(referee.ErrRematchBegun)(c.Rematch(ctx, old.ID, Ada, Hall))
	})
}

func TestUnratedSetIsTwoGames(t *testing.T) {
	inClub(t, func(c *club) {
		terms := c.Terms("3 4")
		terms.Set = true
		m := c.Must(c.Resign(c.Context(), c.Begin(Ben, terms).ID, Ada.ID, 1))
		c.Restart(0)
		Equal(c, "games begun", len(c.Load(m).Games), 2)
		Equal(c, "status", c.Must(c.Resign(c.Context(), m.ID, Ada.ID, 2)).Status, match.Finished)
		Equal(c, "rated sets", c.Standing(Ada).Sets(), 0)

		terms.Tournament = true
		c.Refused(errors.ErrUnsupported)(c.Challenge(c.Context(), Ada, Ben, Hall, terms))
	})
}
