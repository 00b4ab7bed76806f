package present

import (
	"strings"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// setProgress stands above the live board of a rated set. The second game begins at once, so it tells how the first ended.
func (v Voice) setProgress(m *referee.Match) string {
	title := v.say("set.game", with{"Game": number(len(m.Games))})
	if len(m.Games) == 1 {
		return title
	}
	return v.gameResult(m, 0) + "\n" + title
}

// setResult ends a rated set: the score, both games and both ratings.
func (v Voice) setResult(m *referee.Match) string {
	headline := v.say("set.drawn", nil)
	if winner := m.Game().Winner; m.Score()[winner] == 2 {
		headline = v.say("set.won", with{"Winner": v.name(m.Players[winner])})
	}
	lines := []string{headline, v.gameResult(m, 0), v.gameResult(m, 1), ""}
	for seat, change := range m.Ratings {
		lines = append(lines, v.say("set.rating", with{
			"Player": v.name(m.Players[seat]), "Before": rating(change.Before), "After": rating(change.After),
			"Change": signed(change.After.Value - change.Before.Value),
		}))
	}
	if m.Ratings[match.Host].After.Provisional || m.Ratings[match.Guest].After.Provisional {
		lines = append(lines, v.provisionalNote())
	}
	return strings.Join(append(lines, v.players(m)), "\n")
}

func signed(n int) string {
	switch {
	case n > 0:
		return "+" + number(n)
	case n < 0:
		return "−" + number(-n)
	}
	return "±0"
}

func (v Voice) gameResult(m *referee.Match, i int) string {
	g := &m.Games[i]
	return v.say("set."+string(g.Reason), with{
		"Game": number(i + 1), "Winner": v.name(m.Players[g.Winner]), "Loser": v.name(m.Players[g.Winner.Other()]),
	})
}

func isSet(m *referee.Match, status match.Status) bool { return m.Terms.Rated && m.Status == status }
