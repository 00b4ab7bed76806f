// Package explain tells why a position is won or lost, for Discord and the command line alike.
//
// [Show] turns an analysis into one of four views: a summary, the working, the game graph or a chart
// of values. Each fits one message in any language, and its text is complete without its picture.
// [HintReason] gives the reason for one move, and [Values] a rule's table of values.
//
// What differs from game to game is asked of the game's [face.Game]. A board that is more than a size is a shape here.
//
// Whatever more an explanation needs from the engine is asked for here, so that screens and pictures
// only show what is already decided.
package explain

import (
	"context"
	"embed"
	"fmt"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

// MaxLength is the longest text of a view. It leaves room for footnotes, such as who shared it.
const MaxLength = ui.MaxText - 200

// Show words an analysis in a view. The text is complete without the picture, if there is one.
func Show(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, view ui.View) (ui.Message, error) {
	v = book.For(v)
	switch view {
	case ui.ViewSummary:
		return ui.Message{Text: summary(v, a)}, nil
	case ui.ViewWorking:
		return workingView(ctx, v, engine, a)
	case ui.ViewGraph:
		return graphView(v, a), nil
	case ui.ViewValues:
		return valuesView(ctx, v, engine, a)
	}
	return ui.Message{}, fmt.Errorf("unknown view %q", view)
}
