package play

import (
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// roundProgress says which game of which round is being played, and whether it is rated where that may surprise.
func roundProgress(v words.Voice, m *referee.Match) string {
	title := v.Say("pairing.game", words.With{"Round": words.Number(m.Round), "Game": words.Number(len(m.Games))})
	switch {
	case m.OverQuota:
		return title + "\n" + ui.Small(v.Say("pairing.over_quota", nil))
	case m.Terms.Rated:
		return title + " · " + v.Say("pairing.rated", nil)
	}
	return title
}

func roundTitle(v words.Voice, m *referee.Match) string {
	return v.Say("pairing.round", words.With{"Round": words.Number(m.Round)})
}

// pairingResult tells what a tournament's set was worth, which is not its score if someone was absent.
func pairingResult(v words.Voice, m *referee.Match) []string {
	lines := []string{roundTitle(v, m)}
	if m.Decided() != match.Nobody {
		return append(lines, decided(v, m)...)
	}
	points, absent := m.Points()
	if absent == [2]bool{true, true} {
		return append(lines, v.Say("pairing.both_absent", nil))
	}
	if points == [2]int{1, 1} {
		lines = append(lines, level(v, m)...)
	}
	for seat, player := range m.Players {
		if points[seat] == m.Terms.Games() {
			lines = append(lines, v.Say("set.won", words.With{"Winner": v.Name(player)}))
		}
	}
	for seat, player := range m.Players {
		if absent[seat] && m.Game().Left {
			return append(lines, v.Say("pairing.left", words.With{"Player": v.Name(player)}))
		}
		if absent[seat] {
			return append(lines, v.Say("pairing.absent", words.With{"Player": v.Name(player)}))
		}
	}
	for i := range m.Games {
		lines = append(lines, gameResult(v, m, i))
	}
	return lines
}

// level words a set that has ended 1–1. In a knockout someone still goes on.
func level(v words.Voice, m *referee.Match) []string {
	p := m.TieBreak
	if p == nil {
		return []string{v.Say("set.drawn", nil)}
	}
	winner, loser := p.GoesOn, p.GoesOn.Other()
	names := words.With{"Winner": v.Name(m.Players[winner]), "Loser": v.Name(m.Players[loser])}
	if m.Game().Left || p.Thinking[winner] > p.Thinking[loser] { // only a withdrawal outweighs that
		return []string{v.Say("pairing.walkover", names)}
	}
	lines := []string{v.Say("pairing.tie_break", names)}
	if p.Thinking[winner] < p.Thinking[loser] {
		lines = append(lines, ui.Small(v.LessThinking(*p, v.Name(m.Players[winner]))))
	}
	return lines
}

// toTournament leads from a set to its tournament. Unlike a link, it still does after the card has been posted afresh.
func toTournament(v words.Voice, m *referee.Match, style ui.Style) ui.Button {
	return v.Button("to_tournament", style, ui.Action{Verb: ui.Tournament, Match: m.Tournament})
}

// boardLink leads to a set's board. It may have been deleted unnoticed while the clock runs, so a button posts another.
func boardLink(v words.Voice, m *referee.Match) ui.Message {
	post := ui.On(m, doPostBoard)
	post.Arg = here
	return ui.Message{
		Text: roundTitle(v, m) + "\n" + v.Say("pairing.link", words.With{"Link": link(m), "Channel": ui.Channel(m.Board.Channel)}),
		Rows: []ui.Row{ui.Buttons(v.Button("post_here", ui.Quiet, post))},
	}
}
