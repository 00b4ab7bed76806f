package explain

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestCramIsAnsweredByTheMirrorImage(t *testing.T) {
	lost, err := notation.Parse("cram 2x4")
	if err != nil {
		t.Fatal(err)
	}
	lines := sampleReplies(t.Context(), book.In("en"), strategy.New(), lost)
	if len(lines) < 2 || !strings.Contains(lines[1], "a1-b1") || !strings.Contains(lines[1], "c2-d2") {
		t.Errorf("a1-b1 is not answered by c2-d2 in %q", lines)
	}
}
