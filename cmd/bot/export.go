package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/club"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
)

type exportCmd struct{}

func (exportCmd) Run(ctx context.Context, s *settings.Settings, out streams) error {
	store, err := readDatabase(ctx, s)
	if err != nil {
		return err
	}
	defer store.Close()

	buffer := bufio.NewWriter(out.stdout)
	encoder := json.NewEncoder(buffer)
	var unread error // reported at the end, so that a damaged match does not stop the export
	for m, err := range club.New(store, strategy.New(), s.Logger(out.stderr)).Archive.Matches(ctx) {
		if err != nil {
			unread = errors.Join(unread, err)
			continue
		}
		for i := range m.Games {
			if err := encoder.Encode(newGameJSON(m, i)); err != nil {
				return err
			}
		}
	}
	return errors.Join(unread, buffer.Flush())
}

type gameJSON struct {
	Match    string        `json:"match"`
	Guild    *string       `json:"guild"` // null in a direct message
	Position string        `json:"position"`
	Players  [2]string     `json:"players"` // the first mover first
	Moves    []string      `json:"moves"`
	Status   match.Status  `json:"status"`
	Winner   *string       `json:"winner"` // with Reason, null unless finished
	Reason   *match.Reason `json:"reason"`
	Rated    bool          `json:"rated"`
	Game     int           `json:"game"`  // 2 for the second game of a set
	Hints    [2]int        `json:"hints"` // in the order of Players
	Created  time.Time     `json:"created"`

	Tournament string       `json:"tournament,omitempty"`
	Round      int          `json:"round,omitempty"`
	Decider    *deciderJSON `json:"decider,omitempty"` // with the second game of a set that is over
}

// A move of a deciderJSON is "none" for "no winning move".
type deciderJSON struct {
	Position   string   `json:"position"`
	Candidates []string `json:"candidates"`
	Right      string   `json:"right"`
	Player     *string  `json:"player"` // who pressed first; with Answer, null if nobody did
	Answer     *string  `json:"answer"`
	Winner     *string  `json:"winner"` // of the set; null if it stayed 1–1
}

func newDeciderJSON(m *referee.Match) *deciderJSON {
	d, q := m.Decider, m.Decider.Question
	out := &deciderJSON{Position: q.Position.String()}
	for _, move := range q.Moves {
		out.Candidates = append(out.Candidates, q.Position.FormatMove(move))
	}
	out.Candidates = append(out.Candidates, "none")
	if out.Right = out.Candidates[q.Right]; d.First != match.Nobody {
		out.Player, out.Answer = &m.Players[d.First].ID, &out.Candidates[d.Choice]
	}
	if d.Winner != match.Nobody {
		out.Winner = &m.Players[d.Winner].ID
	}
	return out
}

func newGameJSON(m *referee.Match, i int) gameJSON {
	g := &m.Games[i]
	out := gameJSON{
		Match:    m.ID,
		Position: g.Start.String(),
		Players:  [2]string{m.Players[g.First].ID, m.Players[g.First.Other()].ID},
		Moves:    make([]string, len(g.Plies)),
		Status:   m.Status,
		Rated:    m.Terms.Rated,
		Game:     i + 1,
		Hints:    [2]int{g.Hints[g.First], g.Hints[g.First.Other()]},
		Created:  m.Created.UTC(),

		Tournament: m.Tournament,
		Round:      m.Round,
	}
	before := g.Positions()
	for j, ply := range g.Plies {
		out.Moves[j] = before[j].FormatMove(ply.Move)
	}
	if m.Decider != nil && m.Over() && i == 1 {
		out.Decider = newDeciderJSON(m)
	}
	if m.Place.InServer() {
		out.Guild = &m.Place.Guild
	}
	if g.Over() {
		out.Status, out.Winner, out.Reason = match.Finished, &m.Players[g.Winner].ID, &g.Reason
	}
	return out
}
