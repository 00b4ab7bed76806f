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

// longestName keeps a line of the standings to the width of a phone, and a page of them within a message.
const longestName = 20

// A screen words one tournament in one language. This file has the lines that the card and the pages share.
type screen struct {
	*tournament.Tournament
	voice    words.Voice
	nameless bool // players go by their numbers, since a server's filter has blocked a name
}

func newScreen(v words.Voice, t *tournament.Tournament) screen {
	return screen{Tournament: t, voice: v}
}

func (s screen) say(key string, values words.With) string {
	return s.voice.Say("tournament."+key, values)
}

func (s screen) button(key string, style ui.Style, verb ui.Verb) ui.Button {
	return s.voice.Button(key, style, ui.Action{Verb: verb, Match: s.Card.ID})
}

func (s screen) name(p match.Player) string {
	if !s.nameless {
		return s.voice.ShortName(p, longestName)
	}
	if e, _ := s.Entrant(p.ID); e.Seed > 0 {
		return `\#` + words.Number(e.Seed)
	}
	return "?"
}

// round returns the sets and byes of a round, from 1, without the empty places of a bracket.
func (s screen) round(number int) []tournament.Pairing {
	if number < 1 || number > len(s.Pairings) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Pairings[number-1]), func(p tournament.Pairing) bool { return p.Players[match.Host].ID == "" })
}

// seatIn finds a player in a round. The seat is Nobody if they were not paired.
func seatIn(round []tournament.Pairing, id string) (tournament.Pairing, match.Seat) {
	for _, p := range round {
		if i := slices.IndexFunc(p.Players[:], func(player match.Player) bool { return player.ID == id }); i >= 0 {
			return p, match.Seat(i)
		}
	}
	return tournament.Pairing{}, match.Nobody
}

// outIn returns the round in which a player was knocked out, or 0.
func (s screen) outIn(id string) int {
	if s.Terms.Format != tournament.Knockout {
		return 0
	}
	return 1 + slices.IndexFunc(s.Pairings, func(round []tournament.Pairing) bool {
		p, seat := seatIn(round, id)
		return seat != match.Nobody && p.Over && p.GoesOn != seat
	})
}

func (s screen) stillIn(e tournament.Entrant) bool { return !e.Withdrawn && s.outIn(e.ID) == 0 }

// playing reports whether a player has a set under way.
func (s screen) playing(id string) bool {
	p, seat := seatIn(s.round(s.Round), id)
	return seat != match.Nobody && !p.Over
}

// ranked reports whether places mean anything yet. Until a knockout ends, they would only tell whose set ended first.
func (s screen) ranked() bool {
	return s.Round > 0 && (s.Terms.Format != tournament.Knockout || s.Status == tournament.Finished)
}

func (s screen) heading() string {
	return "**" + s.voice.TournamentName(s.Tournament) + "** · " + s.voice.TournamentStage(s.Tournament)
}

// longestGame is the room for a deal's notation, which a long list of takes could overfill.
const longestGame = 60

func (s screen) terms() string {
	rated := "unrated"
	if s.Terms.Rated {
		rated = "rated"
	}
	clock := s.say("clock", words.With{"Clock": s.voice.Duration(s.Terms.Clock)})
	return ui.Code(ui.Clip(s.Terms.Setup.String(), longestGame)) + " · " + clock + " · " + s.say(rated, nil)
}

// waiting says what a running tournament waits for, if that is not its players.
func (s screen) waiting() string {
	switch {
	case s.Status != tournament.Running:
		return ""
	case s.Paused != "":
		reason := s.Paused
		if !slices.Contains([]referee.CardFailure{referee.CardForbidden, referee.CardGone, referee.CardNoToken}, reason) {
			reason = referee.CardRefused
		}
		return s.say("paused."+string(reason), nil) + "\n" + s.say("paused.meanwhile", nil)
	case !s.Next.IsZero() && s.Round < s.Rounds:
		return s.say("next", words.With{"Round": words.Number(s.Round + 1), "When": ui.Relative(s.Next), "Time": ui.TimeOfDay(s.Next)})
	}
	return ""
}

func (s screen) points(n int) string { return s.say("points", words.With{"Points": words.Number(n)}) }

// standing has its rank in bold, because Discord would renumber a plain "1.".
func (s screen) standing(e tournament.Entrant) string {
	line := strings.Join(append([]string{s.name(e.Player)}, s.record(e)...), " · ")
	if s.ranked() {
		return "**" + words.Number(e.Rank) + ".** " + line
	}
	return line
}

// record says how a player has done. A knockout goes by rounds: its winner may have fewer points than a loser.
func (s screen) record(e tournament.Entrant) (parts []string) {
	if s.Terms.Format != tournament.Knockout {
		parts = append(parts, s.points(e.Points))
	}
	if e.Withdrawn {
		return append(parts, s.say("withdrawn."+reason(e), nil))
	}
	if round := s.outIn(e.ID); round > 0 {
		return append(parts, s.say("out", words.With{"Round": words.Number(round)}))
	}
	return parts
}

func reason(e tournament.Entrant) string { return cmp.Or(string(e.Reason), "unknown") }

// tieBreaks returns the headings and a player's values of the tie-breaks that are numbers.
func (s screen) tieBreaks(e tournament.Entrant) (headings, values []string) {
	switch s.Terms.Format {
	case tournament.Swiss:
		return []string{"B", "SB"}, []string{words.Number(e.Buchholz), words.Number(e.SonnebornBerger)}
	case tournament.RoundRobin:
		return []string{"SB"}, []string{words.Number(e.SonnebornBerger)}
	default:
		return nil, nil
	}
}

// gamesASet is also the points that a set gives out, unless someone has stopped it.
const gamesASet = 2

// pairing links a live set's board, and has in bold who goes on.
func (s screen) pairing(p tournament.Pairing) string {
	names := [2]string{s.name(p.Players[match.Host]), s.name(p.Players[match.Guest])}
	if p.Bye() && p.Points[match.Host] > 0 {
		return names[match.Host] + " · " + s.say("bye", nil) + " · " + s.points(p.Points[match.Host])
	} else if p.Bye() {
		return names[match.Host] + " · " + s.say("bye", nil)
	}
	if p.Over && p.GoesOn != match.Nobody {
		names[p.GoesOn] = "**" + names[p.GoesOn] + "**"
	}
	line := names[match.Host] + " " + ui.Code(words.Number(p.Points[match.Host])+"–"+words.Number(p.Points[match.Guest])) + " " + names[match.Guest]
	switch {
	case !p.Over && p.Board.ID != "":
		line += " · [" + s.say("board", nil) + "](" + ui.Link(s.Card.Place, p.Board) + ")"
	case p.Forfeit:
		line += " · " + s.say("forfeit", nil)
	case p.Over && p.Points[match.Host]+p.Points[match.Guest] < gamesASet:
		line += " · " + s.say("stopped", nil)
	}
	if wonOnTime(p) {
		line += "\n" + ui.Small(s.voice.LessThinking(p.TieBreak, s.name(p.Players[p.GoesOn])))
	}
	return line
}

// wonOnTime reports whether thinking time has decided a knockout's set.
func wonOnTime(p tournament.Pairing) bool {
	return p.Over && p.GoesOn != match.Nobody && !p.Bye() && !p.Forfeit && p.Points[match.Host] == p.Points[match.Guest] &&
		p.Thinking[p.GoesOn] < p.Thinking[p.GoesOn.Other()]
}

// first words the first n of some items, and then says how many are left.
func first[T any](s screen, items []T, n int, word func(T) string) (parts []string) {
	for _, item := range items[:min(n, len(items))] {
		parts = append(parts, word(item))
	}
	if len(items) > n {
		parts = append(parts, s.voice.Say("shared.and_more", words.With{"Count": words.Number(len(items) - n)}))
	}
	return parts
}

// rows makes a row of each list of buttons that is not empty.
func rows(lists ...[]ui.Button) (all []ui.Row) {
	for _, buttons := range lists {
		if len(buttons) > 0 {
			all = append(all, ui.Buttons(buttons...))
		}
	}
	return all
}

// partition parts the items that pass a test from the rest, and keeps their order.
func partition[T any](items []T, test func(T) bool) (passed, rest []T) {
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		} else {
			rest = append(rest, item)
		}
	}
	return passed, rest
}
