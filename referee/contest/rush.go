package contest

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/question"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/contest"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A rush ends with its time, or with its last mistake.
const (
	RushTime = 3 * time.Minute
	Mistakes = 3
)

const doublePress = 5 * time.Second

// ErrNotYours is the refusal of an answer in someone else's rush.
const ErrNotYours referee.Refusal = "rush_not_yours"

// Rush starts a rush in a player's own language, in place of any that they are in, and returns the id of its card.
func (r *Rules) Rush(ctx context.Context, player match.Player, place referee.Place, locale string, setup notation.Setup) (string, error) {
	if err := r.referee.Guard.CheckHelp(ctx, player.ID); err != nil { // its verdicts solve positions
		return "", err
	}
	first, err := r.deal(ctx, setup.String(), 1, "")
	if err != nil {
		return "", err
	}
	c := db.Contest{
		Card: referee.NewCard(RushCard, place, time.Now().Add(RushTime+onItsWay)), Host: player.ID, Locale: locale, Setup: setup.String(),
		Progress: db.Progress{Stage: Asking, Round: 1, Asked: 1, Question: first}, Seconds: int(RushTime.Seconds()),
		Players: []db.Player{{Person: r.referee.People.AsMet(place.TableOwner(), player)}},
	}
	c.Card.Allowance = RushTime.Milliseconds() + onItsWay.Milliseconds() // so downtime is given back
	// A second press on Again gets the first one's rush. Two would both be drawn in that message.
	if old, err := r.db.UnderWay(ctx, c); err == nil && old.Asked == 1 && old.Setup == c.Setup && old.Card.Guild == c.Card.Guild &&
		c.Card.Deadline-old.Card.Deadline < doublePress.Milliseconds() {
		return old.Card.ID, nil
	}
	id, err := r.add(ctx, c, func(db.Contest) bool { return true })
	if errors.Is(err, storage.ErrTooMany) { // two devices at once
		err = referee.ErrStale
	}
	return id, err
}

// Left returns the time that a rush has left.
func (c Contest) Left() time.Duration {
	return max(0, time.Until(time.UnixMilli(c.Card.Deadline))-onItsWay)
}

// AnswerRush marks an answer and asks the next question, which is a level harder after every second right one.
func (r *Rules) AnswerRush(ctx context.Context, a Answer) error {
	read, err := r.db.Contest(ctx, a.Contest)
	if err != nil || !read.IsRush() || read.Host != a.Player.ID {
		return cmp.Or[error](storage.IfNotFound(err, referee.ErrUnknownCard), ErrNotYours)
	}
	next, err := r.deal(ctx, read.Setup, 1+(read.Players[0].Points+1)/2, read.Missed+read.Question)
	noMore := errors.Is(err, ErrNoQuestion) // some rules give few
	if err != nil && !noMore {
		return err
	}
	return r.take(ctx, a, func(c *db.Contest, q question.Question) error {
		p := &c.Players[0]
		if p.Round, p.Gain = c.Round, 1; a.Choice != q.Right {
			p.Gain, c.Missed = 0, c.Missed+c.Question+"\n\n"
		}
		p.Points += p.Gain
		if noMore || p.Round-p.Points == Mistakes {
			finish(c)
		} else {
			c.Round, c.Asked, c.Question = c.Round+1, c.Asked+1, next
		}
		return nil
	})
}

// ranked is the game whose rushes count on the table.
func ranked(setup string) bool { return setup == notation.Setup{}.String() }

// bestOf returns what is to be kept of a rush that has ended, or nil.
func bestOf(c *db.Contest) *db.Best {
	p := c.Players[0]
	if p.Points == 0 {
		return nil
	}
	best := &db.Best{Week: tables.WeekOf(time.Now()), Score: p.Points}
	if ranked(c.Setup) {
		best.Tally = new(tables.Tally(match.Player(p.Player), func(s *tables.Standing) { tally(s, *best) }))
	}
	return best
}

// tally keeps the best of the latest week. The order of rushes does not matter.
func tally(s *tables.Standing, b db.Best) {
	if b.Week > s.RushWeek || b.Week == s.RushWeek && b.Score > s.Rush {
		s.RushWeek, s.Rush = b.Week, b.Score
	}
}

// Recount is a [tables.Recount] of the rushes.
func Recount(ctx context.Context, a *archive.Audit, count func(storage.Entrant, func(*tables.Standing))) error {
	bests, err := db.Bests(ctx, a.DB)
	for _, b := range bests {
		if ranked(b.Setup) {
			count(b.Entrant, func(s *tables.Standing) { tally(s, b) })
		}
	}
	return err
}
