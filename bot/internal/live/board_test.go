package live

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestAnOvertakenDrawingIsReloaded(t *testing.T) {
	check := func(m *referee.Match, err error) *referee.Match {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	ctx, log := t.Context(), slog.New(slog.DiscardHandler)
	store, err := abilities.Open(ctx, filepath.Join(t.TempDir(), "nimbot.db"), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	ref := referee.New(store, strategy.New(), log)
	bs := NewBoards(nil, ref, store, log, Screens{})

	setup, _ := notation.ParseSetup("3 4 5")
	ada, ben := match.Player{ID: "71"}, match.Player{ID: "72"}
	id := check(ref.Challenge(ctx, ada, ben, referee.Place{Guild: "81", Channel: "91"}, match.Terms{Setup: setup, Clock: time.Minute})).ID
	old := check(ref.Accept(ctx, id, ben))
	check(bs.newest(ctx, check(ref.Move(ctx, id, ada.ID, old.Turn(), "A1"))))
	if got := check(bs.newest(ctx, old)).Game().Position.String(); got != "2 4 5" {
		t.Errorf("would draw %s over the newer 2 4 5", got)
	}
}
