package removal

import (
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
)

// A shard's list of servers is compared with the database some time after it came.
func TestAServerThatAddsTheBotAfterTheListCameIsNotTakenForRemoved(t *testing.T) {
	const gone, newcomer = "1", "2"
	store, err := abilities.Open(t.Context(), filepath.Join(t.TempDir(), "nimbot.db"), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	w := New(nil, store, slog.New(slog.DiscardHandler))
	use := func(guild string) {
		if err := store.SetLanguage(t.Context(), guild, "pl", "pl"); err != nil {
			t.Fatal(err)
		}
	}
	use(gone)
	w.Listed(storage.Shard{Count: 1}, nil)
	w.Joined(newcomer)
	use(newcomer)
	if err := w.compare(t.Context(), w.news[0], map[string]bool{}); err != nil {
		t.Fatal(err)
	}
	if got, err := store.Removals(t.Context()); err != nil || len(got) != 1 || got[0].Guild != gone {
		t.Errorf("removed: %+v, %v; want only server %s", got, err, gone)
	}
}
