package play

import (
	"strings"

	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// setProgress stands above the live board of a set. The second game begins at once, so it tells how the first ended.
func setProgress(v words.Voice, m *referee.Match) string {
	title := v.Say("set.game", words.With{"Game": words.Number(len(m.Games))})
	if m.Tournament != "" {
		title = roundProgress(v, m)
	}
	if m.LastEvent().Kind == match.Redeal {
		title += "\n" + v.Say("news.redealt", nil)
	}
	if len(m.Games) == 1 {
		return title
	}
	return gameResult(v, m, 0) + "\n" + title
}

// setResult ends a set: the score, both games and, if it was rated, both ratings.
func setResult(v words.Voice, m *referee.Match) string {
	lines := setScore(v, m)
	if d := m.Decider; d != nil {
		if lines = append(lines, position.Decider(v, m)); d.Shown {
			lines = append(lines, position.RightAnswer(v, d.Question))
		}
	}
	lines = append(append(lines, rulings(v, m)...), "")
	if !m.WasRated() {
		return strings.Join(append(lines, playersNote(v, m)), "\n")
	}
	for seat, change := range m.Ratings {
		lines = append(lines, v.Say("set.rating", words.With{
			"Player": v.Name(m.Players[seat]), "Before": words.Rating(change.Before), "After": words.Rating(change.After),
			"Change": signed(change.After.Value - change.Before.Value),
		}))
	}
	if m.PastSeason > 0 {
		lines = append(lines, ui.Small(v.Say("set.past_season", words.With{"Season": words.Number(m.PastSeason)})))
	}
	if m.Ratings[match.Host].After.Provisional || m.Ratings[match.Guest].After.Provisional {
		lines = append(lines, v.ProvisionalNote())
	}
	return strings.Join(append(lines, playersNote(v, m)), "\n")
}

func setScore(v words.Voice, m *referee.Match) []string {
	if m.Tournament != "" {
		return pairingResult(v, m)
	}
	if m.Decided() != match.Nobody {
		return decided(v, m)
	}
	headline := v.Say("set.drawn", nil)
	if winner := m.Game().Winner; m.Score()[winner] == 2 {
		headline = v.Say("set.won", words.With{"Winner": v.Name(m.Players[winner])})
	}
	return []string{headline, gameResult(v, m, 0), gameResult(v, m, 1)}
}

func signed(n int) string {
	switch {
	case n > 0:
		return "+" + words.Number(n)
	case n < 0:
		return "−" + words.Number(-n)
	}
	return "±0"
}

func gameResult(v words.Voice, m *referee.Match, i int) string {
	g := &m.Games[i]
	return v.Say("set."+words.Reason(g), words.With{
		"Game": words.Number(i + 1), "Winner": v.Name(m.Players[g.Winner]), "Loser": v.Name(m.Players[g.Winner.Other()]),
	})
}

func isSet(m *referee.Match, status match.Status) bool { return m.Terms.IsSet() && m.Status == status }
