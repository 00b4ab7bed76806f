package picture_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/picture"
)

func TestCrossTablePutsEachResultInItsCell(t *testing.T) {
	win, loss, self := picture.Result{Text: "2", Shade: picture.Blue}, picture.Result{Text: "0"}, picture.Result{Shade: picture.Grey}
	table := picture.CrossTable{Columns: []string{"1", "2"}, Totals: []string{"Points"}, Rows: []picture.Row{
		{Place: 1, Player: picture.Player{Number: 1, Name: "Ada"}, Winner: true, Results: []picture.Result{self, win}, Totals: []string{"2"}},
		{Place: 2, Player: picture.Player{Number: 2, Name: strings.Repeat("W", 32)}, Results: []picture.Result{loss, self}, Totals: []string{"0"}},
	}}
	wantPixels(t, table.PNG(), func(in *inspection) {
		// The cells are 120 by 56, from 648, 132.
		in.want(in.at(652, 136) == pale && in.at(772, 192) == pale, "the diagonal is not grey")
		in.want(in.at(772, 136) == blue && in.count(white, 828, 160, 12, 14) > 30, "the win is not white on blue")
		in.want(in.count(black, 708, 216, 12, 14) > 30, "the loss is not written")
		in.want(in.count(black, 924, 160, 12, 14) > 30, "the points are not written")
		in.want(in.count(orange, 155, 160, 30, 14) > 100, "the winner is not orange")
		in.want(in.count(black, 560, 216, 20, 14) > 30 && in.count(black, 660, 216, 16, 14) == 0, "the long name does not end before the results")
	})
}

func TestKnockoutMarksWhoGoesOn(t *testing.T) {
	side := func(number int, through bool) picture.Contender {
		return picture.Contender{Player: picture.Player{Number: number, Name: "Ada"}, Score: "1", Through: through}
	}
	bracket := picture.Knockout{Rounds: []picture.Round{
		{Sets: [][2]picture.Contender{{side(1, true)}, {side(2, false), side(3, true)}}},
		{Sets: [][2]picture.Contender{{side(1, false), side(3, true)}}},
	}}
	wantPixels(t, bracket.PNG(), func(in *inspection) {
		// The semi-finals' boxes end at x 483 and are centred on y 193 and 315. The final's runs from 507 to 960, on 254.
		in.want(in.at(443, 146) == blue && in.at(443, 320) == blue, "those who go on are not blue")
		in.want(in.at(443, 268) == white && in.at(920, 207) == white, "a loser is marked")
		in.want(in.count(white, 256, 218, 220, 20) == 441*41, "the empty place is not blank")
		in.want(in.at(920, 259) == orange, "the winner is not orange")
		in.want(in.at(489, 193) == grey && in.at(489, 315) == grey && in.at(495, 230) == grey && in.at(501, 254) == grey, "no lines lead to the final")
	})
}

func TestNamesAreDrawnInTheLettersThatTheFontHas(t *testing.T) {
	drawn := func(number int, name string) []byte {
		return picture.Knockout{Rounds: []picture.Round{{Sets: [][2]picture.Contender{{{Player: picture.Player{Number: number, Name: name}}}}}}}.PNG()
	}
	for name, want := range map[string]string{
		"𝓐𝓭𝓪": "Ada", "Nguyễn": "Nguyen", "R\u030cehor\u030c": "Řehoř", "山田太郎": "□", "👩\u200d🔬\ufe0f Eve": "□ Eve", "\u202eBen\n Bo": "Ben Bo",
	} {
		if !bytes.Equal(drawn(1, name), drawn(1, want)) {
			t.Errorf("%q is not drawn as %q", name, want)
		}
	}
	for _, names := range [][2]string{{"Żółć", "Zołc"}, {"Řehoř", "Rehor"}, {"Оля", "Юля"}} {
		if bytes.Equal(drawn(1, names[0]), drawn(1, names[1])) {
			t.Errorf("%q look the same", names)
		}
	}
	if bytes.Equal(drawn(1, "山田"), drawn(2, "佐藤")) {
		t.Error("two players whose names cannot be drawn look the same")
	}
}

func TestAUserNameStandsInForANameThatTheFontLacks(t *testing.T) {
	drawn := func(name, username string) []byte {
		return picture.Knockout{Rounds: []picture.Round{{Sets: [][2]picture.Contender{{{Player: picture.Player{Name: name, Username: username}}}}}}}.PNG()
	}
	for name, want := range map[string]string{"山田太郎": "@yamada", "Taro 山田": "@yamada", "👩": "@yamada", "Řehoř": "Řehoř", "👩 Eve": "□ Eve"} {
		if !bytes.Equal(drawn(name, "yamada"), drawn(want, "")) {
			t.Errorf("%q is not drawn as %q", name, want)
		}
	}
}
