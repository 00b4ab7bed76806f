package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// proc returns one of the kernel's files about the process.
func (p *process) proc(file string) string {
	p.t.Helper()
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.cmd.Process.Pid, file))
	if err != nil {
		p.t.Fatal(err)
	}
	return string(text)
}

// number returns the number with which text begins.
func (p *process) number(text string) (n float64) {
	p.t.Helper()
	if _, err := fmt.Sscan(text, &n); err != nil {
		p.t.Fatal(err)
	}
	return n
}

// megabytes returns the resident memory: "VmRSS:" for now, "RssAnon:" for the part that is no file's, or "VmHWM:" for its peak.
func (p *process) megabytes(label string) float64 {
	p.t.Helper()
	_, kibibytes, _ := strings.Cut(p.proc("status"), label)
	return p.number(kibibytes) * 1024 / 1e6
}

// busy returns the processor time used so far.
func (p *process) busy() time.Duration {
	p.t.Helper()
	const userTime, systemTime, tick = 13, 14, 10 * time.Millisecond
	fields := strings.Fields(p.proc("stat"))
	return time.Duration(p.number(fields[userTime])+p.number(fields[systemTime])) * tick
}

func BenchmarkLiveMatches(b *testing.B) {
	const matches, idle = 10_000, time.Minute
	for b.Loop() {
		bot := newBenchHost(b).start()
		bot.eachDuel(0, matches, func(_ int, d *duel) error { return d.challenge("1d") })
		rushed := bot.busy()
		time.Sleep(15 * time.Second) // for the last drawings to be stored, and free memory to be handed back
		before := bot.busy()
		b.ReportMetric(float64((before - rushed).Milliseconds()), "settling-cpu-ms")
		time.Sleep(idle)
		b.ReportMetric(100*(bot.busy()-before).Seconds()/idle.Seconds(), "idle-%cpu")
		b.ReportMetric(bot.megabytes("VmRSS:"), "idle-MB")
		b.ReportMetric(bot.megabytes("RssAnon:"), "idle-anon-MB")
		b.ReportMetric(bot.megabytes("VmHWM:"), "peak-MB")
	}
}

func BenchmarkMemory(b *testing.B) {
	const step, steps = 40_000, 5
	for b.Loop() {
		bot := newBenchHost(b).start()
		for games, interactions := 0, 0; interactions < steps*step; games += gamesInARun {
			before := interactions
			interactions += len(bot.playGames(games, games+gamesInARun, challengeNimbot)) + 2*gamesInARun
			if interactions/step > before/step {
				b.Logf("%.0f MB after %d interactions", bot.megabytes("VmRSS:"), interactions)
			}
		}
		b.ReportMetric(bot.megabytes("VmHWM:"), "peak-MB")
	}
}

// BenchmarkLargeExplanations fills the engine's memory with searches and tables of every kind, two at a time.
func BenchmarkLargeExplanations(b *testing.B) {
	var positions []string
	for i := range 12 {
		positions = append(positions,
			fmt.Sprintf("chomp %dx%d", 12+i%2, 12+i/2), fmt.Sprintf("cram %dx%d", 5+i%2, 8+i/2),
			fmt.Sprintf("%d kayles misere", 100+i), fmt.Sprintf("20000000 octal 0.%d", []int{16, 56, 127, 376, 354, 6}[i/2]),
			fmt.Sprintf("16000000 take %s", []string{"squares", "primes", "fibonacci"}[i%3]), fmt.Sprintf("wythoff %d 4000; 1", 4000+i))
	}
	for b.Loop() {
		bot := newBenchHost(b).start()
		var askers sync.WaitGroup
		for pair := range slices.Chunk(positions, len(positions)/2) {
			askers.Go(func() {
				for _, position := range pair {
					asker := discordtest.User{ID: fmt.Sprint(100 + slices.Index(positions, position)), Name: "Asker"}
					bot.answer(bot.discord.As(asker, channel).Command("nim explain", discordtest.Args{"position": position}))
				}
			})
		}
		askers.Wait()
		b.ReportMetric(bot.megabytes("VmHWM:"), "peak-MB")
	}
}
