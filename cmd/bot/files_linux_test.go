package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/storage/storagetest"
)

func TestMovesAreRefusedOnceAFileLosesItsName(t *testing.T) {
	for name, harm := range map[string]string{
		"moved":       "mv nimbot.db kept.db",
		"deleted":     "ln nimbot.db kept.db && rm nimbot.db",
		"replaced":    "mv nimbot.db kept.db && cp kept.db nimbot.db",
		"log deleted": "ln nimbot.db kept.db && rm nimbot.db-wal",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHost(t)
			bot, health := h.startWatched()
			board := h.answer(h.discord.As(ada, channel).Command("nim play", discordtest.Args{"game": "3 4 5"}))
			board = h.press(ada, board, "A −1")
			shell := exec.Command("sh", "-c", harm)
			shell.Dir = h.dir
			h.ok(shell.Run())
			h.wantIn(text(h.answer(h.discord.As(ada, channel).Press(board, board.Components()[0].CustomID))), "could not save")
			h.awaitPage(health, `"database":"down","cause":"the database file or its log was moved`)
			bot.stop(os.Interrupt)
			h.ok(os.Rename(h.file("kept.db"), h.file("other.db")))
			export := h.command("export")
			export.Env = append(export.Env, "DATABASE_URL=other.db")
			out, err := export.Output()
			h.ok(err)
			h.wantIn(string(out), `"moves":["A1"`)
		})
	}
}

// Each start is killed one change of its files later than the one before, until a start gets through.
func TestKillsDuringCreationAndUpgrade(t *testing.T) {
	t.Parallel()
	for _, from := range []string{"", "testdata/released/schema1.db"} {
		t.Run(filepath.Base(from), func(t *testing.T) {
			t.Parallel()
			h := newHost(t)
			files := func() (state string) {
				for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
					if info, err := os.Stat(h.file("nimbot.db" + suffix)); err == nil {
						state += fmt.Sprint(suffix, info.Size())
					}
				}
				return state
			}
			for steps, through := 1, false; !through; steps += 1 + steps/12 {
				for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
					h.ok(os.RemoveAll(h.file("nimbot.db" + suffix)))
				}
				if from != "" {
					h.install(from)
				}
				start, seen, ended := h.command(), files(), make(chan struct{}, 1)
				start.Env = append(start.Env, stopEarly)
				h.ok(start.Start())
				go func() { _ = start.Wait(); ended <- struct{}{} }() // it fails, killed or not
				for left := steps; left > 0 && !through; through = len(ended) > 0 {
					if now := files(); now != seen {
						seen, left = now, left-1
					}
				}
				_ = start.Process.Kill() // it may have ended
				<-ended
				h.upgrade()
				h.output("verify")
			}
			if from != "" {
				h.wantExport("testdata/released/schema1.jsonl")
			}
		})
	}
}

func TestStartRollsBackAHotJournal(t *testing.T) {
	h := newHost(t)
	h.install("testdata/released/schema1.db")
	h.ok(os.Truncate(h.file("nimbot.db"), 4096))
	// The header of a journal for a file that was empty: no pages, a nonce, a size of 0, and the sizes of a sector and a page.
	journal := make([]byte, 512)
	copy(journal, "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7\x00\x00\x00\x00nonc\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x10\x00")
	h.ok(os.WriteFile(h.file("nimbot.db-journal"), journal, 0o600))
	h.wantIn(h.refusal("LOG_LEVEL=info", "verify"), "no database yet")
	h.start()
	h.output("verify")
}

func TestExportAndVerifyGoPastAMalformedMatch(t *testing.T) {
	h := newHost(t)
	h.install("testdata/released/schema1.db")
	h.upgrade()
	whole := h.output("export")
	db := storagetest.Database(h.file("nimbot.db"))
	db.Exec(t, `UPDATE events SET at = 'noon' WHERE match_id = 'pz47' AND seq = 1`)
	db.Exec(t, `UPDATE matches SET created_at = 'noon' WHERE id = 'dptc'`)
	exported := h.refusal("LOG_LEVEL=info", "export")
	for line := range strings.Lines(string(whole)) {
		if !strings.Contains(line, `"pz47"`) && !strings.Contains(line, `"dptc"`) {
			h.wantIn(exported, line)
		}
	}
	h.wantIn(exported, "match pz47", "match dptc")
	h.wantIn(h.refusal("LOG_LEVEL=info", "verify"), "match pz47", "match dptc")
}

func TestCorruptionFailsHealthAndCheck(t *testing.T) {
	h := newHost(t)
	h.install("testdata/released/schema1.db")
	h.upgrade()
	data, err := os.ReadFile(h.file("nimbot.db"))
	h.ok(err)
	page := bytes.Index(data, []byte("B0/1")) / 4096 * 4096 // one of events, which a start does not need
	copy(data[page:], bytes.Repeat([]byte{0xff}, 4096))
	h.ok(os.WriteFile(h.file("nimbot.db"), data, 0o600))
	h.wantIn(h.refusal("LOG_LEVEL=info", "check"), "Database: failed", "corrupt", "bot restore")
	_, health := h.startWatched()
	h.awaitPage(health, `"database":"down","cause":"the database file is corrupt"}`)
}

// A limit on the size of files stands in for a full disk.
func TestFullDiskFailsHealthAndCheck(t *testing.T) {
	h := newHost(t)
	prlimit, err := exec.LookPath("prlimit")
	if err != nil {
		t.Skip(err)
	}
	bot, health := h.startWatched()
	h.ok(exec.Command(prlimit, "--fsize=4096", "--pid", fmt.Sprint(bot.cmd.Process.Pid)).Run())
	h.awaitPage(health, `"database":"down","cause":"the disk is full"}`)
	check := h.command("check")
	check.Path, check.Args = prlimit, []string{prlimit, "--fsize=4096", check.Path, "check"}
	out, _ := check.CombinedOutput()
	h.wantIn(string(out), "Database: failed", "the disk is full", "Make room")
}

func TestReadOnlyLogNamesTheRemedy(t *testing.T) {
	h := newHost(t)
	h.start().stop(os.Kill)
	for _, name := range []string{"nimbot.db-wal", "nimbot.db-shm"} {
		h.ok(os.Chmod(h.file(name), 0o400))
		for _, command := range []string{"run", "check"} {
			cmd := h.command(command)
			if os.Getuid() == 0 { // root may write anything, but not as a plain user of a namespace
				cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER, UidMappings: []syscall.SysProcIDMap{{ContainerID: 1, Size: 1}}}
			}
			out, err := cmd.CombinedOutput()
			if cmd.ProcessState == nil {
				t.Skip("cannot run without root's rights:", err)
			}
			h.wantIn(string(out), "may not write "+name, "chmod u+rw")
		}
		h.ok(os.Chmod(h.file(name), 0o600))
	}
}

func TestBackupRefusesSQLitesOwnNames(t *testing.T) {
	h := newHost(t)
	h.upgrade()
	h.ok(os.Symlink(".", h.file("here")))
	h.ok(os.Symlink("nimbot.db-journal", h.file("link")))
	for _, name := range []string{"nimbot.db-journal", "nimbot.db-wal", "./nimbot.db-shm", "here/nimbot.db-journal", "NIMBOT.DB-Journal", h.file("nimbot.db-journal")} {
		h.wantIn(h.refusal("LOG_LEVEL=info", "backup", name), "SQLite keeps names")
	}
	h.wantIn(h.refusal("LOG_LEVEL=info", "backup", "link"), "already exists")
}

func TestOnlyAKilledBackupsFileIsRemoved(t *testing.T) {
	h := newHost(t)
	partial := h.file("nimbot-123.partial")
	wantLeft := func(want bool) {
		t.Helper()
		if _, err := os.Stat(partial); (err == nil) != want {
			t.Errorf("left: %v, want %v", err == nil, want)
		}
		h.ok(os.WriteFile(partial, nil, 0o600))
	}
	wantLeft(false)
	h.upgrade()
	wantLeft(false)
	folder, err := os.Open(h.dir)
	h.ok(err)
	h.ok(syscall.Flock(int(folder.Fd()), syscall.LOCK_SH)) // as a backup under way does
	h.output("backup", "first.db")
	wantLeft(true)
	h.ok(folder.Close())
	h.output("backup", "second.db")
	wantLeft(false)
}
