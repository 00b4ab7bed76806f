package main

import (
	"crypto/sha256"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"
)

func (h *host) file(name string) string { return filepath.Join(h.dir, name) }

// install puts a released database in place, and the bot into the server of its games.
func (h *host) install(name string) {
	h.discord.AddBot(channel.GuildID)
	h.overwrite(name)
}

func (h *host) overwrite(name string) {
	data, err := os.ReadFile(name)
	h.ok(err)
	h.ok(os.WriteFile(h.file("nimbot.db"), data, 0o600))
}

// freeAddress returns the setting for a monitor, and its URL.
func (h *host) freeAddress() (setting, site string) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	h.ok(err)
	h.ok(free.Close())
	return "HTTP_ADDR=" + free.Addr().String(), "http://" + free.Addr().String()
}

// startWatched also returns the address of /healthz.
func (h *host) startWatched() (*process, string) {
	setting, site := h.freeAddress()
	return h.start(setting), site + "/healthz"
}

func (h *host) wantIn(got string, wants ...string) {
	h.t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			h.t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

// wantUntouched checks that an action leaves the files of the host's folder, and of any others, as they were.
// The index of a log is left out, since every reader writes to it.
func (h *host) wantUntouched(action func(), folders ...string) {
	h.t.Helper()
	digests := func() map[string][32]byte {
		all := make(map[string][32]byte)
		for _, folder := range append(folders, h.dir) {
			names, _ := filepath.Glob(filepath.Join(folder, "*"))
			for _, name := range names {
				if data, _ := os.ReadFile(name); !strings.HasSuffix(name, "-shm") {
					all[name] = sha256.Sum256(data)
				}
			}
		}
		return all
	}
	before := digests()
	action()
	if diff := cmp.Diff(before, digests()); diff != "" {
		h.t.Errorf("files have changed (-before +after):\n%s", diff)
	}
}

// awaitPage waits until a page is served and holds a text, and returns its status.
func (h *host) awaitPage(url, want string) int {
	h.t.Helper()
	for ; ; time.Sleep(10 * time.Millisecond) {
		var body []byte
		page, err := http.Get(url)
		if err == nil {
			body, err = io.ReadAll(page.Body)
			h.ok(page.Body.Close())
			if strings.Contains(string(body), want) {
				return page.StatusCode
			}
		}
		if h.ctx.Err() != nil {
			h.t.Fatalf("%v: no %q in:\n%s", err, want, body)
		}
	}
}
