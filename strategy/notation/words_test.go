package notation

import (
	"slices"
	"testing"

	"github.com/nimbot/nimbot/strategy/internal/scan"
)

func TestCanonicalTextHasNothingToTranslate(t *testing.T) {
	parts := slices.Concat(everyGame.Words, canonicalMarks, []string{"2", ".", "...", "t", "h", "th", "ht", ""})
	for _, a := range parts {
		for _, b := range parts {
			for _, c := range []string{"", ".", "2", "nim", "take"} {
				plain := scan.NewReader(a + " " + b + " " + c)
				if !canonical(plain) {
					continue
				}
				clone := *plain
				r, err := translated(&clone)
				for i := range 3 {
					if err != nil || r.Peek(i) != plain.Peek(i) {
						t.Fatalf("%q: token %d is translated to %q (error %v)", plain.Text, i, r.Peek(i).Text, err)
					}
				}
			}
		}
	}
}

func TestPrintedPositionsAreCanonical(t *testing.T) {
	for _, text := range []string{"3 4 5", "9 take 1-3,7; 5 octal 0.07 misere", "chomp 4x5", "cram ..#../.....", "wythoff 3 5; turtles THHT"} {
		if !canonical(scan.NewReader(text)) {
			t.Errorf("%q needs the glossaries", text)
		}
	}
}
