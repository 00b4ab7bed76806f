package referee

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/referee/internal/puzzle"
	"github.com/nimbot/nimbot/referee/internal/standings"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	puzzlestore "github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/strategy"
)

// DailyCard is the kind of card that invites a server to the day's puzzle.
const DailyCard CardKind = "daily"

// The refusals of the daily card.
const (
	ErrDailyNeedsBot Refusal = "daily_needs_bot" // the bot is no member of the place
	ErrDailyHour     Refusal = "daily_hour"      // the hour is not from 0 to 23
)

// A Daily is the state of a server's daily card. It is zero if the server has never asked for one.
type Daily struct {
	Channel string
	Hour    int         // UTC
	Next    time.Time   // when the next day's card is due; zero if it is turned off or has stopped
	Puzzle  PuzzleID    // that the latest card is for
	Failure CardFailure // CardGone or CardForbidden if the cards have stopped, or CardSkipped if only the latest was given up
}

// Daily returns the state of a server's daily card.
func (r *Referee) Daily(ctx context.Context, guild string) (Daily, error) {
	stored, err := r.puzzles.Daily(ctx, guild)
	if errors.Is(err, storage.ErrNotFound) {
		return Daily{}, nil
	}
	d := Daily{Channel: stored.Channel, Hour: stored.Hour, Puzzle: PuzzleID(stored.Day)}
	switch {
	case shutOut(stored):
		d.Failure = CardFailure(stored.Card.Failure)
		return d, err
	case stored.Card.Message.ID == "" && stored.Card.Failure != "":
		d.Failure = CardSkipped
	}
	d.Next = timeOrZero(stored.Card.Deadline)
	return d, err
}

func posted(c storage.Card) bool { return c.Message.ID != "" || c.Tried != 0 }

// shutOut reports whether the channel chosen for the daily card will take no post. A card that may have
// arrived does not count: it cannot be posted again that day, so an admin would have no way to restart the cards.
func shutOut(d puzzlestore.Daily) bool {
	c, failure := d.Card, CardFailure(d.Card.Failure)
	return !posted(c) && c.Message.Channel == d.Channel && (failure == CardGone || failure == CardForbidden)
}

// StartDaily has the daily card posted in a place each day at an hour, UTC. Today's is posted at once,
// unless the server has had it. The result says which.
func (r *Referee) StartDaily(ctx context.Context, place Place, hour int) (posting bool, err error) {
	switch {
	case !place.HasRoster():
		return false, ErrDailyNeedsBot
	case hour < 0 || hour > 23:
		return false, ErrDailyHour
	}
	err = r.puzzles.ChangeDaily(ctx, newCard(DailyCard, place, time.Time{}), func(d *puzzlestore.Daily) bool {
		today := standings.DayOf(time.Now())
		if d.Day == today+1 { // another process's clock has passed midnight first
			today = d.Day
		}
		posting = d.Day != today || !posted(d.Card)
		d.Channel, d.Hour, d.Day, d.Card.Deadline = place.Channel, hour, today, hourOf(today+1, hour)
		return posting
	})
	return posting, err
}

// StopDaily turns a server's daily card off.
func (r *Referee) StopDaily(ctx context.Context, guild string) error {
	return r.changeDaily(ctx, guild, func(d *puzzlestore.Daily) bool { d.Card.Deadline = 0; return false })
}

// dailyDue has today's card posted if its hour has come. Those of days that the bot was down for are left out.
func (r *Referee) dailyDue(ctx context.Context, c Card) error {
	return r.changeDaily(ctx, c.Place.Guild, func(d *puzzlestore.Daily) (post bool) {
		now := time.Now()
		switch today := standings.DayOf(now); {
		case d.Card.Deadline != c.Deadline.UnixMilli(): // an admin or another process came first
		case shutOut(*d):
			d.Card.Deadline = 0
		case now.UnixMilli() < hourOf(today, d.Hour):
			d.Card.Deadline = hourOf(today, d.Hour)
		default:
			post = d.Day != today
			d.Day, d.Card.Deadline = today, hourOf(today+1, d.Hour)
		}
		return post
	})
}

// changeDaily changes a server's daily card, if it has one.
func (r *Referee) changeDaily(ctx context.Context, guild string, change func(*puzzlestore.Daily) (post bool)) error {
	if err := r.puzzles.ChangeDaily(ctx, storage.Card{Guild: guild}, change); !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	return nil
}

func hourOf(date int64, hour int) int64 {
	return PuzzleID(date).Day().Add(time.Duration(hour) * time.Hour).UnixMilli()
}

// A DailyRecap tells how the first position of yesterday's puzzle went in a server.
type DailyRecap struct {
	Analysis *strategy.Analysis // nil if the position happens to be secret today
	Solvers  []match.Player     // the first by name of those who took no help, and are on the server's tables
	Solved   int                // the number of them all
}

// DailyRecap returns yesterday's, with at most n solvers. It returns ErrPuzzleOver if today is not today's puzzle.
func (r *Referee) DailyRecap(ctx context.Context, guild string, today PuzzleID, n int) (recap DailyRecap, err error) {
	if int64(today) != standings.DayOf(time.Now()) {
		return recap, ErrPuzzleOver
	}
	yesterday := today - 1
	analysis, err := puzzle.Make(ctx, r.engine, yesterday.Level(), int64(yesterday))
	if err != nil {
		return recap, err
	}
	if err := r.checkPublic(ctx, asked, analysis.Position); err == nil {
		recap.Analysis = &analysis
	} else if !isRefusal(err) {
		return recap, err
	}
	solvers, err := r.puzzles.Solvers(ctx, guild, int64(yesterday))
	if err != nil {
		return recap, err
	}
	recap.Solved, recap.Solvers = len(solvers), make([]match.Player, min(n, len(solvers)))
	named := make([]*match.Player, len(recap.Solvers))
	for i := range named {
		recap.Solvers[i], named[i] = match.Player(solvers[i]), &recap.Solvers[i]
	}
	return recap, r.TellApart(ctx, guild, named...)
}
