package tournament

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/tournament"
)

const (
	// mostOnCard is how many players the card lists a line each: the largest round robin, and about a phone's screen.
	mostOnCard = 12
	// footnote is left free for a line about files that Discord did not take.
	footnote = 120
)

func (f feature) drawCard(ctx context.Context, v words.Voice, c referee.Card) (live.Face, error) {
	v = book.For(v)
	t, err := f.tournaments.Tournament(ctx, c.ID)
	if err != nil {
		return live.Face{}, err
	}
	return newScreen(v, t).card(), nil
}

func (s screen) card() live.Face {
	face := live.Face{Message: ui.Message{Text: s.cardText(), Rows: s.cardRows()}}
	s.nameless = true
	face.Nameless = s.cardText()
	return face
}

// cardText lists ever fewer players, until it fits a message.
func (s screen) cardText() string {
	most := mostOnCard
	if s.Round == 0 {
		most = len(s.Standings)
	}
	for ; ; most-- {
		if text := s.cardTextWith(most); ui.Length(text) <= ui.MaxText-footnote || most <= 0 {
			return text
		}
	}
}

func (s screen) cardTextWith(most int) string {
	top := lines(s.heading(), s.terms(), ui.Small(s.say("host", words.With{"Host": s.name(s.Host)})))
	switch s.Status {
	case tournament.Open:
		about := lines(s.say("about."+cmp.Or(string(s.Terms.Format), "any"), nil), s.say("sets", nil))
		return ui.Paragraphs(top, about, s.players(most), ui.Small(s.say("how_to_start", words.With{"Time": ui.DateAndTime(s.Next)})))
	case tournament.Running:
		return ui.Paragraphs(top, s.waiting(), s.sets(most/2), lines(s.table(most), s.outlook()))
	case tournament.Finished:
		return ui.Paragraphs(s.winners(most), top, s.table(most))
	}
	return ui.Paragraphs(top, s.say(strings.TrimSuffix(string(s.Status)+"_by_"+s.CancelledBy, "_by_"), nil))
}

func (s screen) headcount() string {
	return s.say("joined", words.With{"Count": words.Number(len(s.Standings)), "Most": words.Number(s.Terms.MostPlayers())})
}

func (s screen) players(most int) string { return lines(s.headcount(), s.names(s.Standings, most)) }

func (s screen) names(entrants []tournament.Entrant, most int) string {
	return strings.Join(first(s, entrants, most, func(e tournament.Entrant) string { return s.name(e.Player) }), ", ")
}

func (s screen) roundTitle(round int) string {
	if s.Terms.Format == tournament.Knockout && round == s.Rounds {
		return s.say("final", nil)
	}
	return s.say("round", words.With{"Round": words.Number(round)})
}

// sets lists the latest round. If not all of it fits, the sets that everyone waits for come first.
func (s screen) sets(most int) string {
	if s.Round == 0 {
		return ""
	}
	round := s.round(s.Round)
	if len(round) > most {
		round = slices.Concat(partition(round, func(p tournament.Pairing) bool { return !p.Over }))
	}
	return lines("**"+s.roundTitle(s.Round)+"**", lines(first(s, round, most, s.pairing)...))
}

func (s screen) table(most int) string {
	if s.Round == 0 {
		return s.players(most)
	}
	if !s.ranked() {
		in, _ := partition(s.Standings, s.stillIn)
		return lines(s.say("still_in", words.With{"Count": words.Number(len(in))}), s.names(in, most))
	}
	return lines("**"+s.voice.Say("button.standings", nil)+"**", lines(first(s, s.Standings, most, s.standing)...))
}

// outlook is the small print of a running tournament.
func (s screen) outlook() string {
	var notes []string
	if s.Next.IsZero() && s.Round > 0 && s.Round < s.Rounds {
		notes = append(notes, s.say("after_sets", nil))
	}
	if s.Joinable {
		notes = append(notes, s.say("late", nil))
	}
	if notes == nil {
		return ""
	}
	return ui.Small(strings.Join(notes, " "))
}

func (s screen) winners(most int) string {
	all := s.Winners()
	values := words.With{"Names": s.names(all, max(most, 1))}
	switch len(all) {
	case 0:
		return s.say("no_winner", nil)
	case 1:
		return s.say("winner", values)
	}
	return s.say("winners", values)
}

func (s screen) cardRows() []ui.Row {
	join, leave := s.button("join", ui.Yes, doJoin), s.button("leave", ui.Quiet, doLeave)
	remove, cancel := s.button("remove", ui.Quiet, doRemove), s.button("cancel", ui.Danger, doCancel)
	switch s.Status {
	case tournament.Open:
		rows := []ui.Row{ui.Buttons(join, leave), ui.Buttons(s.button("start", ui.Main, doStart), remove, cancel)}
		if len(s.Standings) > mostOnCard {
			rows = append(rows, ui.Buttons(s.pageButtons()...))
		}
		return rows
	case tournament.Running:
		var acts []ui.Button
		if s.Paused != "" {
			acts = append(acts, s.button("resume", ui.Main, doResume))
		}
		if s.Joinable {
			acts = append(acts, join)
		}
		return []ui.Row{ui.Buttons(s.pageButtons()...), ui.Buttons(append(acts, leave, remove, cancel)...)}
	}
	if s.Round == 0 {
		return nil
	}
	return []ui.Row{ui.Buttons(s.pageButtons()...)}
}
