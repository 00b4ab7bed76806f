package main

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	puzzlestore "github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/storage/storagetest"
)

// demo starts the demo, and returns its URL and a function that stops it.
func (h *host) demo(flagsAndSettings ...string) (url string, stop func()) {
	h.t.Helper()
	cmd := h.command("demo")
	for _, text := range flagsAndSettings {
		if strings.HasPrefix(text, "--") {
			cmd.Args = append(cmd.Args, text)
		} else {
			cmd.Env = append(cmd.Env, text)
		}
	}
	cmd.Stderr = h.t.Output()
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		h.t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		h.t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		if err := errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait()); err != nil {
			h.t.Errorf("stopping the demo: %v", err)
		}
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line); url == "" {
		stop()
		h.t.Fatalf("the demo printed %q and no loopback URL: %v", line, err)
	}
	return url, stop
}

func TestDemoLeavesNoTrace(t *testing.T) {
	h, temp := newHost(t), t.TempDir()
	_, stop := h.demo("TMPDIR="+temp, "DISCORD_GUILD_ID=abc", "DATABASE_URL=nimbot.db")
	if files, _ := filepath.Glob(filepath.Join(temp, "*", "*.db")); len(files) != 1 {
		t.Errorf("temporary databases while running: %q, want one", files)
	}
	stop()
	if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
		t.Errorf("left in the temporary folder: %v, %v", left, err)
	}
	if files, _ := filepath.Glob(filepath.Join(h.dir, "*.db")); len(files) > 0 {
		t.Errorf("left in the current folder: %q", files)
	}
	if stats := h.discord.Stats(); len(stats.Calls) > 0 || stats.Connections > 0 {
		t.Errorf("the demo called the Discord in its settings: %+v", stats)
	}
}

func TestDemoRefusesARealBotsDatabase(t *testing.T) {
	t.Parallel()
	for _, from := range []string{"", "schema1.db", "schema2.db"} {
		h := newHost(t)
		if from == "" {
			h.upgrade() // it has no games yet, but an owner
		} else {
			h.install("testdata/released/" + from)
		}
		h.wantUntouched(func() {
			h.wantIn(h.refusal("LOG_LEVEL=info", "demo", "--database", "nimbot.db"), "a real bot has used")
		})
	}
}

func TestDemoKeepsItsOwnDatabase(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	db := storagetest.Database(h.file("nimbot.db"))
	h.createFirstSchema(db) // as the first release's demo left it
	db.Exec(t, `INSERT INTO members VALUES ($1, '300000000000000001', 'Ada', 0)`, demoWorld().Users[0].ID)
	for range 2 {
		_, stop := h.demo("--database=nimbot.db", "DATABASE_URL=postgres://not a URL")
		h.wantIn(h.refusal("LOG_LEVEL=info", "demo", "--database=nimbot.db"), "has it open")
		stop()
	}
	if kept := h.rows(db, `SELECT name FROM members`); len(kept) != 1 {
		t.Errorf("members: %q", kept)
	}
	h.wantUntouched(func() { h.wantIn(h.refusal("LOG_LEVEL=info"), "belongs to the demo") })
}

func TestDemoPostsLiveCardsAgain(t *testing.T) {
	ok := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, rooms, whole := t.Context(), demoWorld().Rooms, storage.Shard{Count: 1}
	store, err := abilities.Open(ctx, filepath.Join(t.TempDir(), "demo.db"), nil)
	ok(err)
	defer store.Close()
	ok(puzzlestore.New(store).ChangeDaily(ctx, storage.Card{ID: "card", Guild: rooms[0].GuildID}, func(d *puzzlestore.Daily) bool {
		d.Channel, d.Card.Deadline = rooms[0].ID, 1
		return true
	}))
	card, err := store.Card(ctx, "card")
	ok(err)
	ok(store.RecordCard(ctx, card, storage.CardDrawing{Message: storage.Message{Channel: rooms[0].ID, ID: "1"}, Shown: card.Version}))

	_, err = resumeCards(ctx, store, rooms)
	ok(err)
	card, err = store.Card(ctx, "card")
	ok(err)
	if stale, err := store.StaleCards(ctx, whole, 0); len(stale) != 1 || card.Message.ID != "" {
		t.Errorf("the card is %+v, and the stale ones %q, %v", card, stale, err)
	}
}
