package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// TestMain builds the program and puts it first on the PATH, so that every test runs what users run.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "nimbot")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if out, err := exec.Command("go", "build", "-o", dir, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("go build: %v\n%s", err, out))
	}
	if err := os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		panic(err)
	}
	// Most tests wait for a process, so more can run at once than there are processors. A flag overrides this.
	_ = flag.Set("test.parallel", "4")
	m.Run()
}

// A host is a folder to run the program in, with a Discord of its own on loopback.
type host struct {
	t       testing.TB
	ctx     context.Context // ends a test that hangs, and its processes
	discord *discordtest.Server
	dir     string
}

func newHost(t testing.TB) *host {
	t.Helper()
	return newHostOn(t, discordtest.Options{})
}

func newHostOn(t testing.TB, options discordtest.Options) *host {
	t.Helper()
	options.AckWindow = time.Minute // the machine may be loaded
	discord, err := discordtest.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	discord.SetFault(refuseServer404)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(func() {
		cancel()
		discord.Close()
		for _, violation := range discord.Violations() {
			t.Errorf("the bot broke a rule of Discord: %s", violation)
		}
	})
	h := &host{t, ctx, discord, t.TempDir()}
	if err := os.WriteFile(filepath.Join(h.dir, ".env"), []byte("DISCORD_TOKEN="+discord.Token()), 0o600); err != nil {
		t.Fatal(err)
	}
	return h
}

// command prepares a run that inherits none of the developer's settings.
func (h *host) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(h.ctx, "bot", args...)
	cmd.Dir = h.dir
	cmd.Env = []string{"DISCORD_API_URL=" + h.discord.URL()}
	return cmd
}

// output runs a command that must succeed, and returns what it printed.
func (h *host) output(args ...string) []byte {
	h.t.Helper()
	cmd := h.command(args...)
	cmd.Stderr = h.t.Output()
	out, err := cmd.Output()
	if err != nil {
		h.t.Fatalf("bot %s: %v", strings.Join(args, " "), err)
	}
	return out
}

// A process is a running bot.
type process struct {
	*host
	cmd *exec.Cmd
	log bytes.Buffer // read only once the process has ended
}

// start runs the bot with settings such as "LOG_LEVEL=debug", and waits until it is online.
func (h *host) start(settings ...string) *process {
	h.t.Helper()
	return h.launch(h.command(), settings...)
}

func (h *host) launch(cmd *exec.Cmd, settings ...string) *process {
	h.t.Helper()
	p := h.spawn(cmd, settings...)
	if err := h.discord.WaitReady(h.ctx); err != nil {
		h.t.Fatal("the bot did not come online:", err)
	}
	return p
}

// spawn does not wait until the process is online.
func (h *host) spawn(cmd *exec.Cmd, settings ...string) *process {
	h.t.Helper()
	p := &process{host: h, cmd: cmd}
	p.cmd.Env = append(p.cmd.Env, settings...)
	p.cmd.Stdout, p.cmd.Stderr = &p.log, &p.log
	if err := p.cmd.Start(); err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() {
		_ = p.cmd.Wait() // the end of the test's context has killed it
		if h.t.Failed() {
			h.t.Logf("the bot's log:\n%s", &p.log)
		}
	})
	return p
}

// stop sends a signal, waits until Discord has seen the bot go, and returns its exit code and log.
func (p *process) stop(signal os.Signal) (code int, log string) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
	_ = p.cmd.Wait() // the exit code tells
	if err := p.discord.WaitUntil(p.ctx, func() bool { return p.discord.Stats().Online == 0 }); err != nil {
		p.t.Fatal("the bot did not go offline:", err)
	}
	return p.cmd.ProcessState.ExitCode(), p.log.String()
}
