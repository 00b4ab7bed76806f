package play

import (
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestTheLessonFitsTheFirstMistake(t *testing.T) {
	for _, test := range []struct {
		game, moves string
		want        int
	}{
		{"21 take 1-3", "A2", face.LastToken},
		{"21 take 1-4", "", face.WonAndLost},
		{"3 5", "A1", face.Mirror},
		{"3 2 2", "B1", face.Kernel},
		{"3 4 5", "B1 C5 A1", face.WinningNim},
		{"3 4 5", "A2 A1 B1", face.Mirror}, // the first move was right
		{"3 4 5 misere", "", face.Misere},
		{"11 take 1,3,4", "", face.Mex},
		{"16 17 18 take 1-4", "A4", face.Sums},
		{"5 7 take 1-4", "B2 A4 B4 A1", face.Sums},
		{"4 7 take 1-4", "B3 A4 B1", face.WonAndLost},
		{"11 take 1,3,4; 5 nim", "", face.AnyGame},
		{"12 kayles", "", face.AnyGame},
		{"chomp 3x4", "A:d3 A:c3", face.Kernel},
		{"graph a>b a>c b>c", "A:b", face.Kernel},
		{"cram 3x4", "", face.Mirror},
		{"wythoff 3 6", "A:1,1", face.WonAndLost},
		{"fibnim 20", "", face.WonAndLost},
		{"staircase 0 2 1 4", "", face.WinningNim},
		{"turtles THHTH", "", face.WinningNim},
		{"chomp 3x3 misere", "", face.Misere},
		{"chomp 3x3; 5 nim", "", face.AnyGame},
		{"wythoff 1 2; wythoff 2 4", "", face.AnyGame},
		{"20 take half", "", face.Mex},
		{"24 take divisors", "", face.Mex},
		{"12 lasker", "", face.AnyGame},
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
