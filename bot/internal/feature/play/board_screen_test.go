package play

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestTheLargestBoardsFitAMessageAndAPhone(t *testing.T) {
	var graph strings.Builder
	graph.WriteString("graph")
	for from := range 40 {
		for to := from + 1; to < min(40, from+5); to++ {
			fmt.Fprintf(&graph, " longname%d>longname%d", from, to)
		}
	}
	each := []string{
		"chomp 8x10", "cram 5x6", "cram 26x1", "cram 1x26", "wythoff 100 100", "fibnim 30", "turtles " + strings.Repeat("HT", 10),
		"staircase 30 30 4 4 4 4 4 4 4 4 4 4", graph.String(),
	}
	all := append([]string{strings.Join(each, "; ") + "; 9 octal 0.1234567; 9 octal 0.7654321; 60 take 1,3,4"}, each...)
	for _, one := range each {
		all = append(all, strings.Repeat(one+"; ", 11)+"1 nim")
	}
	for _, written := range all {
		p, err := notation.Parse(written)
		if err != nil {
			t.Errorf("%.40s: %v", written, err)
			continue
		}
		m := &referee.Match{}
		m.Terms.Setup = notation.Given(p)
		for seat := range m.Players {
			m.Players[seat] = match.Player{ID: fmt.Sprint(1e18 + int64(seat)), Name: strings.Repeat("_", 32)}
		}
		m.Status = match.Pending
		wantFit(t, m)
		events := []match.Event{{Kind: match.Start, Seat: match.Host, Data: written}}
		for move := range p.Moves() {
			events = append(events[:1], match.Event{Kind: match.Move, Seat: match.Host, Data: p.FormatMove(move)})
		}
		for _, e := range events {
			if err := m.Apply(e); err != nil {
				t.Fatal(err)
			}
			wantFit(t, m)
		}
	}
}

func wantFit(t *testing.T, m *referee.Match) {
	t.Helper()
	for _, language := range words.Languages() {
		for _, m.Plain = range []bool{false, true} {
			board := Board(book.In(language), m)
			if n := ui.Length(board.Text); n > ui.MaxText || len(board.Rows) > 5 {
				t.Errorf("%d long, with %d rows:\n%s", n, len(board.Rows), board.Text)
			}
			_, block, _ := strings.Cut(board.Text, "```\n")
			block, _, _ = strings.Cut(block, "\n```")
			for line := range strings.SplitSeq(block, "\n") {
				if p, _ := m.Terms.Setup.Position(); p.Len() == 1 && utf8.RuneCountInString(line) > 30 {
					t.Errorf("too wide for a phone: %q", line)
				}
			}
		}
	}
}
