package present

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/referee/match"
)

// A Frame is what stands around an explanation in Discord.
type Frame struct {
	View     View
	Bookmark string        // of the position, for the buttons
	Playable bool          // a match can start from the position
	Counted  bool          // it counted as a hint
	SharedBy *match.Player // nil while it is private
}

// Framed adds the buttons and footnotes to an explanation.
func (v Voice) Framed(m Message, f Frame) Message {
	action := func(verb Verb, view View) Action { return Action{Verb: verb, Arg: string(view) + ":" + f.Bookmark} }
	var views, others Row
	for _, view := range Views() {
		button := v.button("view_"+string(view), Quiet, action(DoView, view))
		if view == f.View {
			button.Style, button.Disabled = Main, f.SharedBy == nil // a reader may want a shared view in their own language
		}
		views.Buttons = append(views.Buttons, button)
	}
	if f.SharedBy != nil {
		m.Text += "\n" + small(v.say("frame.shared", with{"Player": v.name(*f.SharedBy)}))
	} else {
		others.Buttons = append(others.Buttons, v.button("share", Quiet, action(DoShare, f.View)))
		if f.Counted {
			m.Text += "\n" + small(v.say("hint.counted", nil))
		}
	}
	if f.Playable {
		others.Buttons = append(others.Buttons, v.button("play_this", Quiet, action(DoPlayThis, f.View)))
	}
	if m.Rows = []Row{views}; len(others.Buttons) > 0 {
		m.Rows = append(m.Rows, others)
	}
	return m
}

// Frame returns the view and the bookmark that a button of an explanation carries.
func (a Action) Frame() (Frame, bool) {
	view, bookmark, _ := strings.Cut(a.Arg, ":")
	return Frame{View: View(view), Bookmark: bookmark}, slices.Contains(Views(), View(view))
}

// WithoutPicture drops a message's picture and says why, for a channel in which the bot may not attach files.
func (v Voice) WithoutPicture(m Message) Message {
	if m.Picture != nil {
		m.Picture, m.Text = nil, m.Text+"\n"+small(v.say("frame.no_picture", nil))
	}
	return m
}
