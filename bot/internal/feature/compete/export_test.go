package compete

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/strategy"
)

var Book = book

// Puzzle is the screen of a puzzle on its own.
func Puzzle(ctx context.Context, v words.Voice, engine *strategy.Engine, p puzzle.Puzzle, look face.Look) (ui.Message, error) {
	return rounds(nil).screen(ctx, v, engine, p, look, ui.ViewWorking)
}
