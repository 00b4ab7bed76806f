package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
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
	h.press(ada, board, "B −2")
	bot.stop(os.Kill) // which leaves the log, with that move in it

	in := func(name string) string { return filepath.Join(h.dir, name) }
	err := os.Mkdir(in("old"), 0o700)
	for _, name := range []string{"nimbot.db", "nimbot.db-wal", "nimbot.db-shm"} {
		err = errors.Join(err, os.Rename(in(name), in("old/"+name)))
	}
	if err := errors.Join(err, os.Rename(in("copy.db"), in("nimbot.db"))); err != nil {
		t.Fatal(err)
	}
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
}
