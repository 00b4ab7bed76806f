package puzzle

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle/internal/deal"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// DailyCard is the kind of card that invites a server to the day's puzzle.
const DailyCard referee.CardKind = "daily"

// The refusals of the daily card.
const (
	ErrDailyNeedsBot referee.Refusal = "daily_needs_bot" // the bot is no member of the place
	ErrDailyHour     referee.Refusal = "daily_hour"      // the hour is not from 0 to 23
)

// A Daily is the state of a server's daily card. It is zero if the server has never asked for one.
type Daily struct {
	Channel string
	Hour    int                 // UTC
	Next    time.Time           // when the next day's card is due; zero if it is turned off or has stopped
	Puzzle  ID                  // that the latest card is for
	Failure referee.CardFailure // CardGone or CardForbidden if the cards have stopped, or CardSkipped if only the latest was given up
}

// Daily returns the state of a server's daily card.
func (r *Rules) Daily(ctx context.Context, guild string) (Daily, error) {
	stored, err := r.db.Daily(ctx, guild)
	if errors.Is(err, storage.ErrNotFound) {
		return Daily{}, nil
	}
	d := Daily{Channel: stored.Channel, Hour: stored.Hour, Puzzle: ID(stored.Day)}
	switch {
	case shutOut(stored):
		d.Failure = stored.Card.Failure
		return d, err
	case stored.Card.Message.ID == "" && stored.Card.Failure != "":
		d.Failure = referee.CardSkipped
	}
	d.Next = storage.TimeOrZero(stored.Card.Deadline)
	return d, err
}

func posted(c storage.Card) bool { return c.Message.ID != "" || !c.Tried.IsZero() }

// shutOut reports whether the channel chosen for the daily card will take no post. A card that may have
// arrived does not count: it cannot be posted again that day, so an admin would have no way to restart the cards.
func shutOut(d db.Daily) bool {
	c, failure := d.Card, d.Card.Failure
	return !posted(c) && c.Message.Channel == d.Channel && (failure == referee.CardGone || failure == referee.CardForbidden)
}

// StartDaily has the daily card posted in a place each day at an hour, UTC. Today's is posted at once,
// unless the server has had it. The result says which.
func (r *Rules) StartDaily(ctx context.Context, place referee.Place, hour int) (posting bool, err error) {
	switch {
	case !place.HasRoster():
		return false, ErrDailyNeedsBot
	case hour < 0 || hour > 23:
		return false, ErrDailyHour
	}
	err = r.db.ChangeDaily(ctx, referee.NewCard(DailyCard, place, time.Time{}), func(d *db.Daily) bool {
		today := tables.DayOf(time.Now())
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
func (r *Rules) StopDaily(ctx context.Context, guild string) error {
	return r.changeDaily(ctx, guild, func(d *db.Daily) bool { d.Card.Deadline = 0; return false })
}

// dailyDue has today's card posted if its hour has come. Those of days that the bot was down for are left out.
func (r *Rules) dailyDue(ctx context.Context, c referee.Card) error {
	return r.changeDaily(ctx, c.Place.Guild, func(d *db.Daily) (post bool) {
		now := time.Now()
		switch today := tables.DayOf(now); {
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
func (r *Rules) changeDaily(ctx context.Context, guild string, change func(*db.Daily) (post bool)) error {
	return storage.IfNotFound(r.db.ChangeDaily(ctx, storage.Card{Guild: guild}, change), nil)
}

func hourOf(date int64, hour int) int64 {
	return ID(date).Day().Add(time.Duration(hour) * time.Hour).UnixMilli()
}

// A Recap tells how the first position of yesterday's puzzle went in a server.
type Recap struct {
	Analysis *strategy.Analysis // nil if the position happens to be secret today
	Solvers  []match.Player     // the first by name of those who took no help, and are on the server's tables
	Solved   int                // the number of them all
}

// Recap returns yesterday's, with at most n solvers. It returns ErrOver if today is not today's puzzle.
func (r *Rules) Recap(ctx context.Context, guild string, today ID, n int) (recap Recap, err error) {
	if int64(today) != tables.DayOf(time.Now()) {
		return recap, ErrOver
	}
	yesterday := today - 1
	analysis, err := deal.Make(ctx, r.engine, yesterday.Level(), int64(yesterday))
	if err != nil {
		return recap, err
	}
	if err := r.referee.Guard.Ask(ctx, guard.Question{Public: true, Positions: []game.Position{analysis.Position}}); err == nil {
		recap.Analysis = &analysis
	} else if !guard.Refused(err) {
		return recap, err
	}
	solvers, err := r.db.Solvers(ctx, guild, int64(yesterday))
	if err != nil {
		return recap, err
	}
	recap.Solved, recap.Solvers = len(solvers), make([]match.Player, min(n, len(solvers)))
	named := make([]*match.Player, len(recap.Solvers))
	for i := range named {
		recap.Solvers[i], named[i] = match.Player(solvers[i]), &recap.Solvers[i]
	}
	return recap, r.referee.People.TellApart(ctx, guild, named...)
}
