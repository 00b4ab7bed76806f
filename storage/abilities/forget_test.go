package abilities

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/storage/storagetest"
)

// Since fill must reach every table, a new one that forgetting misses fails here.
func TestForgettingLeavesNoRowOfAPlayer(t *testing.T) {
	s := openAt(t, storagetest.SQLite(t))
	fill(t, s)
	check(t, s.SetAside(t.Context(), "a", 1), nil) // a player with a live match cannot be forgotten
	check(t, forget(t.Context(), s, "ada", "gone:3"), nil)
	check(t, forget(t.Context(), s, "ben", "gone:4"), nil)
	for table, rows := range contents(t, s, `SELECT name FROM sqlite_schema WHERE type = 'table'`) {
		for _, row := range rows {
			if text := strings.ToLower(row); strings.Contains(text, `"ada"`) || strings.Contains(text, `"ada `) || strings.Contains(text, `"ben"`) {
				t.Errorf("%s still holds %s", table, row)
			}
		}
	}
}
