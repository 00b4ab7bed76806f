package puzzle_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
)

// postCards sweeps, and then deals with each stale card as the bot would. It returns the channels posted to.
func (c *club) postCards(failure referee.CardFailure) (channels string) {
	c.Helper()
	c.OK(c.Sweep(Whole))
	ids, err := c.Store.StaleCards(c.Context(), Whole, 5*time.Second)
	c.OK(err)
	for _, id := range ids {
		card, err := c.Card(c.Context(), id)
		c.OK(err)
		d := referee.CardDrawing{Message: card.Message, Failure: failure}
		if failure == "" {
			d.Message.ID, d.Shown = "message", card.Version
		}
		c.OK(c.RecordCard(c.Context(), card, d))
		channels += card.Message.Channel
	}
	return channels
}

func (c *club) startDaily(place referee.Place, hour int) {
	c.Helper()
	c.OK(ErrorOf(c.Puzzles.StartDaily(c.Context(), place, hour)))
}

func TestADailyCardComesOnceADay(t *testing.T) {
	inClub(t, func(c *club) {
		start := time.Now() // a midnight
		at := func(Day int, Clock time.Duration, want string) {
			c.Helper()
			c.Restart(time.Until(start.AddDate(0, 0, Day).Add(Clock)))
			Equal(c, fmt.Sprint("posted on day ", Day, " at ", Clock), c.postCards(""), want)
		}
		c.startDaily(Hall, 9)
		at(0, time.Hour, "hall")
		at(0, 9*time.Hour, "")
		c.startDaily(Attic, 12)
		at(0, 12*time.Hour, "")
		c.OK(c.Puzzles.StopDaily(c.Context(), Hall.Guild))
		c.startDaily(Attic, 13)
		at(0, 13*time.Hour, "")
		at(1, 13*time.Hour-time.Second, "")
		at(1, 13*time.Hour, "attic")
		at(5, time.Hour, "") // days 2 to 4 are left out
		at(5, 20*time.Hour, "attic")
		at(5, 23*time.Hour, "")
		at(6, 13*time.Hour, "attic")

		at(7, time.Hour, "")
		c.Restart(12 * time.Hour)
		Equal(c, "tried", c.postCards(referee.CardForbidden), "attic")
		at(8, 13*time.Hour, "")
		d, err := c.Puzzles.Daily(c.Context(), Hall.Guild)
		c.OK(err)
		Equal(c, "stopped", d.Next.IsZero() && d.Failure == referee.CardForbidden, true)

		c.startDaily(Attic, 0)
		Equal(c, "tried", c.postCards(referee.CardGone), "attic")
		c.startDaily(Hall, 0) // one that did not arrive does not use the day up
		at(8, 14*time.Hour, "hall")
		at(9, 0, "hall")
		c.OK(c.Puzzles.StopDaily(c.Context(), Hall.Guild))
		at(10, time.Hour, "")
	})
}

func TestRecapNamesOnlyThoseOnTheServersTablesWhoSolvedItAlone(t *testing.T) {
	inClub(t, func(c *club) {
		ctx, p := c.Context(), c.Today(Ada, Hall.Guild)
		solve := func(name, guild string) {
			c.OK(ErrorOf(c.Puzzles.Solve(ctx, p.ID, match.Player{ID: name, Name: name}, guild, Choice(p, true))))
		}
		c.OK(c.Guard.AcceptHelp(ctx, match.Player{ID: "Helped"}, guard.SpoilerError{Kind: puzzle.SecretKind, ID: fmt.Sprint(p.ID)}))
		for _, name := range []string{"Zoe", "Max", "Nia", "Helped", "Erring", "Excluded", "Departed", "Forgotten"} {
			solve(name, Hall.Guild)
		}
		solve("Elsewhere", "8")
		c.Tamper(`UPDATE answers SET correct = 0 WHERE player_id = 'Erring'`)
		c.Tamper(`UPDATE members SET hidden = 1 WHERE player_id = 'Excluded'`)
		c.Tamper(`UPDATE members SET departed = 1 WHERE player_id = 'Departed'`)
		c.OK(c.Forget(match.Player{ID: "Forgotten"}))

		Equal(c, "a recap that would tell today's", ErrorOf(c.Puzzles.Recap(ctx, Hall.Guild, p.ID+1, 2)), error(puzzle.ErrOver))
		time.Sleep(24 * time.Hour)
		recap, err := c.Puzzles.Recap(ctx, Hall.Guild, p.ID+1, 2)
		c.OK(err)
		Equal(c, "position", recap.Analysis.Position.String(), p.Analysis.Position.String())
		Equal(c, "solvers", fmt.Sprint(recap.Solved, recap.Solvers), "3 [{Max Max} {Nia Nia}]")
	})
}

// staleCard returns the one card that waits to be drawn.
func (c *club) staleCard() referee.Card {
	c.Helper()
	ids, err := c.Store.StaleCards(c.Context(), Whole, 0)
	if err != nil || len(ids) != 1 {
		c.Fatalf("the stale cards are %v (%v), want one", ids, err)
	}
	card, err := c.Card(c.Context(), ids[0])
	c.OK(err)
	return card
}

func TestADailyCardMovesOnFromAChannelThatFailedIt(t *testing.T) {
	inClub(t, func(c *club) {
		ctx := c.Context()
		goesOn := func(channel string) {
			c.Helper()
			d, err := c.Puzzles.Daily(ctx, Hall.Guild)
			c.OK(err)
			Equal(c, "stopped", d.Next.IsZero(), false)
			Equal(c, "failure", d.Failure, referee.CardSkipped)
			time.Sleep(Day)
			Equal(c, "posted the next day", c.postCards(""), channel)
		}

		// The first try may have arrived, and the second is refused. The admin puts the permissions right.
		c.startDaily(Hall, 0)
		card := c.staleCard()
		c.OK(c.RecordCard(ctx, card, referee.CardDrawing{Message: card.Message, Tried: time.Now(), Failure: referee.CardForbidden}))
		c.startDaily(Hall, 0)
		goesOn("hall")

		// The admin chooses another channel while a post to the deleted one is under way.
		time.Sleep(Day)
		c.OK(c.Sweep(Whole))
		card = c.staleCard()
		c.OK(c.RecordCard(ctx, card, referee.CardDrawing{Message: card.Message, Tried: time.Now()}))
		c.startDaily(Attic, 0)
		c.OK(c.RecordCard(ctx, c.staleCard(), referee.CardDrawing{Message: card.Message, Failure: referee.CardGone}))
		goesOn("attic")
	})
}

func TestSettingTheDailyCardAtMidnightPostsNoSecond(t *testing.T) {
	inClub(t, func(c *club) {
		c.startDaily(Hall, 0)
		Equal(c, "posted", c.postCards(""), "hall")
		time.Sleep(Day - time.Second)
		// A process whose clock is a second ahead has posted tomorrow's.
		c.Tamper(`UPDATE dailies SET day = day + 1`)
		c.Tamper(`UPDATE cards SET deadline = deadline + 86400000`)
		c.startDaily(Attic, 0)
		time.Sleep(time.Minute)
		Equal(c, "posted again", c.postCards(""), "")
		time.Sleep(Day)
		Equal(c, "posted the next day", c.postCards(""), "attic")
	})
}

func TestTheDailyCardNeedsTheBotInAServer(t *testing.T) {
	inClub(t, func(c *club) {
		for _, place := range []referee.Place{
			{Guild: Hall.Guild, Channel: "visited", WithoutBot: true}, {Channel: "friends", WithoutBot: true}, {Channel: "direct"},
		} {
			Equal(c, place.Channel, ErrorOf(c.Puzzles.StartDaily(c.Context(), place, 9)), error(puzzle.ErrDailyNeedsBot))
		}
		Equal(c, "posted", c.postCards(""), "")
	})
}

func TestRecapHidesAPositionThatIsSecretToday(t *testing.T) {
	inClub(t, func(c *club) {
		yesterday := c.Today(Ada, Hall.Guild)
		c.Answer(Ada, Hall.Guild, true)
		time.Sleep(Day)
		c.Begin(Ben, c.Rated("nim"))
		c.Tamper(`UPDATE matches SET secret = $1`, fingerprint.Of(yesterday.Analysis.Position)) // as if play had led there
		recap, err := c.Puzzles.Recap(c.Context(), Hall.Guild, yesterday.ID+1, 1)
		c.OK(err)
		Equal(c, "the position of a rated game is shown", recap.Analysis != nil, false)
		Equal(c, "solvers", recap.Solved, 1)
	})
}
