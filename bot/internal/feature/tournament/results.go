package tournament

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/spreadsheet"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament"
)

// podium is how many places the result names, beside its picture.
const podium = 3

// result announces the end. Its button is not one of the card's, since a press on those may draw the card in its place.
func (s screen) result() live.Face {
	return s.face(ui.Message{
		Picture: s.picture(), CSV: s.spreadsheet(), CSVName: "tournament " + s.Card.ID,
		Rows: []ui.Row{ui.Buttons(s.button("standings", ui.Quiet, ui.Tournament))},
	}, screen.resultText)
}

// resultText names the players on the podium, who may share its places, up to twice as many.
func (s screen) resultText() string {
	var final string
	if s.Terms.Format == tournament.Knockout && s.Round == s.Rounds {
		final = s.sets(1)
	}
	top, _ := partition(s.Standings, func(e tournament.Entrant) bool { return e.Rank <= podium })
	places := first(s, s.Standings, min(len(top), 2*podium), s.standing)
	return ui.Paragraphs(s.winners(mostOnCard), ui.Lines(s.heading(), ui.Lines(places...)), final)
}

// picture draws a finished tournament. It is nil if that ended before its first round.
func (s screen) picture() *ui.Picture {
	places := first(s, s.Standings, mostOnCard, func(e tournament.Entrant) string {
		return words.Number(e.Rank) + ". " + strings.Join(append([]string{s.voice.PlainName(e.Player)}, s.record(e)...), ", ")
	})
	facts := words.With{"Standings": strings.Join(places, "; ")}
	switch {
	case s.Round == 0:
		return nil
	case s.Terms.Format == tournament.Knockout:
		return &ui.Picture{PNG: s.bracket().PNG(), Alt: ui.Clip(s.say("alt.bracket", facts), ui.MaxAlt)}
	}
	return &ui.Picture{PNG: s.crossTable().PNG(), Alt: ui.Clip(s.say("alt.table", facts), ui.MaxAlt)}
}

func (s screen) pictured(p match.Player) picture.Player {
	e, _ := s.Entrant(p.ID)
	return picture.Player{Number: e.Seed, Name: s.voice.FullName(p), Username: e.Username}
}

// crossTable has a column for each opponent in a round robin, and for each round in a Swiss.
func (s screen) crossTable() picture.CrossTable {
	headings, _ := s.tieBreaks(tournament.Entrant{})
	table := picture.CrossTable{
		Title:  s.voice.TournamentName(s.Tournament),
		Totals: append([]string{s.say("picture.points", nil)}, headings...),
		Notes:  []string{s.say("picture."+string(s.Terms.Format), nil), s.say("picture.ties_"+string(s.Terms.Format), nil)},
	}
	for _, e := range s.Standings {
		_, values := s.tieBreaks(e)
		row := picture.Row{
			Place: e.Rank, Player: s.pictured(e.Player), Winner: e.Winner, Withdrawn: e.Withdrawn,
			Totals: append([]string{words.Number(e.Points)}, values...), Results: s.byRound(e),
		}
		if s.Terms.Format == tournament.RoundRobin {
			row.Results = s.byOpponent(e, row.Results)
			table.Columns = append(table.Columns, words.Number(e.Seed))
		}
		table.Rows = append(table.Rows, row)
	}
	if s.Terms.Format == tournament.Swiss {
		for i := range s.Pairings {
			table.Columns = append(table.Columns, s.say("picture.round", words.With{"Round": words.Number(i + 1)}))
		}
	}
	if slices.ContainsFunc(s.Standings, func(e tournament.Entrant) bool { return e.Withdrawn }) {
		table.Notes = append(table.Notes, s.say("picture.withdrawn", nil))
	}
	table.Notes = append(table.Notes, s.unplayed()...)
	return table
}

// score writes a player's points in a picture, with a letter if the set was not played out.
func (s screen) score(p tournament.Pairing, seat match.Seat) string {
	switch points := words.Number(p.Points[seat]); {
	case p.Bye() && p.Points[seat] == 0:
		return s.say("picture.bye", nil)
	case p.Bye():
		return points + s.say("picture.bye", nil)
	case p.Forfeit:
		return points + s.say("picture.forfeit", nil)
	default:
		return points
	}
}

// unplayed explains those letters, if any is needed.
func (s screen) unplayed() []string {
	if !slices.ContainsFunc(slices.Concat(s.Pairings...), func(p tournament.Pairing) bool {
		return p.Forfeit || p.Bye() && s.Terms.Format != tournament.RoundRobin
	}) {
		return nil
	}
	return []string{s.say("picture.unplayed", nil)}
}

func (s screen) byRound(e tournament.Entrant) []picture.Result {
	results := make([]picture.Result, len(s.Pairings))
	for i, round := range s.Pairings {
		if p, seat := seatIn(round, e.ID); seat != match.Nobody {
			results[i] = picture.Result{Text: s.score(p, seat), Opponent: s.pictured(p.Players[seat.Other()]).Number}
			if p.Points[seat] > p.Points[seat.Other()] && !p.Bye() && !p.Forfeit {
				results[i].Shade = picture.Blue
			}
		}
	}
	return results
}

// byOpponent puts a player's results into the order of the standings.
func (s screen) byOpponent(e tournament.Entrant, byRound []picture.Result) []picture.Result {
	results := make([]picture.Result, len(s.Standings))
	for column, other := range s.Standings {
		if i := slices.IndexFunc(byRound, func(r picture.Result) bool { return r.Opponent == other.Seed }); i >= 0 {
			results[column] = picture.Result{Text: byRound[i].Text, Shade: byRound[i].Shade}
		} else if other.ID == e.ID {
			results[column].Shade = picture.Grey
		}
	}
	return results
}

// bracket places each player by where they began, so that withdrawals leave gaps in the right places.
func (s screen) bracket() picture.Knockout {
	bracket := picture.Knockout{Title: s.voice.TournamentName(s.Tournament), Notes: append([]string{s.say("picture.knockout", nil)}, s.unplayed()...)}
	began := map[string]int{} // each player's line in the first column
	for i, p := range s.Pairings[0] {
		began[p.Players[match.Host].ID], began[p.Players[match.Guest].ID] = 2*i, 2*i+1
	}
	for r := range s.Rounds {
		sets := make([][2]picture.Contender, len(s.Pairings[0])>>r)
		for _, p := range s.round(r + 1) {
			for _, seat := range []match.Seat{match.Host, match.Guest} {
				if player := p.Players[seat]; player.ID != "" {
					line := began[player.ID] >> r
					sets[line/2][line%2] = picture.Contender{Player: s.pictured(player), Score: s.score(p, seat), Through: p.GoesOn == seat}
				}
			}
		}
		bracket.Rounds = append(bracket.Rounds, picture.Round{Heading: s.roundTitle(r + 1), Sets: sets})
	}
	return bracket
}

// spreadsheet has a row for each player, and two columns for each round. A bye has points but no opponent.
// It is public, so it holds no ids.
func (s screen) spreadsheet() []byte {
	columns := []string{"rank", "name", "seed", "points", "buchholz", "sonneborn_berger", "winner", "withdrawn"}
	for i := range s.Pairings {
		columns = append(columns, fmt.Sprintf("round_%d_opponent", i+1), fmt.Sprintf("round_%d_points", i+1))
	}
	file := spreadsheet.NewPlain(columns...)
	for _, e := range s.Standings {
		_, values := s.tieBreaks(e)
		row := slices.Concat(
			[]string{words.Number(e.Rank), spreadsheet.Text(s.voice.FullName(e.Player)), words.Number(e.Seed), words.Number(e.Points)},
			make([]string, 2-len(values)), values, // a format's unused tie-breaks are blank
			[]string{strconv.FormatBool(e.Winner), strconv.FormatBool(e.Withdrawn)})
		for _, round := range s.Pairings {
			var opponent, points string
			if p, seat := seatIn(round, e.ID); seat != match.Nobody {
				opponent, points = spreadsheet.Text(s.voice.FullName(p.Players[seat.Other()])), words.Number(p.Points[seat])
			}
			row = append(row, opponent, points)
		}
		file.Add(row...)
	}
	return file.Close().CSV
}
