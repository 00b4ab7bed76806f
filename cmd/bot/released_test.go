package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// The files in testdata/released were made by earlier releases. Never remake them: add one for each new schema.
func TestAReleasedDatabaseOpensWholeAndPlaysOn(t *testing.T) {
	h := newHost(t)
	h.install("testdata/released/schema1.db")
	h.start() // migrates it
	h.output("verify")
	h.wantExport("testdata/released/schema1.jsonl")

	run := func(u discordtest.User, command string, args discordtest.Args) discordtest.Message {
		t.Helper()
		return h.answer(h.discord.As(u, channel).Command("nim "+command, args))
	}
	pressOld := func(u discordtest.User, on discordtest.Message, id string) discordtest.Message {
		t.Helper()
		data := json.RawMessage(`{"component_type":2,"custom_id":"` + id + `"}`)
		return h.answer(h.discord.As(u, channel).Raw(discordtest.ComponentInteraction, on.ID, data))
	}
	want := func(m discordtest.Message, texts ...string) discordtest.Message {
		t.Helper()
		for _, text := range texts {
			if !strings.Contains(visible(m.Content), text) {
				t.Errorf("want %q in:\n%s", text, m.Content)
			}
		}
		return m
	}

	stats := want(run(ada, "stats", nil), "Season 2", "4 won, 0 lost", "1662", "hard", "3 of 3", "best 3")
	want(pressOld(ada, stats, "table::0:0:wins 1 0"), "Season 1", "Ada · **1** win")
	want(pressOld(ada, stats, "view::0:0:summary:#72510ff52a71b8ffc9b6ed8a4bd83d4d"), "9 take 1,3,4; 8 take 2,3")
	want(run(ada, "review", discordtest.Args{"match": "pz47"}), "Żaneta", "split B (7 → 1 + 6)")

	// The split game goes on by a button from before, and its clock has not run meanwhile.
	board := want(run(ada, "board", nil), "1 4 kayles")
	board = want(pressOld(ada, board, "move:dptc:1:2:B2/1"), "1 1 1 kayles")
	for i, label := range []string{"🔴A", "1", "🟡B", "1", "1"} {
		board = h.press([]discordtest.User{ben, ada}[i/2%2], board, label)
	}
	want(board, "Ben wins")

	// So does the second game of a rated set, from Ben's stored rating.
	want(pressOld(ben, run(ben, "help", nil), "resign:3wzk:2:1:"), "resigned")
	want(run(ben, "stats", nil), "0 won, 1 drawn, 1 lost")
	h.output("verify")
}

// wantExport checks that the export has the lines of a file, to which it may have added keys.
func (h *host) wantExport(file string) {
	h.t.Helper()
	stored, err := os.ReadFile(file)
	if err != nil {
		h.t.Fatal(err)
	}
	want, got := bytes.Split(bytes.TrimSpace(stored), []byte("\n")), bytes.Split(bytes.TrimSpace(h.output("export")), []byte("\n"))
	if len(got) != len(want) {
		h.t.Fatalf("%d games are exported, want %d", len(got), len(want))
	}
	for i := range want {
		var then, now map[string]json.RawMessage
		if json.Unmarshal(want[i], &then) != nil || json.Unmarshal(got[i], &now) != nil {
			h.t.Fatalf("line %d is not JSON: %s", i+1, got[i])
		}
		for key, value := range then {
			if !bytes.Equal(now[key], value) {
				h.t.Errorf("line %d: %s is %s, want %s", i+1, key, now[key], value)
			}
		}
	}
}
