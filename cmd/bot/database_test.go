package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/storage/storagetest"
)

// The steps are those of the hosting page.
func TestBackupOfARunningBotRestores(t *testing.T) {
	h := newHost(t)
	h.discord.AddUsers(ben)
	bot := h.start()
	board := h.press(ben, h.answer(h.discord.As(ada, channel).Command("nim challenge",
		discordtest.Args{"opponent": ben.ID, "game": "1 2", "first": "me"})), "Accept")
	h.output("backup", "copy.db")
	h.output("verify")
	h.output("check")
	saved := h.output("export")
	h.wantIn(h.refusal("LOG_LEVEL=info", "restore", "copy.db"), "has it open", "Stop it first")
	h.press(ada, board, "B −2")
	bot.stop(os.Kill) // which leaves the log, with that move in it

	h.wantIn(string(h.output("restore", "copy.db")), "copy.db is sound", "replaced-", "Restored nimbot.db")
	aside, _ := filepath.Glob(h.file("replaced-*/nimbot.db"))
	old := h.command("export")
	old.Env = append(old.Env, "DATABASE_URL="+strings.Join(aside, ""))
	out, _ := old.CombinedOutput()
	h.wantIn(string(out), `"moves":["B2"]`)
	h.output("verify")
	if restored := h.output("export"); !bytes.Equal(restored, saved) {
		t.Errorf("restored %s, want %s", restored, saved)
	}

	// The board in Discord is a move ahead. The first press on it brings it back.
	h.start()
	ahead, _ := h.discord.Message(board.ID)
	h.press(ben, ahead, "A −1")
	if err := h.discord.WaitUntil(h.ctx, func() bool {
		now, _ := h.discord.Message(board.ID)
		return text(now) != text(ahead)
	}); err != nil {
		t.Fatal("the board was not redrawn:", err)
	}
	board, _ = h.discord.Message(board.ID)
	board = h.press(ada, h.press(ben, h.press(ada, board, "B −1"), "A −1"), "B −1")
	if !strings.Contains(text(board), "Ada wins") {
		t.Errorf("the match did not go on: %s", text(board))
	}
	h.output("verify")
}

func TestVerifyFailsOnADamagedFile(t *testing.T) {
	h := newHost(t)
	bot := h.start()
	h.answer(h.discord.As(ada, channel).Command("nim play", discordtest.Args{"game": "3 2 2"}))
	h.output("backup", "copy.db")
	bot.stop(os.Kill)
	path := filepath.Join(h.dir, "copy.db")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, bytes.ReplaceAll(data, []byte("start"), []byte("stark")), 0o600); err != nil {
		t.Fatal(err)
	}
	if out := h.refusal("DATABASE_URL=copy.db", "verify"); !strings.Contains(out, "event 1 (stark") {
		t.Error(out)
	}
	h.wantUntouched(func() {
		h.wantIn(h.refusal("LOG_LEVEL=info", "restore", "copy.db"), "not sound", "Nothing was changed")
	})
}

func TestAFileThatWasCopiedOverAKilledBotsIsRefused(t *testing.T) {
	t.Parallel()
	for name, backup := range map[string]func(*host) string{
		"a backup":           func(h *host) string { h.output("backup", "copy.db"); return h.file("copy.db") },
		"an older release's": func(*host) string { return "testdata/released/schema2.db" },
		"a plain copy": func(h *host) string {
			data, err := os.ReadFile(h.file("nimbot.db"))
			h.ok(err)
			h.ok(os.WriteFile(h.file("copy.db"), data, 0o600))
			return h.file("copy.db")
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			h.upgrade()
			saved := backup(h)
			bot := h.start()
			h.answer(h.discord.As(ada, channel).Command("nim play", nil))
			bot.stop(os.Kill)
			h.install(saved)
			h.wantUntouched(func() {
				for _, command := range []string{"run", "check", "verify", "export", "backup other.db", "adopt"} {
					h.wantIn(h.refusal("LOG_LEVEL=info", strings.Fields(command)...), "was replaced", "bot restore")
				}
			})
			h.output("restore", "nimbot.db") // as after mv, the backup may be nowhere else
			h.start()
			h.output("verify")
		})
	}
}

func TestAnOlderFileThatItsLogWouldCorruptIsLeftAsItIs(t *testing.T) {
	h, other := newHost(t), newHost(t)
	db := storagetest.Database(other.file("nimbot.db"))
	other.install("testdata/released/schema2.db")
	db.Exec(t, `PRAGMA journal_mode = WAL`)
	h.install(string(db))
	db.Exec(t, `INSERT INTO bookmarks SELECT 'b' || id, hex(randomblob(3000)), 0 FROM matches`)
	running := other.connect(db)
	running.SetMaxIdleConns(1)
	_, err := running.ExecContext(h.ctx, `UPDATE bookmarks SET used_at = 5`)
	h.ok(err)
	log, err := os.ReadFile(string(db) + "-wal")
	h.ok(err)
	h.ok(os.WriteFile(h.file("nimbot.db-wal"), log, 0o600))
	h.wantUntouched(func() { h.wantIn(h.refusal("LOG_LEVEL=info"), "corrupt", "bot restore") })
}

func TestABackupOfEachReleaseRestoresWithItsSchema(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"1", "2"} {
		h := newHost(t)
		backup, err := filepath.Abs("testdata/released/schema" + version + ".db")
		h.ok(err)
		h.wantUntouched(func() { h.wantIn(h.refusal("LOG_LEVEL=info", "restore", "missing.db"), "no such file") })
		h.wantUntouched(func() { h.wantIn(h.refusal("LOG_LEVEL=info", "restore", ".env"), "not a nimbot database") })
		h.output("restore", backup)
		h.wantExport(strings.TrimSuffix(backup, ".db") + ".jsonl")
		if got := h.schema(storagetest.Database(h.file("nimbot.db"))); got != version {
			t.Errorf("schema %s was restored as %s", version, got)
		}
	}
}

func TestAPictureReplacesOnlyAPicture(t *testing.T) {
	h := newHost(t)
	h.upgrade()
	h.ok(os.Symlink("nimbot.db", h.file("link.png")))
	draw := []string{"explain", "2 2", "--view", "graph", "--png"}
	h.wantUntouched(func() {
		for _, name := range []string{"nimbot.db", ".env", "link.png"} {
			h.wantIn(h.refusal("LOG_LEVEL=info", append(draw, name)...), name+" is not a PNG file")
		}
	})
	for range 2 {
		h.output(append(draw, "graph.png")...)
	}
}
