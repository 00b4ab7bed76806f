package tournament

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament"
	"github.com/nimbot/nimbot/strategy/notation"
)

// crowded returns a tournament of 64 players of one name, in its second round. Its sets are live, or drawn.
func crowded(t *testing.T, format tournament.Format, name string, live bool) *tournament.Tournament {
	t.Helper()
	setup, err := notation.ParseSetup("take 1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43 misere")
	if err != nil {
		t.Fatal(err)
	}
	id := strings.Repeat("9", 20)
	message := referee.Message{Channel: id, ID: id}
	all := &tournament.Tournament{
		Card: referee.Card{ID: "abcdefghijkl", Place: referee.Place{Guild: id, Channel: id}, CardDrawing: referee.CardDrawing{Message: message}},
		Host: match.Player{ID: "1", Name: name}, Terms: tournament.Terms{Format: format, Setup: setup, Clock: 30 * time.Second},
		Round: 2, Rounds: 6, Joinable: true, Next: time.Now(), Pairings: make([][]tournament.Pairing, 2),
	}
	for i := range 64 {
		all.Standings = append(all.Standings, tournament.Entrant{
			Player: match.Player{ID: fmt.Sprint(100 + i), Name: name}, Seed: i + 1, Rank: 64, Points: 12,
			Buchholz: 100, SonnebornBerger: 100, Withdrawn: i > 0, Winner: true,
		})
	}
	for i := 0; i < 64; i += 2 {
		p := tournament.Pairing{
			Players: [2]match.Player{all.Standings[i].Player, all.Standings[i+1].Player}, Points: [2]int{1, 1}, Over: !live,
			TieBreak: referee.TieBreak{Thinking: [2]time.Duration{1000 * time.Hour, 1001 * time.Hour}, GoesOn: match.Host},
			Match:    "abcd", Board: message,
		}
		all.Pairings[0], all.Pairings[1] = append(all.Pairings[0], p), append(all.Pairings[1], p)
	}
	return all
}

func wantWithinLimits(t *testing.T, m ui.Message) {
	t.Helper()
	if ui.Length(m.Text) > ui.MaxText || strings.Contains(m.Text, "<no value>") || len(m.Rows) > 5 {
		t.Fatalf("%d characters and %d rows:\n%s", ui.Length(m.Text), len(m.Rows), m.Text)
	}
	seen := make(map[ui.Action]bool)
	for _, row := range m.Rows {
		if len(row.Buttons) == 0 || len(row.Buttons) > ui.MaxButtons {
			t.Fatalf("a row has %d buttons", len(row.Buttons))
		}
		for _, b := range row.Buttons {
			if seen[b.Action] {
				t.Fatalf("two buttons have the id %s", b.Action)
			}
			seen[b.Action] = true
		}
	}
}

// turnAll presses Next to the last page, and counts the names that it has seen.
func turnAll(t *testing.T, s screen, draw page) (names int) {
	t.Helper()
	for pressed := (ui.Action{}); ; {
		m := draw(s, reader{id: "100"}, pressed)
		wantWithinLimits(t, m)
		for line := range strings.Lines(m.Text) {
			if !strings.HasPrefix(line, "-# ") { // small print names a player again
				names += strings.Count(line, "\u2068")
			}
		}
		next := m.Rows[0].Buttons[1]
		if next.Disabled {
			return names
		}
		pressed = next.Action
	}
}

func TestEveryScreenFitsWithTheLongestNames(t *testing.T) {
	longest := []string{strings.Repeat("*", 32), strings.Repeat("😀", 32), strings.Repeat("*", 32) + " (@" + strings.Repeat("_", 32) + ")"}
	for _, language := range words.Languages() {
		for _, name := range longest {
			for _, format := range []tournament.Format{tournament.RoundRobin, tournament.Swiss, tournament.Knockout} {
				for _, live := range []bool{true, false} {
					s := newScreen(book.In(language), crowded(t, format, name, live))
					for _, s.Status = range []tournament.Status{
						tournament.Running, tournament.Finished, tournament.Cancelled, tournament.Expired,
					} {
						for _, s.Paused = range []referee.CardFailure{"", referee.CardForbidden, referee.CardGone, referee.CardNoToken, referee.CardRefused} {
							wantWithinLimits(t, s.card().Message)
							wantWithinLimits(t, s.overview(reader{id: "100", admin: true}, ui.Action{}))
						}
					}
					s.Status = tournament.Running
					listed, paired := turnAll(t, s, screen.standingsPage), turnAll(t, s, screen.pairingsPage)
					s.Status, s.Round = tournament.Open, 0
					wantWithinLimits(t, s.card().Message)
					if joined := turnAll(t, s, screen.standingsPage); joined != 64 || listed != 64 || paired != 64 {
						t.Fatalf("the pages name %d who joined, %d in the standings and %d in the pairings, want 64", joined, listed, paired)
					}
				}
			}
		}
	}
}

func TestTheResultOfACrowdFitsAndKeepsNamesAsText(t *testing.T) {
	for _, language := range words.Languages() {
		s := newScreen(book.In(language), crowded(t, tournament.Swiss, "="+strings.Repeat("*", 31), false))
		s.Status = tournament.Finished
		face := s.result()
		wantWithinLimits(t, face.Message)
		if n := ui.Length(face.Picture.Alt); n > ui.MaxAlt {
			t.Errorf("the alt text is %d long", n)
		}
		if strings.Contains(string(face.CSV), ",=") || strings.Count(string(face.CSV), ",'=") != 3*64 {
			t.Errorf("a name could run as a formula, or is missing:\n%s", face.CSV)
		}
		if strings.Contains(face.Nameless+s.card().Nameless, "=") {
			t.Errorf("the text for a filter has names:\n%s", face.Nameless)
		}
	}
}

func TestAPictureMarksWhatWasNotPlayed(t *testing.T) {
	s := newScreen(book.In("en"), crowded(t, tournament.Swiss, "Ada", false))
	if notes := s.unplayed(); len(notes) != 0 {
		t.Errorf("every set was played, but the picture says %q", notes)
	}
	sets := s.Pairings[0]
	sets[1].Points, sets[1].Forfeit = [2]int{2, 0}, true
	sets[2].Points, sets[2].Players[match.Guest] = [2]int{2, 0}, match.Player{}
	for i, want := range []string{"1", "2f", "2b"} {
		if got := s.score(sets[i], match.Host); got != want || len(s.unplayed()) != 1 {
			t.Errorf("the score is %q, want %q, with the notes %q", got, want, s.unplayed())
		}
	}
}
