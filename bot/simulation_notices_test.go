package bot_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// lose notes a call that takes effect, although the bot does not hear so.
func (r *record) lose(call discordtest.Call) {
	var body struct {
		Content string
		Data    struct{ Content string }
	}
	_ = json.Unmarshal(call.Body, &body) // some calls have none
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lost = append(r.lost, timeless(body.Content+body.Data.Content))
}

// due works out from a match's log alone who must have been told of the last thing that happened in it.
func due(m *referee.Match) []match.Seat {
	log := slices.DeleteFunc(slices.Clone(m.Log), func(e match.Event) bool { return e.Kind == match.Explain })
	slow := m.Terms.Clock >= 10*time.Minute
	switch {
	case m.AgainstBot(), m.Status == match.Cancelled, len(log) == 0 && m.Players[match.Guest].ID == "":
		return nil
	case len(log) == 0:
		return []match.Seat{match.Guest}
	case len(log) == 1 && m.Tournament != "":
		return []match.Seat{match.Host, match.Guest}
	case len(log) == 1 && (log[0].At.Sub(m.Created) > 15*time.Second || slow && log[0].Seat == match.Host):
		return []match.Seat{match.Host}
	}
	last := log[len(log)-1]
	if (last.Kind == match.Start || last.Kind == match.Stop) && len(log) > 1 {
		last = log[len(log)-2]
	}
	switch {
	case last.Kind == match.Timeout:
		return []match.Seat{match.Host, match.Guest}
	case slow && (last.Kind == match.Move || last.Kind == match.Resign):
		return []match.Seat{last.Seat.Other()}
	}
	return nil
}

// checkNotices checks that each notice that is still due has arrived, and none twice unless a reply was lost.
func (s *simulation) checkNotices() {
	var notices int
	s.settles(func() string {
		notices = 0
		pings := s.Pinging()
		for _, m := range s.matches() {
			for _, seat := range due(m) {
				notices++
				if !slices.ContainsFunc(pings, func(p Message) bool {
					return slices.Contains(p.Pinged, m.Players[seat].ID) && s.tellsOf(p, m)
				}) {
					return fmt.Sprintf("%s was not told of match %s: %v", m.Players[seat].Name, m.ID, m.Log)
				}
			}
		}
		return ""
	})
	seen := make(map[string]bool)
	for _, p := range s.Pinging() {
		text := timeless(p.Content)
		key := fmt.Sprint(p.Pinged, text)
		if seen[key] && !slices.Contains(s.record.lost, text) {
			s.T.Errorf("%v were told twice:\n%s", p.Pinged, p.Content)
		}
		seen[key] = true
	}
	if s.T.Logf("%d pings, %d notices still due at the end", len(seen), notices); notices == 0 {
		s.T.Error("no notice was due, so none was checked")
	}
}

// tellsOf reports whether a message is the board of a match as it stands, or news of how it stands.
func (s *simulation) tellsOf(p Message, m *referee.Match) bool {
	_, board, isNews := strings.Cut(p.Content, "discord.com/channels/")
	if !isNews {
		// A hint since then has changed the small print.
		main := func(text string) string { text, _, _ = strings.Cut(text, "\n-# "); return text }
		return strings.Contains(p.Content, "match "+m.ID) && main(timeless(p.Content)) == main(boardText(m))
	}
	for id, texts := range s.record.shown {
		if strings.Contains(board, "/"+id+")") && strings.Contains(texts[0], "match "+m.ID) {
			return strings.Contains(p.Content, "out of time") == (len(m.Games) > 1 || m.Over())
		}
	}
	return false
}
