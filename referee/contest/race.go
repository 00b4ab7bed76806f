package contest

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/question"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/contest"
	"github.com/nimbot/nimbot/strategy/notation"
)

// The refusals of races.
const (
	ErrAlone    referee.Refusal = "race_alone" // in the bot's direct message
	ErrOneHere  referee.Refusal = "race_here"
	ErrNotHost  referee.Refusal = "race_host"
	ErrStarted  referee.Refusal = "race_started"
	ErrFull     referee.Refusal = "race_full"
	ErrAnswered referee.Refusal = "race_answered" // the first answer stands
)

const (
	mostRacers  = 200
	rightPoints = 100 // and up to as many more for speed

	startTime = time.Hour       // for the host to press Start
	hostTime  = 2 * time.Minute // of that, in which nobody else's race takes its place
	readyTime = 3 * time.Second
	showTime  = 5 * time.Second
	drawTime  = time.Second // until a card shows a change
)

// Race opens a race of some rounds, each of some seconds, and returns the id of its card.
func (r *Rules) Race(ctx context.Context, host string, place referee.Place, setup notation.Setup, rounds, seconds int) (string, error) {
	if !place.HasCompany() {
		return "", ErrAlone
	}
	if _, err := r.deal(ctx, setup.String(), 1, ""); err != nil {
		return "", err
	}
	c := db.Contest{Card: referee.NewCard(RaceCard, place, time.Time{}), Host: host, Setup: setup.String(), Rounds: rounds, Seconds: seconds}
	enter(&c, Open, startTime)
	id, err := r.add(ctx, c, func(old db.Contest) bool {
		return old.Stage == Open && (old.Host == host || old.Ends < c.Ends-hostTime.Milliseconds())
	})
	if errors.Is(err, storage.ErrTooMany) {
		err = ErrOneHere
	}
	return id, err
}

// Start has the first round follow in a moment, by the wish of the race's host.
func (r *Rules) Start(ctx context.Context, id, player string) error {
	switch c, err := r.db.Contest(ctx, id); {
	case err != nil:
		return storage.IfNotFound(err, referee.ErrUnknownCard)
	case c.Stage != Open:
		return ErrStarted
	case c.Host != player:
		return ErrNotHost
	default:
		return r.change(ctx, c, func(c *db.Contest) { enter(c, Showing, readyTime) })
	}
}

// interrupted reports whether the bot was away during a round. Downtime moves only the card's deadline.
func interrupted(c *db.Contest) bool { return c.Card.Deadline != c.Ends+onItsWay.Milliseconds() }

// endRound says until when the round takes answers. Its allowance is so short that after any downtime it is due at once.
func endRound(c *db.Contest, in time.Duration) {
	enter(c, Asking, in)
	c.Card.Deadline, c.Card.Allowance = c.Ends+onItsWay.Milliseconds(), 1
}

// advance shows a round's answer, asks the next round, repeats one that was interrupted, or ends the race.
func (r *Rules) advance(ctx context.Context, c db.Contest) error {
	round := c.Round
	switch {
	case c.Stage == Showing && (round == c.Rounds || round >= 2 && !slices.ContainsFunc(c.Players, func(p db.Player) bool { return p.Round >= round-1 })):
		return r.change(ctx, c, finish)
	case c.Stage == Showing:
		round++
	case !interrupted(&c):
		return r.change(ctx, c, func(c *db.Contest) { enter(c, Showing, drawTime+showTime) })
	}
	next, err := r.deal(ctx, c.Setup, 1+(round-1)*(question.Levels-2)/(c.Rounds-1), c.Question)
	if err != nil {
		return err
	}
	return r.change(ctx, c, func(c *db.Contest) {
		for i, p := range c.Players {
			if p.Round == round { // not everyone had the chance
				c.Players[i] = db.Player{Person: p.Person, Points: p.Points - p.Gain, Round: round - 1}
			}
		}
		c.Round, c.Asked, c.Question, c.AskedAt = round, c.Asked+1, next, time.Now().Add(drawTime).UnixMilli()
		endRound(c, drawTime+time.Duration(c.Seconds)*time.Second)
	})
}

// A Receipt is what a racer may know of their answer while the round is open.
type Receipt struct {
	Question question.Question
	Points   int // from the rounds before
}

// AnswerRace takes a player's one answer in a round. The round ends once all who answered the one before have,
// but a racer who missed that one has half of the time.
func (r *Rules) AnswerRace(ctx context.Context, a Answer) (receipt Receipt, err error) {
	person := r.referee.People.AsMet(a.Place.TableOwner(), a.Player)
	err = r.take(ctx, a, func(c *db.Contest, q question.Question) error {
		i := slices.IndexFunc(c.Players, func(p db.Player) bool { return p.ID == person.ID })
		switch {
		case c.IsRush() || interrupted(c):
			return ErrClosed
		case i >= 0 && c.Players[i].Round == c.Round:
			return ErrAnswered
		case i < 0 && len(c.Players) == mostRacers:
			return ErrFull
		case i < 0:
			i, c.Players = len(c.Players), append(c.Players, db.Player{Person: person})
		}
		awaited := func(p db.Player) bool { return p.Round > 0 && p.Round == c.Round-1 }
		p, wasAwaited := &c.Players[i], awaited(c.Players[i])
		receipt, p.Round, p.Gain = Receipt{q, p.Points}, c.Round, 0
		if a.Choice == q.Right {
			whole := 1000 * c.Seconds
			p.Gain = rightPoints + min(whole, whole-int(a.at()-c.AskedAt))*rightPoints/whole
		}
		if p.Points += p.Gain; wasAwaited && !slices.ContainsFunc(c.Players, awaited) {
			ends := time.Now().UnixMilli()
			if slices.ContainsFunc(c.Players, func(p db.Player) bool { return p.Round != c.Round }) {
				ends = max(ends, c.AskedAt+500*int64(c.Seconds)) // or whoever is too slow once could be shut out of every round
			}
			endRound(c, time.Until(time.UnixMilli(min(ends, c.Ends))))
		}
		return nil
	})
	return receipt, err
}
