package present

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/referee"
)

// The constants are read from the source, so that a new one cannot be forgotten.
func TestEveryRefusalHasASentence(t *testing.T) {
	constant := regexp.MustCompile(`Err\w+ +Refusal = "(\w+)"`)
	for _, dir := range []string{".", "../../referee", "../../referee/match"} {
		var found [][]string
		files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			found = append(found, constant.FindAllStringSubmatch(string(source), -1)...)
		}
		if len(found) == 0 {
			t.Errorf("no refusals found in %s", dir)
		}
		for _, declaration := range found {
			text, ok := In("en").Refusal(&referee.WaitError{Refusal: referee.Refusal(declaration[1])})
			if !ok || !strings.HasSuffix(text, ".") || strings.Contains(text, "<no value>") {
				t.Errorf("%s is worded %q", declaration[0], text)
			}
		}
	}
}
