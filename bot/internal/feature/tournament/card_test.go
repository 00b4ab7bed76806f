package tournament

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/tournament"
)

func TestACrowdsCardShowsTheSetThatEveryoneWaitsFor(t *testing.T) {
	s := newScreen(book.In(words.Languages()[0]), crowded(t, tournament.Swiss, "Ada", false))
	s.Status = tournament.Running
	last := &s.Pairings[1][31]
	last.Over, last.Players[0].Name = false, "Slow"
	if text := s.card().Text; !strings.Contains(text, "Slow") {
		t.Errorf("the only live set is not on the card:\n%s", text)
	}
}
