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

// draw returns how one of a tournament's cards is drawn.
func (f feature) draw(card func(screen) live.Face) func(context.Context, words.Voice, referee.Card) (live.Face, error) {
	return func(ctx context.Context, v words.Voice, c referee.Card) (live.Face, error) {
		t, err := f.tournaments.Tournament(ctx, tournament.IDOf(c))
		if err != nil {
			return live.Face{}, err
		}
		return card(newScreen(book.For(v), t)), nil
	}
}

// face adds a text to a message, and the same without names.
func (s screen) face(m ui.Message, text func(screen) string) live.Face {
	m.Text = text(s)
	s.nameless = true
	return live.Face{Message: m, Nameless: text(s)}
}

func (s screen) card() live.Face { return s.face(ui.Message{Rows: s.cardRows()}, screen.cardText) }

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
	top := ui.Lines(s.heading(), s.terms(), ui.Small(s.say("host", words.With{"Host": s.name(s.Host)})))
	switch s.Status {
	case tournament.Open:
		about := ui.Lines(s.say("about."+cmp.Or(string(s.Terms.Format), "any"), nil), s.say("sets", nil))
		return ui.Paragraphs(top, about, s.players(most), ui.Small(s.say("how_to_start", words.With{"Time": ui.DateAndTime(s.Next)})))
	case tournament.Running:
		return ui.Paragraphs(top, s.waiting(), s.sets(most/2), ui.Lines(s.table(most), s.outlook()))
	case tournament.Finished:
		return ui.Paragraphs(s.winners(most), top, s.table(most))
	}
	return ui.Paragraphs(top, s.say(strings.TrimSuffix(string(s.Status)+"_by_"+s.CancelledBy, "_by_"), nil))
}

func (s screen) headcount() string {
	return s.say("joined", words.With{"Count": words.Number(len(s.Standings)), "Most": words.Number(s.Terms.MostPlayers())})
}

func (s screen) players(most int) string { return ui.Lines(s.headcount(), s.names(s.Standings, most)) }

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
	return ui.Lines("**"+s.roundTitle(s.Round)+"**", ui.Lines(first(s, round, most, s.pairing)...))
}

func (s screen) table(most int) string {
	if s.Round == 0 {
		return s.players(most)
	}
	if !s.ranked() {
		in, _ := partition(s.Standings, s.stillIn)
		return ui.Lines(s.say("still_in", words.With{"Count": words.Number(len(in))}), s.names(in, most))
	}
	return ui.Lines("**"+s.voice.Say("button.standings", nil)+"**", ui.Lines(first(s, s.Standings, most, s.standing)...))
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
	return ui.Small(strings.Join(notes, " "))
}

func (s screen) winners(most int) string {
	all := s.Winners()
	key := [...]string{"no_winner", "winner", "winners"}[min(len(all), 2)]
	return s.say(key, words.With{"Names": s.names(all, max(most, 1))})
}

func (s screen) cardRows() []ui.Row {
	join, leave := s.button("join", ui.Yes, doJoin), s.button("leave", ui.Quiet, doLeave)
	remove, cancel := s.button("remove", ui.Quiet, doRemove), s.button("cancel", ui.Danger, doCancel)
	var acts, pages []ui.Button
	if s.Round > 0 || s.Status == tournament.Running || s.Status == tournament.Open && len(s.Standings) > mostOnCard {
		pages = s.pageButtons()
	}
	switch s.Status {
	case tournament.Open:
		return rows([]ui.Button{join, leave}, []ui.Button{s.button("start", ui.Main, doStart), remove, cancel}, pages)
	case tournament.Running:
		if s.Paused != "" {
			acts = append(acts, s.button("resume", ui.Main, doResume))
		}
		if s.Joinable {
			acts = append(acts, join)
		}
		acts = append(acts, leave, remove, cancel)
	}
	return rows(pages, acts)
}
