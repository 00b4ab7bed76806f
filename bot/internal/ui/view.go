package ui

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/referee/match"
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

// A Frame is what stands around an explanation in Discord.
type Frame struct {
	View     View
	Bookmark string        // of the position, for the buttons
	Playable bool          // a match can start from the position
	Counted  bool          // it counted as a hint
	SharedBy *match.Player // nil while it is private
}

// Frame returns the view and the bookmark that a button of an explanation carries.
func (a Action) Frame() (Frame, bool) {
	view, bookmark, _ := strings.Cut(a.Arg, ":")
	return Frame{View: View(view), Bookmark: bookmark}, slices.Contains(Views(), View(view))
}

// Beside is the Turn.Game of an [Explain] that must not replace the private message which holds it.
const Beside = 1
