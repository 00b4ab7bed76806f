//go:build unix

package octal

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// cpuTime is the processor time of this process, which other load disturbs
// less than it does the clock.
func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func textbookTime(b *testing.B, digits string, count int) float64 {
	b.Helper()
	start := cpuTime(b)
	textbook(Rule{Digits: digits}, count)
	return (cpuTime(b) - start).Seconds()
}

func buildBot(b *testing.B) string {
	b.Helper()
	bot := filepath.Join(b.TempDir(), "bot")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", bot, "../../../../../cmd/bot").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return bot
}

func reportMedians(b *testing.B, samples map[string][]float64) {
	b.Helper()
	for unit, xs := range samples {
		slices.Sort(xs)
		b.ReportMetric(xs[len(xs)/2], unit)
	}
}

// BenchmarkCommands runs the textbook loop and whole commands in turn, and
// reports the median of each command's ratio to the loop.
func BenchmarkCommands(b *testing.B) {
	bot := buildBot(b)
	run := func(args ...string) float64 {
		cmd := exec.CommandContext(b.Context(), bot, args...)
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v: %v: %s", args, err, out)
		}
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	samples := map[string][]float64{}
	record := func(unit string, x float64) { samples[unit] = append(samples[unit], x) }
	for b.Loop() {
		t := textbookTime(b, "0127", 93167)
		record("s/T", t)
		for _, code := range []string{"0.127", "0.16", "0.56"} {
			record("T/"+code, run("values", "octal "+code, "--prove")/t)
		}
		for _, rule := range []string{"officers", "grundy"} {
			record("T/"+rule, run("explain", "1048576 "+rule)/t)
		}
		record("textbook/0.007", run("explain", "65536 octal 0.007")/textbookTime(b, "0007", 65537))
	}
	reportMedians(b, samples)
}

// BenchmarkGrids does the same for Chomp and Cram. They may use every core, so it
// reports the time on the clock as well as the processor's.
func BenchmarkGrids(b *testing.B) {
	bot, samples := buildBot(b), map[string][]float64{}
	record := func(unit string, x float64) { samples[unit] = append(samples[unit], x) }
	for b.Loop() {
		t := textbookTime(b, "0127", 93167)
		record("s/T", t)
		for _, position := range []string{"chomp 1x1", "chomp 10x12", "cram 5x6", "cram 4x9", "cram 5x7"} {
			cmd, start := exec.CommandContext(b.Context(), bot, "explain", position, "--json"), time.Now()
			if out, err := cmd.CombinedOutput(); err != nil {
				b.Fatalf("%s: %v: %s", position, err, out)
			}
			name := strings.ReplaceAll(position, " ", "-")
			record("T/"+name, time.Since(start).Seconds()/t)
			record("cpuT/"+name, (cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()).Seconds()/t)
		}
	}
	reportMedians(b, samples)
}
