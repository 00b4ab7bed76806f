package tournament

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament"
)

// So many fit a page with the longest names.
const (
	playersAPage  = 16
	pairingsAPage = 8
)

// pageButtons lead to the private pages.
func (s screen) pageButtons() []ui.Button {
	buttons := []ui.Button{s.button("players", ui.Quiet, doStandings)}
	if s.Round > 0 {
		buttons = []ui.Button{s.button("standings", ui.Quiet, doStandings), s.button("pairings", ui.Quiet, doPairings)}
	}
	if s.Status == tournament.Running {
		buttons = slices.Insert(buttons, 0, s.button("my_game", ui.Main, doMyGame))
	}
	return buttons
}

// A reader is whoever opens a private page.
type reader struct {
	id              string
	admin, excluded bool
}

// deeds are the buttons for what a reader may do. The card has them too, but it may be gone with its channel.
func (s screen) deeds(who reader) (buttons []ui.Button) {
	if s.Over() {
		return nil
	}
	if s.mayJoin(who) {
		buttons = append(buttons, s.button("join", ui.Yes, doJoin))
	}
	if e, joined := s.Entrant(who.id); joined && s.stillIn(e) && !e.Done {
		buttons = append(buttons, s.button("leave", ui.Quiet, doLeave))
	}
	if who.admin || who.id == s.Host.ID && !who.excluded {
		buttons = append(buttons, s.button("remove", ui.Quiet, doRemove), s.button("cancel_tournament", ui.Danger, doCancel))
	}
	return buttons
}

func (s screen) mayJoin(who reader) bool {
	e, joined := s.Entrant(who.id)
	return s.Joinable && !who.excluded && (e.Withdrawn && e.Reason != "removed" || !joined && len(s.Standings) < s.Terms.MostPlayers())
}

// overview tells a reader what they have to do, and leads to their board and to the card.
func (s screen) overview(who reader, _ ui.Action) ui.Message {
	card := s.say("card", words.With{"Link": ui.Link(s.Card.Place, s.Card.Message)})
	if !s.Over() && (s.Card.Message.ID == "" || s.Card.Failure == referee.CardGone) {
		card = s.say("no_card", words.With{"Channel": ui.Channel(s.Card.Place.Channel)})
	} else if s.Card.Message.ID == "" {
		card = ""
	}
	var result, rank, join string
	if p, seat := seatIn(s.round(s.Round), who.id); seat != match.Nobody && p.Over && !p.Bye() {
		result = s.pairing(p)
	}
	if e, _ := s.Entrant(who.id); s.ranked() && e.Rank > 0 {
		place := s.say("you.rank", words.With{"Rank": words.Number(e.Rank), "Of": words.Number(len(s.Standings))})
		rank = strings.Join(append([]string{place}, s.record(e)...), " · ")
	}
	if s.mayJoin(who) {
		join = s.say("you.may_join", nil)
	}
	return ui.Message{
		Text: ui.Paragraphs(ui.Lines(s.heading(), s.terms()), s.waiting(), ui.Lines(s.task(who), join, result, rank), s.table(mostOnCard/2), card),
		Rows: rows(s.pageButtons(), s.deeds(who)),
	}
}

// task says what the tournament asks of a reader at present.
func (s screen) task(who reader) string {
	e, joined := s.Entrant(who.id)
	p, seat := seatIn(s.round(s.Round), who.id)
	switch {
	case s.Status == tournament.Finished:
		return s.winners(mostOnCard)
	case s.Over():
		return s.say(string(s.Status), nil)
	case who.excluded:
		return s.say("you.excluded", nil)
	case !joined:
		return s.say("you.not_in", nil)
	case e.Withdrawn:
		return s.say("you.withdrawn."+reason(e), nil)
	case s.Round == 0:
		return s.say("you.in", nil)
	case s.outIn(who.id) > 0:
		return s.say("you.out", nil)
	case seat != match.Nobody && p.Bye():
		return s.say("you.bye", nil)
	case seat != match.Nobody && p.Over && p.GoesOn == seat && s.Round < s.Rounds:
		return s.say("you.through", nil)
	case (seat == match.Nobody || p.Over) && s.Round < s.Rounds:
		return s.say("you.wait", nil)
	case seat == match.Nobody || p.Over:
		return s.say("you.done", nil)
	}
	values := words.With{"Opponent": s.name(p.Players[seat.Other()]), "Link": ui.Link(s.Card.Place, p.Board)}
	if p.Board.ID == "" {
		return s.say("you.soon", values)
	}
	return s.say("you.play", values)
}

// standingsPage lists the players, with their seeds and tie-breaks once play has begun.
func (s screen) standingsPage(who reader, pressed ui.Action) ui.Message {
	all := s.Standings
	if !s.ranked() {
		all = slices.Concat(partition(all, s.stillIn))
	}
	l := listing{title: s.headcount(), perPage: playersAPage}
	if s.Round > 0 {
		l.title, l.note = s.heading(), ui.Small(s.say("ties."+string(s.Terms.Format), nil)+" "+s.say("seed", nil))
	}
	for _, e := range all {
		line := s.name(e.Player)
		if s.Round > 0 {
			line = s.standing(e)
			headings, values := s.tieBreaks(e)
			for i := range headings {
				line += " · " + headings[i] + "\u00a0" + values[i]
			}
			line += " · #" + words.Number(e.Seed)
		}
		if e.ID == who.id {
			line += " 👈"
		}
		l.items = append(l.items, line)
	}
	return s.page(l, pressed)
}

// pairingsPage lists a round's sets. Its buttons also lead to the rounds before and after.
func (s screen) pairingsPage(who reader, pressed ui.Action) ui.Message {
	if s.Round == 0 {
		return s.overview(who, pressed)
	}
	round := min(max(cmp.Or(pressed.Turn.Game, s.Round), 1), s.Round)
	pressed.Turn.Game = round
	sets := s.round(round)
	l := listing{title: "**" + s.roundTitle(round) + "**", items: first(s, sets, len(sets), s.pairing), perPage: pairingsAPage}
	for _, other := range []int{round - 1, round + 1} {
		if other >= 1 && other <= s.Round {
			action := ui.Action{Verb: doPairings, Match: s.Card.ID, Turn: match.Turn{Game: other}}
			l.further = append(l.further, ui.Button{Label: s.roundTitle(other), Action: action})
		}
	}
	return s.page(l, pressed)
}

// A listing is a list whose pages a reader turns.
type listing struct {
	title, note string
	items       []string
	perPage     int
	further     []ui.Button // lead to other listings
}

// page shows the page of a listing that a press asks for, or the nearest that there is.
func (s screen) page(l listing, pressed ui.Action) ui.Message {
	var footer string
	var turn []ui.Button
	if pages := slices.Collect(slices.Chunk(l.items, l.perPage)); len(pages) > 1 {
		page := min(max(pressed.Turn.Move, 0), len(pages)-1)
		button := func(key string, to int) ui.Button {
			pressed.Turn.Move, pressed.Arg = to, key // the Arg keeps its id apart from those of the pageButtons
			b := s.voice.Button(key, ui.Quiet, pressed)
			b.Disabled = to < 0 || to == len(pages)
			return b
		}
		l.items, turn = pages[page], []ui.Button{button("previous", page-1), button("next", page+1)}
		footer = ui.Small(s.say("page", words.With{"Page": words.Number(page + 1), "Pages": words.Number(len(pages))}))
	}
	return ui.Message{Text: ui.Lines(l.title, ui.Lines(l.items...), l.note, footer), Rows: rows(append(turn, l.further...), s.pageButtons())}
}
