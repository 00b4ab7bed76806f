package play

import (
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestTheLessonFitsTheFirstMistake(t *testing.T) {
	for _, test := range []struct {
		game, moves string
		want        int
	}{
		{"21 take 1-3", "A2", lastToken},
		{"21 take 1-4", "", wonAndLost},
		{"3 5", "A1", mirror},
		{"3 2 2", "B1", kernel},
		{"3 4 5", "B1 C5 A1", winningNim},
		{"3 4 5", "A2 A1 B1", mirror}, // the first move was right
		{"3 4 5 misere", "", misere},
		{"11 take 1,3,4", "", mex},
		{"16 17 18 take 1-4", "A4", sums},
		{"5 7 take 1-4", "B2 A4 B4 A1", sums},
		{"4 7 take 1-4", "B3 A4 B1", wonAndLost},
		{"11 take 1,3,4; 5 nim", "", anyGame},
		{"12 kayles", "", anyGame},
		{"chomp 3x4", "A:d3 A:c3", kernel},
		{"graph a>b a>c b>c", "A:b", kernel},
		{"cram 3x4", "", mirror},
		{"wythoff 3 6", "A:1,1", wonAndLost},
		{"fibnim 20", "", wonAndLost},
		{"staircase 0 2 1 4", "", winningNim},
		{"turtles THHTH", "", winningNim},
		{"chomp 3x3 misere", "", misere},
		{"chomp 3x3; 5 nim", "", anyGame},
		{"wythoff 1 2; wythoff 2 4", "", anyGame},
		{"20 take half", "", mex},
		{"24 take divisors", "", mex},
		{"12 lasker", "", anyGame},
	} {
		setup, err := notation.ParseSetup(test.game)
		if err != nil {
			t.Fatal(err)
		}
		m := match.New(match.Player{ID: "71"}, match.Bot(strategy.Medium), match.Terms{Setup: setup}, time.Time{})
		apply := func(kind match.Kind, seat match.Seat, data string) {
			if err := m.Apply(match.Event{Kind: kind, Seat: seat, Data: data}); err != nil {
				t.Fatal(test.game, err)
			}
		}
		apply(match.Start, match.Host, test.game)
		for move := range strings.FieldsSeq(test.moves) {
			apply(match.Move, m.Game().ToMove(), move)
		}
		apply(match.Resign, match.Host, "")
		if got := helpfulLesson(m.Game()); got != test.want {
			t.Errorf("%s after %q: lesson %d, want %d", test.game, test.moves, got, test.want)
		}
	}
}
