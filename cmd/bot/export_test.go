package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestExportWritesEachMoveForItsBoard(t *testing.T) {
	const position = "chomp 3x3; cram 2x3; wythoff 3 5; fibnim 20; staircase 0 2 1 4; turtles THHTH; graph a>b a>c b>c; 12 lasker"
	moves := strings.Fields("A:c2 B:b2-c2 C:2,2 D3 E:4,3 F:5,2 G:c H0/4")
	h := newHost(t)
	h.discord.AddUsers(ben)
	h.start()
	challenge := h.answer(h.discord.As(ada, channel).Command("nim challenge", discordtest.Args{"opponent": ben.ID, "game": position, "first": "me"}))
	h.press(ben, challenge, "Accept")
	for i, move := range moves {
		h.answer(h.discord.As([]discordtest.User{ada, ben}[i%2], channel).Command("nim move", discordtest.Args{"move": move}))
	}

	var got struct {
		Position string
		Moves    []string
	}
	if h.ok(json.Unmarshal(h.output("export"), &got)); got.Position != position || !slices.Equal(got.Moves, moves) {
		t.Errorf("exported %q from %q, want %q from %q", got.Moves, got.Position, moves, position)
	}
	h.output("verify")
}

func TestExportHasTheDeciderWithTheSecondGame(t *testing.T) {
	setup, _ := notation.ParseSetup("nim")
	m := &referee.Match{Match: match.New(match.Player{ID: "1"}, match.Player{ID: "2"}, match.Terms{Setup: setup, Rated: true, Clock: time.Minute}, time.Now())}
	for _, e := range []match.Event{
		{Kind: match.Start, Data: "1"}, {Kind: match.Move, Data: "A1"}, {Kind: match.Start, Seat: match.Guest, Data: "1"}, {Kind: match.Move, Seat: match.Guest, Data: "A1"},
		{Kind: match.Warn, Data: "3 4 5\nB1\nA2\nC1\nA1\n1"}, {Kind: match.Ask}, {Kind: match.Answer, Seat: match.Guest, Data: "4 1000"}, {Kind: match.Stop},
	} {
		if err := m.Apply(e); err != nil {
			t.Fatal(e, err)
		}
	}
	got, _ := json.Marshal([]*deciderJSON{newGameJSON(m, 0).Decider, newGameJSON(m, 1).Decider})
	if want := `[null,{"position":"3 4 5","candidates":["B1","A2","C1","A1","none"],"right":"A2","player":"2","answer":"none","winner":"1"}]`; string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
