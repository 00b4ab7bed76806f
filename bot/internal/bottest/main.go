package bottest

import (
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// Main runs a package's tests, and fails them if the bot has left a goroutine behind.
func Main(m *testing.M) {
	// The tests mostly wait for timers, so more can run at once than there are processors. A flag overrides this.
	atOnce := "20"
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		atOnce = "4" // then they mostly compute
	}
	_ = flag.Set("test.parallel", atOnce)
	code := m.Run()
	if err := leaked(); code == 0 && err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// leaked waits for every goroutine to end. discordgo's last one sleeps for longer than goleak waits.
func leaked() error {
	for start := time.Now(); ; {
		if err := goleak.Find(); err == nil || time.Since(start) > LongestWait {
			return err
		}
	}
}
