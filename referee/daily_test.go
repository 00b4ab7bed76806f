package referee_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/referee/match"
)

// postCards sweeps, and then deals with each stale card as the bot would. It returns the channels posted to.
func (c *club) postCards(failure referee.CardFailure) (channels string) {
	c.Helper()
	c.ok(c.Sweep(c.Context(), whole))
	ids, err := c.StaleCards(c.Context(), whole, 5*time.Second)
	c.ok(err)
	for _, id := range ids {
		card, err := c.Card(c.Context(), id)
		c.ok(err)
		d := referee.CardDrawing{Message: card.Message, Failure: failure}
		if failure == "" {
			d.Message.ID, d.Shown = "message", card.Version
		}
		c.ok(c.RecordCard(c.Context(), card, d))
		channels += card.Message.Channel
	}
	return channels
}

func (c *club) startDaily(place referee.Place, hour int) {
	c.Helper()
	c.ok(errorOf(c.StartDaily(c.Context(), place, hour)))
}

func TestADailyCardComesOnceADay(t *testing.T) {
	inClub(t, func(c *club) {
		start := time.Now() // a midnight
		at := func(day int, clock time.Duration, want string) {
			c.Helper()
			c.restart(time.Until(start.AddDate(0, 0, day).Add(clock)))
			equal(c, fmt.Sprint("posted on day ", day, " at ", clock), c.postCards(""), want)
		}
		c.startDaily(hall, 9)
		at(0, time.Hour, "hall")
		at(0, 9*time.Hour, "")
		c.startDaily(attic, 12)
		at(0, 12*time.Hour, "")
		c.ok(c.StopDaily(c.Context(), hall.Guild))
		c.startDaily(attic, 13)
		at(0, 13*time.Hour, "")
		at(1, 13*time.Hour-time.Second, "")
		at(1, 13*time.Hour, "attic")
		at(5, time.Hour, "") // days 2 to 4 are left out
		at(5, 20*time.Hour, "attic")
		at(5, 23*time.Hour, "")
		at(6, 13*time.Hour, "attic")

		at(7, time.Hour, "")
		c.restart(12 * time.Hour)
		equal(c, "tried", c.postCards(referee.CardForbidden), "attic")
		at(8, 13*time.Hour, "")
		d, err := c.Daily(c.Context(), hall.Guild)
		c.ok(err)
		equal(c, "stopped", d.Next.IsZero() && d.Failure == referee.CardForbidden, true)

		c.startDaily(attic, 0)
		equal(c, "tried", c.postCards(referee.CardGone), "attic")
		c.startDaily(hall, 0) // one that did not arrive does not use the day up
		at(8, 14*time.Hour, "hall")
		at(9, 0, "hall")
		c.ok(c.StopDaily(c.Context(), hall.Guild))
		at(10, time.Hour, "")
	})
}

func TestRecapNamesOnlyThoseOnTheServersTablesWhoSolvedItAlone(t *testing.T) {
	inClub(t, func(c *club) {
		ctx, p := c.Context(), c.today(ada, hall.Guild)
		solve := func(name, guild string) {
			player := match.Player{ID: name, Name: name}
			if p.Analysis.Win {
				c.ok(errorOf(c.Solve(ctx, p.ID, player, guild, &p.Analysis.WinningMoves[0])))
			} else {
				c.ok(errorOf(c.Solve(ctx, p.ID, player, guild, nil)))
			}
		}
		c.ok(c.AcceptHelp(ctx, match.Player{ID: "Helped"}, referee.SpoilerError{Puzzle: p.ID}))
		for _, name := range []string{"Zoe", "Max", "Nia", "Helped", "Erring", "Excluded", "Departed", "Forgotten"} {
			solve(name, hall.Guild)
		}
		solve("Elsewhere", "8")
		c.tamper(`UPDATE answers SET correct = 0 WHERE player_id = 'Erring'`)
		c.tamper(`UPDATE members SET hidden = 1 WHERE player_id = 'Excluded'`)
		c.tamper(`UPDATE members SET departed = 1 WHERE player_id = 'Departed'`)
		c.ok(c.Forget(ctx, "Forgotten"))

		equal(c, "a recap that would tell today's", errorOf(c.DailyRecap(ctx, hall.Guild, p.ID+1, 2)), error(referee.ErrPuzzleOver))
		time.Sleep(24 * time.Hour)
		recap, err := c.DailyRecap(ctx, hall.Guild, p.ID+1, 2)
		c.ok(err)
		equal(c, "position", recap.Analysis.Position.String(), p.Analysis.Position.String())
		equal(c, "solvers", fmt.Sprint(recap.Solved, recap.Solvers), "3 [{Max Max} {Nia Nia}]")
	})
}

// staleCard returns the one card that waits to be drawn.
func (c *club) staleCard() referee.Card {
	c.Helper()
	ids, err := c.StaleCards(c.Context(), whole, 0)
	if err != nil || len(ids) != 1 {
		c.Fatalf("the stale cards are %v (%v), want one", ids, err)
	}
	card, err := c.Card(c.Context(), ids[0])
	c.ok(err)
	return card
}

func TestADailyCardMovesOnFromAChannelThatFailedIt(t *testing.T) {
	inClub(t, func(c *club) {
		ctx := c.Context()
		goesOn := func(channel string) {
			c.Helper()
			d, err := c.Daily(ctx, hall.Guild)
			c.ok(err)
			equal(c, "stopped", d.Next.IsZero(), false)
			equal(c, "failure", d.Failure, referee.CardSkipped)
			time.Sleep(day)
			equal(c, "posted the next day", c.postCards(""), channel)
		}

		// The first try may have arrived, and the second is refused. The admin puts the permissions right.
		c.startDaily(hall, 0)
		card := c.staleCard()
		c.ok(c.RecordCard(ctx, card, referee.CardDrawing{Message: card.Message, Tried: time.Now(), Failure: referee.CardForbidden}))
		c.startDaily(hall, 0)
		goesOn("hall")

		// The admin chooses another channel while a post to the deleted one is under way.
		time.Sleep(day)
		c.ok(c.Sweep(ctx, whole))
		card = c.staleCard()
		c.ok(c.RecordCard(ctx, card, referee.CardDrawing{Message: card.Message, Tried: time.Now()}))
		c.startDaily(attic, 0)
		c.ok(c.RecordCard(ctx, c.staleCard(), referee.CardDrawing{Message: card.Message, Failure: referee.CardGone}))
		goesOn("attic")
	})
}

func TestSettingTheDailyCardAtMidnightPostsNoSecond(t *testing.T) {
	inClub(t, func(c *club) {
		c.startDaily(hall, 0)
		equal(c, "posted", c.postCards(""), "hall")
		time.Sleep(day - time.Second)
		// A process whose clock is a second ahead has posted tomorrow's.
		c.tamper(`UPDATE dailies SET day = day + 1`)
		c.tamper(`UPDATE cards SET deadline = deadline + 86400000`)
		c.startDaily(attic, 0)
		time.Sleep(time.Minute)
		equal(c, "posted again", c.postCards(""), "")
		time.Sleep(day)
		equal(c, "posted the next day", c.postCards(""), "attic")
	})
}

func TestTheDailyCardNeedsTheBotInAServer(t *testing.T) {
	inClub(t, func(c *club) {
		for _, place := range []referee.Place{
			{Guild: hall.Guild, Channel: "visited", WithoutBot: true}, {Channel: "friends", WithoutBot: true}, {Channel: "direct"},
		} {
			equal(c, place.Channel, errorOf(c.StartDaily(c.Context(), place, 9)), error(referee.ErrDailyNeedsBot))
		}
		equal(c, "posted", c.postCards(""), "")
	})
}

func TestRecapHidesAPositionThatIsSecretToday(t *testing.T) {
	inClub(t, func(c *club) {
		yesterday := c.today(ada, hall.Guild)
		c.answer(ada, hall.Guild, true)
		time.Sleep(day)
		c.begin(ben, c.rated("nim"))
		c.tamper(`UPDATE matches SET secret = $1`, fingerprint.Of(yesterday.Analysis.Position)) // as if play had led there
		recap, err := c.DailyRecap(c.Context(), hall.Guild, yesterday.ID+1, 1)
		c.ok(err)
		equal(c, "the position of a rated game is shown", recap.Analysis != nil, false)
		equal(c, "solvers", recap.Solved, 1)
	})
}
