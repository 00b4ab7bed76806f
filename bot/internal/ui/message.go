// Package ui describes what a Discord message shows, as plain values that need no connection.
//
// A screen returns a [Message]: text, perhaps a [Picture], and rows of controls. Each control carries
// an [Action], which travels to Discord and back as the control's id, so that it still works after
// a restart. Whoever handles a [Verb] declares it; this package keeps no list of them.
//
// Text is Discord's markdown. Whatever a user wrote goes through [Escape] or [Code], and [Length]
// and [Clip] keep it within Discord's limits.
package ui

// Discord's limits. Lengths are as [Length] counts them.
const (
	MaxText    = 2000 // of a message
	MaxAlt     = 1024 // of a picture's description
	MaxForm    = 4000 // of the text in a form
	MaxButtons = 5    // in a row
	MaxItems   = 25   // in a menu
	MaxEmoji   = 150  // in a message; the client drops what follows about 200 of them and other such elements
	MaxMove    = 60   // of a typed move; this limit is our own
)

// A Message is a text and the controls below it. It keeps within Discord's limits.
type Message struct {
	Text     string
	Picture  *Picture
	CSV      []byte // a spreadsheet
	Rows     []Row
	Fleeting bool   // if it is private, it is deleted after a moment, so that it pushes nothing out of view
	Zip      []byte // a compressed spreadsheet
	CSVName  string // says what the spreadsheet holds, and tells it from others; any text, of which its file's name is made
}

// A Picture is an image and what it shows, for those who cannot see it.
type Picture struct {
	PNG    []byte
	Alt    string
	AsText string // if set, what follows the message's text where the picture cannot be sent
}

// WithoutPicture returns a message with any text that stands in for its picture.
func (m Message) WithoutPicture() Message {
	if m.Picture != nil {
		m.Text, m.Picture = Lines(m.Text, m.Picture.AsText), nil
	}
	return m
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

// A Form asks for an action with some text: a move, unless it is Long.
type Form struct {
	Title, Label, Placeholder string
	Action                    Action
	Long                      bool   // it takes many lines, up to MaxForm in all
	Text                      string // what it holds when it opens
	Late                      string // the notice to give if it is too late to open it; by default, to use /nim move
}

// Buttons returns a row of buttons.
func Buttons(all ...Button) Row { return Row{Buttons: all} }
