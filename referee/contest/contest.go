// Package contest runs the two games in which one must see the move first: a race for a whole channel, and a rush alone.
//
// Each is a card that asks one [question.Question] after another. The sweep ends whatever runs out of time.
package contest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/question"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/contest"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

// The kinds of card that show a [Contest].
const (
	RaceCard referee.CardKind = "race"
	RushCard referee.CardKind = "rush"
)

// The refusals of contests.
const (
	ErrGame       referee.Refusal = "contest_game"    // it is a position, not a deal
	ErrNoQuestion referee.Refusal = "no_questions"    // the rule leaves too little choice
	ErrClosed     referee.Refusal = "question_closed" // the answer does not count
	ErrAnswering  guard.Refusal   = "answering"       // no help in a race or a rush
	ErrSecret     guard.Refusal   = "secret_question"
)

const (
	onItsWay = time.Second    // how long the sweep waits for a press that was made in time
	kept     = 24 * time.Hour // after the end
)

// Rules run the contests of one referee.
type Rules struct {
	referee *referee.Referee
	store   *storage.Store
	db      *db.Store
	engine  *strategy.Engine
}

// New returns the rules. Register their [Rules.Ability] with the referee, and [Recount] with the tables.
func New(ref *referee.Referee, store *storage.Store, engine *strategy.Engine) *Rules {
	return &Rules{ref, store, db.New(store), engine}
}

// Ability returns what the referee must call for contests.
func (r *Rules) Ability() referee.Ability {
	return referee.Ability{
		Cards:   map[referee.CardKind]func(context.Context, referee.Card) error{RaceCard: r.due, RushCard: r.due},
		Secrets: guard.Source{Check: r.check},
	}
}

// The stages of a contest.
const (
	Open    = db.Open
	Asking  = db.Asking
	Showing = db.Showing
	Over    = db.Over
)

// A Contest is a race or a rush, with its texts read.
type Contest struct {
	db.Contest
	Setup    notation.Setup
	Question question.Question   // the latest, if there is one
	Missed   []question.Question // in a rush
	Plain    bool                // the host has chosen plain boards
	Best     int                 // once a rush is over, the host's best of its game
}

// Contest returns the contest with an id. Players who share a name are told apart.
func (r *Rules) Contest(ctx context.Context, id string) (c Contest, err error) {
	if c.Contest, err = r.db.Contest(ctx, id); err != nil {
		return c, storage.IfNotFound(err, referee.ErrUnknownCard)
	}
	settings, err := r.store.Settings(ctx, c.Host)
	c.Plain = settings.Plain
	for text := range strings.SplitSeq(c.Contest.Missed, "\n\n") {
		if missed, err := question.Parse(text); err == nil { // the last is empty
			c.Missed = append(c.Missed, missed)
		}
	}
	if err == nil && c.Asked > 0 {
		c.Question, err = question.Parse(c.Contest.Question)
	}
	if err == nil && c.IsRush() && c.Stage == Over {
		c.Best, err = r.db.BestScore(ctx, c.Host, c.Contest.Setup)
	}
	if err == nil {
		c.Setup, err = notation.ParseSetup(c.Contest.Setup)
	}
	alike := make(map[string]int)
	for _, p := range c.Players {
		alike[storage.Likeness(p.Name)]++
	}
	for i, p := range c.Players {
		c.Players[i].Name = r.referee.People.ShownName(p.Person, alike[storage.Likeness(p.Name)] > 1)
	}
	return c, err
}

// deal returns a question as it is stored. Easy levels have few positions, so it tries for one that is not among those seen.
func (r *Rules) deal(ctx context.Context, game string, level int, seen string) (string, error) {
	setup, err := notation.ParseSetup(game)
	if _, given := setup.Position(); given || err != nil {
		return "", cmp.Or[error](err, ErrGame)
	}
	var q question.Question
	for try := range 12 {
		q, err = question.Deal(ctx, r.engine, setup, min(level+try/4, question.Levels), referee.NewRand())
		if err != nil || !slices.Contains(strings.Split(seen, "\n"), q.Position.String()) {
			break
		}
	}
	if errors.Is(err, question.ErrNone) {
		err = ErrNoQuestion
	}
	return q.String(), err
}

// add stores a new contest, in place of one that gives way to it. It returns the id of its card.
func (r *Rules) add(ctx context.Context, c db.Contest, givesWay func(db.Contest) bool) (string, error) {
	old, err := r.db.UnderWay(ctx, c)
	if err == nil && givesWay(old) {
		err = r.change(ctx, old, finish)
	}
	if err = storage.IfNotFound(err, nil); err != nil {
		return "", err
	}
	return c.Card.ID, r.db.Add(ctx, c)
}

// change edits a contest, unless it has gone on since it was read.
func (r *Rules) change(ctx context.Context, read db.Contest, edit func(*db.Contest)) error {
	return storage.IfNotFound(r.db.Change(ctx, read.Card.Guild, read.Card.ID, func(c *db.Contest) {
		if c.Stage == read.Stage && c.Asked == read.Asked {
			edit(c)
		}
	}), nil)
}

// enter begins a stage, which the sweep ends after some time.
func enter(c *db.Contest, stage db.Stage, length time.Duration) {
	c.Stage, c.Ends = stage, time.Now().Add(length).UnixMilli()
	c.Card.Deadline, c.Card.Allowance = c.Ends, 0
}

func finish(c *db.Contest) {
	enter(c, Over, kept)
	if c.IsRush() {
		c.Best = bestOf(c)
	}
}

// due takes the next step of a contest whose stage has run out.
func (r *Rules) due(ctx context.Context, card referee.Card) error {
	c, err := r.db.Contest(ctx, card.ID)
	switch {
	case err != nil || c.Card.Deadline > time.Now().UnixMilli():
		return storage.IfNotFound(err, nil)
	case c.Stage == Over:
		return r.db.Delete(ctx, card.ID)
	case c.Stage == Open, c.IsRush():
		return r.change(ctx, c, finish)
	}
	return r.advance(ctx, c)
}

// An Answer is a press on one of a question's buttons.
type Answer struct {
	Contest       string
	Asked, Choice int // which of its questions, and which button
	Player        match.Player
	Place         referee.Place
	At            time.Time // by Discord's clock
}

// at is when the press was made. It cannot be later than now, although the host's clock may be behind.
func (a Answer) at() int64 { return min(a.At.UnixMilli(), time.Now().UnixMilli()) }

// take lets count score an answer to the question that is open, and returns its refusal.
func (r *Rules) take(ctx context.Context, a Answer, count func(c *db.Contest, q question.Question) error) (refusal error) {
	err := r.db.Change(ctx, a.Place.TableOwner(), a.Contest, func(c *db.Contest) {
		refusal = ErrClosed
		if q, err := question.Parse(c.Question); err == nil && c.Stage == Asking && c.Asked == a.Asked && q.Offers(a.Choice) && a.at() <= c.Card.Deadline-onItsWay.Milliseconds() {
			refusal = count(c, q)
		}
	})
	return cmp.Or(storage.IfNotFound(err, ErrClosed), refusal)
}

// check is the guard's question. Whoever takes part gets no help at all. Anyone might take part in a race,
// so its position, and what each candidate leaves, is a secret in its server and wherever one could ask unseen.
func (r *Rules) check(ctx context.Context, asked guard.Question, fingerprints []string) error {
	venue := cmp.Or(asked.Venue, new(guard.Venue))
	open, err := r.db.OpenQuestions(ctx, storage.Member{Guild: venue.Owner, Player: asked.Player}, !venue.InServer)
	for _, o := range open {
		if o.Theirs {
			return ErrAnswering
		}
		q, _ := question.Parse(o.Question) // one that cannot be read has no secret
		secret := slices.Contains(fingerprints, fingerprint.Of(q.Position))
		for _, m := range q.Moves {
			after, _ := q.Position.Play(m)
			secret = secret || !after.Over() && slices.Contains(fingerprints, fingerprint.Of(after))
		}
		if secret && asked.Occasion != guard.Dealt {
			return ErrSecret
		}
	}
	return err
}
