package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/bot/discordtest"
)

var (
	ada     = discordtest.User{ID: "71", Name: "Ada"}
	ben     = discordtest.User{ID: "72", Name: "Ben"}
	eve     = discordtest.User{ID: "73", Name: "Eve"}
	channel = discordtest.Channel{ID: "91", GuildID: "81"}
)

func TestMatchSurvivesAKill(t *testing.T) {
	const position = "17 18 19 take 1-4"
	// After C3, Ada brings the XOR back to 0 on every turn.
	moves := strings.Fields("C3 A4 A1 A4 A1 A4 A1 B4 B1 B4 B1 B4 B1 C4 C1 C4 C1 C4 C1 B3 A1 A1 C1")
	h := newHost(t)
	h.discord.AddUsers(ben)
	bot := h.start()

	challenge := h.answer(h.discord.As(ada, channel).Command("nim challenge",
		discordtest.Args{"opponent": ben.ID, "game": position, "first": "me"}))
	board := h.press(ben, challenge, "Accept")
	h.wantPrivate(eve, h.press(eve, board, "C −3"), "not your match")

	hint := h.press(ada, board, "Hint")
	for range 2 {
		if strings.Contains(text(hint), "C3") {
			t.Errorf("an early hint gives the move away: %s", text(hint))
		}
		hint = h.press(ada, hint, "Next hint")
	}
	h.wantPrivate(ada, hint, "C3")

	for i, move := range moves {
		if i == 5 {
			bot.stop(os.Kill)
			bot = h.start()
		}
		board = h.press([]discordtest.User{ada, ben}[i%2], board, move[:1]+" −"+move[1:])
	}
	if !strings.Contains(text(board), "Ada wins") {
		t.Errorf("Ada has not won: %s", text(board))
	}

	table := text(h.answer(h.discord.As(eve, channel).Command("nim leaderboard", nil)))
	if !strings.Contains(table, "Ada · **0** wins") { // a win with hints is not counted
		t.Errorf("the leaderboard lacks Ada: %s", table)
	}

	// The export runs beside the bot. Its keys are spelt out here because other programs rely on them.
	type exported struct {
		Guild, Position, Status, Winner, Reason string
		Players, Moves                          []string
		Hints                                   []int
	}
	var got exported
	if err := json.Unmarshal(h.output("export"), &got); err != nil {
		t.Fatal(err)
	}
	want := exported{
		Guild: channel.GuildID, Position: position, Status: "finished", Winner: ada.ID, Reason: "no-move",
		Players: []string{ada.ID, ben.ID}, Moves: moves, Hints: []int{3, 0},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("export (-want +got):\n%s", diff)
	}
}

// answer waits for the message with which the bot answers an interaction.
func (h *host) answer(in *discordtest.Interaction, err error) discordtest.Message {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
	outcome, err := in.Wait(h.ctx)
	if err != nil {
		h.t.Fatal(err)
	}
	return outcome.Message
}

func (h *host) press(u discordtest.User, m discordtest.Message, label string) discordtest.Message {
	h.t.Helper()
	buttons := m.Components()
	i := slices.IndexFunc(buttons, func(c discordtest.Component) bool { return labelled(c, label) })
	if i < 0 {
		h.t.Fatalf("%s finds no button %q on: %s", u.Name, label, text(m))
	}
	return h.answer(h.discord.As(u, channel).Press(m, buttons[i].CustomID))
}

// labelled reports whether a button has a label or, for a move such as "A −2", would have it on a plain board.
func labelled(button discordtest.Component, label string) bool {
	board, take, isMove := strings.Cut(label, " −")
	return button.Label == label || isMove && strings.HasSuffix(button.CustomID, ":"+board+take)
}

func (h *host) wantPrivate(u discordtest.User, m discordtest.Message, want string) {
	h.t.Helper()
	if m.EphemeralFor != u.ID || !strings.Contains(text(m), want) {
		h.t.Errorf("want %q for %s alone, got for user %q: %s", want, u.Name, m.EphemeralFor, text(m))
	}
}

func text(m discordtest.Message) string { return visible(m.Content) }

// visible drops the invisible marks around names.
func visible(text string) string {
	return strings.NewReplacer("\u2068", "", "\u2069", "").Replace(text)
}
