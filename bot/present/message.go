package present

import (
	"fmt"
	"time"
)

// A Message is a text and the controls below it. It keeps within Discord's limits.
type Message struct {
	Text    string
	Picture *Picture
	CSV     []byte // a spreadsheet, in place of a picture
	Rows    []Row
}

// A Picture is an image and what it shows, for those who cannot see it.
type Picture struct {
	PNG []byte
	Alt string
}

// A Row holds up to five buttons, or else one menu.
type Row struct {
	Buttons []Button
	Menu    *Menu
}

// A Button asks for an action.
type Button struct {
	Label    string
	Action   Action
	Style    Style
	Disabled bool
}

// Style is how much a button stands out.
type Style int

// The styles of button.
const (
	Quiet Style = iota
	Main
	Yes
	Danger
)

// A Menu asks for an action with the value of one of its items.
type Menu struct {
	Placeholder string
	Action      Action
	Items       []Item
}

// An Item is one line of a menu.
type Item struct {
	Label, Value, Description string
	Selected                  bool
}

// A Form asks for an action with a line of text.
type Form struct {
	Title, Label, Placeholder string
	Action                    Action
}

func buttons(all ...Button) Row { return Row{Buttons: all} }

func (v Voice) button(key string, style Style, action Action) Button {
	return Button{Label: v.say("button."+key, nil), Action: action, Style: style}
}

// mention names a person so that Discord highlights it. Whether it notifies them is up to the sender.
func mention(id string) string { return "<@" + id + ">" }

// relative prints a time that each reader's Discord counts down by itself.
func relative(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

// small prints a line as a footnote.
func small(line string) string { return "-# " + line }
