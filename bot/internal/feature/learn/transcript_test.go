package learn

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

// wantTranscripts compares messages with a file in testdata.
func wantTranscripts(t *testing.T, language, name string, messages []ui.Message) {
	t.Helper()
	var parts []string
	for _, m := range messages {
		parts = append(parts, screentest.Transcript(m)+"\n")
	}
	got, file := strings.Join(parts, "\n========\n\n"), filepath.Join("testdata", name+"."+language+".txt")
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if got != string(want) {
		t.Errorf("%s differs; if that is meant, run the test with -update. Got:\n%s", file, got)
	}
}
