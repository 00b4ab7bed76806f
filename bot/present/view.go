package present

import (
	"context"
	"fmt"

	"github.com/nimbot/nimbot/strategy"
)

// A View is one way of explaining a position.
type View string

// The views.
const (
	ViewSummary View = "summary"
	ViewWorking View = "working"
	ViewGraph   View = "graph"
	ViewValues  View = "values"
)

// Views lists the views, the default first.
func Views() []View { return []View{ViewSummary, ViewWorking, ViewGraph, ViewValues} }

// Explain shows an analysis in a view. The text is complete without the picture, if there is one.
func (v Voice) Explain(ctx context.Context, engine *strategy.Engine, a strategy.Analysis, view View) (Message, error) {
	switch view {
	case ViewSummary:
		return Message{Text: v.summary(a)}, nil
	case ViewWorking:
		return v.workingView(ctx, engine, a)
	case ViewGraph:
		return v.graphView(a), nil
	case ViewValues:
		return v.valuesView(ctx, engine, a)
	}
	return Message{}, fmt.Errorf("unknown view %q", view)
}
