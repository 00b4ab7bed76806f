package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// A pace is what one run of a program under load achieved.
type pace struct {
	rate float64 // moves a second
	p99  float64 // of the wait for a move's answer, in ms
	cpu  float64 // the program's own processor time for a move, in µs
}

// measure plays games against a process, from the given number on, and then ends it.
func (p *process) measure(first int, start func(*duel) error) pace {
	p.t.Helper()
	began := time.Now()
	waits := p.playGames(first, first+5*gamesAtOnce, start)
	took, moves := time.Since(began), float64(len(waits))
	p.stop(os.Kill)
	slices.Sort(waits)
	cpu := p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
	return pace{moves / took.Seconds(), waits[len(waits)*99/100].Seconds() * 1e3, cpu.Seconds() * 1e6 / moves}
}

// newBenchHost returns a host without a time limit.
func newBenchHost(b *testing.B) *host {
	h := newHost(b)
	h.ctx = b.Context()
	return h
}

// compare runs two contestants in turn. It reports the median of each figure, and of its ratio within a round.
func compare(b *testing.B, baseName, name string, base, other func() pace) {
	figures := make(map[string][]float64)
	note := func(unit string, base, other float64) {
		for key, value := range map[string]float64{baseName: base, name: other, "ratio": other / base} {
			figures[unit+"-"+key] = append(figures[unit+"-"+key], value)
		}
	}
	for b.Loop() {
		first, second := base(), other()
		b.Logf("%s %.0f, %s %.0f", baseName, first, name, second)
		note("moves/s", first.rate, second.rate)
		note("p99-ms", first.p99, second.p99)
		note("cpu-µs", first.cpu, second.cpu)
	}
	b.ReportMetric(0, "ns/op")
	for unit, values := range figures {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}

func BenchmarkLoad(b *testing.B) {
	floor := filepath.Join(b.TempDir(), "floor.exe")
	if out, err := exec.Command("go", "build", "-o", floor, "./testdata/floor").CombinedOutput(); err != nil {
		b.Fatalf("go build: %v\n%s", err, out)
	}
	compare(b, "floor", "nimbot", func() pace {
		h := newBenchHost(b)
		cmd := h.command()
		cmd.Path = floor
		return h.launch(cmd, "DISCORD_TOKEN="+h.discord.Token()).measure(0, func(d *duel) error {
			return d.see(d.players[0].Command("start", nil))
		})
	}, func() pace {
		return newBenchHost(b).start().measure(0, challengeNimbot)
	})
}
