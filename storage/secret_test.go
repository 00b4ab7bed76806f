package storage

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/storage/internal/database"
)

func TestASecretIsLookedUpByIndex(t *testing.T) {
	s := openAt(t, filepath.Join(t.TempDir(), "nimbot.db"))
	plan, err := database.List(t.Context(), s.db.Reader(), func(step *string) []any { return []any{new(int), new(int), new(int), step} },
		`EXPLAIN QUERY PLAN `+selectSecretMatch, "a")
	if err != nil || !strings.Contains(strings.Join(plan, "\n"), "USING INDEX matches_secret (secret=?)") {
		t.Errorf("the plan is %q, %v", plan, err)
	}
}
