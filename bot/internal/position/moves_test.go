package position

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
)

func TestFormFitsDiscord(t *testing.T) {
	screentest.InEachLanguage(t, nil, func(t *testing.T, v words.Voice) {
		if form := MoveForm(v, screentest.Position(t, "0 1000 take 800-999"), ui.Action{}); ui.Length(form.Placeholder) > 100 || !strings.Contains(form.Placeholder, "B800") {
			t.Errorf("the example is too long, or no legal move: %q", form.Placeholder)
		}
	})
}
