package referee

import (
	"context"
	"fmt"
	"time"

	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Replay rebuilds a match by running its log through the rules.
func Replay(record storage.Match) (*Match, error) {
	setup, err := notation.ParseSetup(record.Setup)
	if err != nil {
		return nil, fmt.Errorf("setup %q: %w", record.Setup, err)
	}
	terms := termsOf(record.Header)
	terms.Setup = setup
	m := withHeader(record.Header, match.New(match.Player(record.Host), match.Player(record.Guest), terms, time.UnixMilli(record.CreatedAt)))
	for i, e := range record.Events {
		if e.Seq != i+1 {
			return nil, fmt.Errorf("event %d is missing", i+1)
		}
		event := match.Event{Kind: match.Kind(e.Kind), Seat: match.Seat(e.Seat), Data: e.Data, At: time.UnixMilli(e.At)}
		if err := m.Apply(event); err != nil {
			return nil, fmt.Errorf("event %d (%s %s): %w", e.Seq, e.Kind, e.Data, err)
		}
	}
	if string(m.Status) != record.Status {
		return nil, fmt.Errorf("stored as %s, but its events leave it %s", record.Status, m.Status)
	}
	for _, result := range record.Results {
		if i := result.Game - 1; i >= 0 && i < len(m.Rulings) {
			m.Rulings[i] = Ruling(result.Ruling)
		}
	}
	for _, c := range record.Ratings {
		if seat := m.Seat(c.Player); seat != match.Nobody {
			m.Ratings[seat] = rating.ChangeOf(c.Before, c.After)
		}
	}
	if m.Held {
		m.Deadline = Now().Add(m.Allowance())
	} else if !m.Over() {
		m.Deadline = time.UnixMilli(record.Deadline) // later than the log says, after downtime
	}
	return m, nil
}

// termsOf returns a stored match's terms, but for the setup, which takes parsing.
func termsOf(h storage.Header) match.Terms {
	return match.Terms{
		First: match.Seat(h.First), Clock: time.Duration(h.Clock) * time.Millisecond,
		Rated: h.Rated, Set: h.Set, Tournament: h.Tournament != "",
	}
}

// withHeader joins a match to what only its header says.
func withHeader(h storage.Header, m match.Match) *Match {
	return &Match{
		Match:     m,
		ID:        h.ID,
		Place:     placeOf(h),
		RematchOf: h.RematchOf,
		Created:   time.UnixMilli(h.CreatedAt),
		Version:   h.Version,
		Shown:     h.Shown,
		Board:     h.Board,
		Token:     h.Token,
		Notice:    h.Notice,
		Plain:     h.Plain,

		Tournament: h.Tournament,
		Round:      h.Round,
		OverQuota:  h.OverQuota,
		Held:       h.Held(),
		thinking:   h.Thinking,
	}
}

// change returns what must be stored for a draft.
func (d *draft) change() storage.Change {
	c := storage.Change{Header: storage.Header{
		ID:        d.ID,
		Guild:     d.Place.TableOwner(),
		Channel:   d.Place.Channel,
		Locale:    d.Place.Locale,
		Host:      storage.Player(d.Players[match.Host]),
		Guest:     storage.Player(d.Players[match.Guest]),
		Setup:     d.Terms.Setup.String(),
		First:     int(d.Terms.First),
		Clock:     d.Terms.Clock.Milliseconds(),
		Rated:     d.Terms.Rated,
		RematchOf: d.RematchOf,
		CreatedAt: d.Created.UnixMilli(),
		Status:    string(d.Status),
		Allowance: d.Allowance().Milliseconds(),
		Version:   d.Version,
		Secret:    guard.SecretOf(&d.Match.Match),
		Plain:     d.Plain,

		Set:        d.Terms.Set,
		LocksHelp:  d.Terms.LocksHelp() && !d.Terms.Rated,
		Tournament: d.Tournament,
		Round:      d.Round,
		OverQuota:  d.OverQuota,
		Thinking:   d.thinkingTime(),
		WithoutBot: d.Place.WithoutBot,
	}}
	c.People, c.OwnLocale = d.people, d.ownLocale
	c.Tell, c.Settled = d.news()
	for i := len(d.before.Log); i < len(d.Log); i++ {
		e := d.Log[i]
		c.Events = append(c.Events, storage.Event{Seq: i + 1, Kind: string(e.Kind), Seat: int(e.Seat), Data: e.Data, At: e.At.UnixMilli()})
	}
	if len(d.before.Games) == 0 && len(d.Games) > 0 {
		c.Seat = d.People()
		if d.Terms.Rated {
			c.Quota = d.quota()
		}
	}
	if d.Over() {
		c.Ended = d.now.UnixMilli()
	} else if !d.Held {
		c.Header.Deadline = d.Deadline.UnixMilli()
	}
	return c
}

// Recorded returns how many of a match's games have a stored result. The last is stored with the set's rating, and so waits for a decider.
func Recorded(m *match.Match) int {
	if m.Deciding() {
		return len(m.Games) - 1
	}
	return m.Score()[match.Host] + m.Score()[match.Guest]
}

// addResult adds to a change the game that its draft ends, if any, and what abilities store with the end of a game or match.
func (r *Referee) addResult(ctx context.Context, d *draft, c *storage.Change) error {
	i := Recorded(&d.before)
	gameOver := Recorded(&d.Match.Match) > i
	if !gameOver && !d.Over() && d.Decider == d.before.Decider {
		return nil
	}
	// Else it would pass for an old match of a player who is partly forgotten.
	if err := r.store.FinishForgetting(ctx, d.Players[match.Host].ID, d.Players[match.Guest].ID); err != nil {
		return err
	}
	var ended *EndedGame
	if gameOver {
		judged, err := review.Score(ctx, r.engine, &d.Games[i])
		if err != nil {
			return err
		}
		d.Rulings[i], ended = d.Rule(i, judged), &EndedGame{i, judged}
		c.Result = new(d.Record(i, d.Rulings[i]))
	}
	for _, a := range r.abilities {
		if a.InCommit == nil {
			continue
		}
		if step := a.InCommit(d.Match, ended); step != nil {
			c.Steps = append(c.Steps, step)
		}
	}
	return nil
}
