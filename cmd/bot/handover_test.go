//go:build unix

package main

import (
	"errors"
	"syscall"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/storage/storagetest"
)

// standBy starts a second process, and returns once each knows of the other.
func (s *scene) standBy(settings ...string) (first, second *process, secondSite string) {
	setting, site := s.freeAddress()
	first = s.start(setting)
	setting, secondSite = s.freeAddress()
	second = s.spawn(s.command(), append(settings, setting)...)
	for _, site := range []string{secondSite, site} {
		s.awaitPage(site+"/metrics", `nimbot_shard_doubled{shard="0"} 1`)
	}
	if status := s.awaitPage(secondSite+"/healthz", `"gateway":"standby"`); status != 200 || s.discord.Stats().Identifies != 1 {
		s.t.Errorf("the second process has status %d, and Discord has seen %+v", status, s.discord.Stats())
	}
	return first, second, secondSite
}

// pauseBetweenWrites lets a stopped process go on until it is stopped without SQLite's lock, which nobody can take from it.
func (s *scene) pauseBetweenWrites(p *process, db storagetest.Database) {
	for {
		_, err := syscall.Wait4(p.cmd.Process.Pid, nil, syscall.WUNTRACED, nil)
		s.ok(errors.Join(err, s.ctx.Err()))
		if db.Try("PRAGMA busy_timeout = 200; BEGIN IMMEDIATE; COMMIT") == nil {
			return
		}
		s.ok(p.cmd.Process.Signal(syscall.SIGCONT))
		time.Sleep(50 * time.Millisecond)
		s.ok(p.cmd.Process.Signal(syscall.SIGSTOP))
	}
}

func TestASecondProcessWaitsAndTakesOver(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]syscall.Signal{"stop": syscall.SIGTERM, "kill": syscall.SIGKILL, "pause": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(s *scene, db storagetest.Database) {
				first, second, site := s.standBy("SHARD_COUNT=2") // its shards overlap the first one's only
				s.run(ada, "nim play", discordtest.Args{"game": "9 take 1", "first": "me"}, "Your move")
				s.ok(first.cmd.Process.Signal(signal))
				if signal == syscall.SIGSTOP && !db.IsPostgres() {
					s.pauseBetweenWrites(first, db)
				}
				s.awaitPage(site+"/healthz", `{"gateway":"ok","database":"ok"}`)
				s.awaitPage(site+"/metrics", `nimbot_shard_doubled{shard="0"} 0`)

				s.wait(s.discord.As(ada, channel).Command("nim move", discordtest.Args{"move": "A1"}))
				if signal == syscall.SIGSTOP { // it wakes with that move on its connection
					s.ok(first.cmd.Process.Signal(syscall.SIGCONT))
					_ = first.cmd.Wait() // the log tells
					s.wantIn(first.log.String(), "another process has taken over")
				}
				s.wantIn(string(s.output("export")), `"moves":["A1","A1"]`) // Ada's and the bot's
				_, log := second.stop(syscall.SIGTERM)
				s.wantIn(log, "this one waits", "this one takes over")
			})
		})
	}
}
