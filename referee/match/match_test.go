package match_test

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

const host, guest = match.Host, match.Guest

var epoch = time.UnixMilli(1_000_000)

func event(kind match.Kind, seat match.Seat, data string) match.Event {
	return match.Event{Kind: kind, Seat: seat, Data: data, At: epoch}
}

func played(t *testing.T, terms match.Terms, events ...match.Event) *match.Match {
	t.Helper()
	m := match.New(match.Player{ID: "ada"}, match.Player{ID: "ben"}, terms, epoch)
	for _, e := range events {
		if err := m.Apply(e); err != nil {
			t.Fatalf("%+v: %v", e, err)
		}
	}
	return &m
}

func TestWinner(t *testing.T) {
	for _, c := range []struct {
		position string
		last     match.Event
		winner   match.Seat
		reason   match.Reason
		left     int64
	}{
		{"3", event(match.Move, host, "A3"), host, match.NoMove, 0},
		{"3 misere", event(match.Move, host, "A3"), guest, match.NoMove, 0},
		{"4 take 2,3", event(match.Move, host, "A3"), host, match.NoMove, 1},
		{"4 take 2,3 misere", event(match.Move, host, "A3"), guest, match.NoMove, 1},
		{"3 misere", event(match.Resign, guest, ""), host, match.Resigned, 3},
		{"3 misere", event(match.Timeout, host, ""), guest, match.TimedOut, 3},
	} {
		m := played(t, match.Terms{}, event(match.Start, host, c.position), c.last)
		g := m.Game()
		if m.Status != match.Finished || !m.Deadline.IsZero() || g.Winner != c.winner || g.Reason != c.reason || g.Position.Tokens() != c.left {
			t.Errorf("%s after %s: %s, %+v", c.position, c.last.Kind, m.Status, g)
		}
	}
}

func TestSetOfTwoGames(t *testing.T) {
	m := played(t, match.Terms{Rated: true}, event(match.Start, host, "2"), event(match.Move, host, "A2"))
	if !m.BetweenGames() {
		t.Fatalf("after one game the set is %s", m.Status)
	}
	if err := m.Apply(event(match.Start, host, "2")); !errors.Is(err, match.ErrNotYourTurn) {
		t.Errorf("starting both games: %v", err)
	}
	if err := errors.Join(m.Apply(event(match.Start, guest, "2")), m.Apply(event(match.Move, guest, "A2"))); err != nil {
		t.Fatal(err)
	}
	if m.Status != match.Finished || m.Score() != [2]int{1, 1} {
		t.Errorf("the set is %s at %v", m.Status, m.Score())
	}
}

func TestRefusedEventChangesNothing(t *testing.T) {
	live := []match.Event{event(match.Start, host, "3 4")}
	over := []match.Event{live[0], event(match.Resign, host, "")}
	for name, c := range map[string]struct {
		log  []match.Event
		next match.Event
		want error // nil for any error
	}{
		"before the start": {nil, event(match.Move, host, "A1"), match.ErrNotStarted},
		"dead position":    {nil, event(match.Start, host, "1 take 2,3"), nil},
		"second start":     {live, live[0], match.ErrStarted},
		"out of turn":      {live, event(match.Move, guest, "A1"), match.ErrNotYourTurn},
		"hint out of turn": {live, event(match.Hint, guest, ""), match.ErrNotYourTurn},
		"spectator":        {live, event(match.Resign, match.Nobody, ""), match.ErrNotYourMatch},
		"too many":         {live, event(match.Move, host, "A4"), nil},
		"unknown kind":     {live, event("dance", host, ""), nil},
		"after the end":    {over, event(match.Cancel, host, ""), match.ErrOver},
	} {
		m := played(t, match.Terms{}, c.log...)
		before := m.Clone()
		if err := m.Apply(c.next); err == nil || c.want != nil && !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if !reflect.DeepEqual(*m, before) {
			t.Errorf("%s changed the match", name)
		}
	}
}

func TestCloneIsIndependent(t *testing.T) {
	m := played(t, match.Terms{}, event(match.Start, host, "9"),
		event(match.Move, host, "A1"), event(match.Move, guest, "A1"), event(match.Move, host, "A1"))
	c := m.Clone()
	if err := errors.Join(m.Apply(event(match.Move, guest, "A2")), c.Apply(event(match.Move, guest, "A3"))); err != nil {
		t.Fatal(err)
	}
	if heap.Format(m.Game().Plies[3].Move) != "A2" || m.Log[4].Data != "A2" || m.Game().Position.Tokens() != 4 {
		t.Errorf("the clone's move reached the original: %+v", m.Game())
	}
}

func TestTermsAnswerEachQuestionApart(t *testing.T) {
	for _, c := range []struct {
		terms  match.Terms
		games  int
		locked bool
	}{{match.Terms{}, 1, false}, {match.Terms{Set: true}, 2, false}, {match.Terms{Rated: true}, 2, true}} {
		if games, locked := c.terms.Games(), c.terms.LocksHelp(); games != c.games || locked != c.locked {
			t.Errorf("%+v: %d games, help locked: %v", c.terms, games, locked)
		}
	}
}

func TestAcceptSeatsTheGuestAndLogsNothing(t *testing.T) {
	ada, ben, cy := match.Player{ID: "ada"}, match.Player{ID: "ben", Name: "Ben"}, match.Player{ID: "cy"}
	m := match.New(ada, match.Player{}, match.Terms{}, epoch)
	accept := func(p match.Player, want error) {
		t.Helper()
		if err := m.Apply(match.Event{Kind: match.Accept, Seat: guest, Player: p}); !errors.Is(err, want) {
			t.Errorf("%s accepts: got %v, want %v", p.ID, err, want)
		}
	}
	accept(ada, match.ErrNotYourMatch)
	accept(ben, nil)
	accept(cy, match.ErrNotYourMatch)
	if m.Players[guest] != ben || len(m.Log) > 0 {
		t.Errorf("the guest is %+v, and the log %+v", m.Players[guest], m.Log)
	}
	if err := m.Apply(event(match.Start, host, "3")); err != nil {
		t.Fatal(err)
	}
	accept(ben, match.ErrStarted)
}
