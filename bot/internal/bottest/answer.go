package bottest

import (
	"bytes"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// An Answer is what a person sees after acting. Its checks return the message that they looked at.
type Answer struct {
	Message
	t       *testing.T
	Updated bool      // the message is the one whose control was used
	Sent    []Message // all that is new in the channel
	Form    *discordtest.Form
	Choices []discordtest.Choice
}

// WantPublic checks for a new message that everyone sees.
func (a Answer) WantPublic(texts ...string) Message {
	a.t.Helper()
	if a.Updated || a.ID == "" || a.EphemeralFor != "" {
		a.t.Fatalf("want a new public message, got:\n%s", a.Content)
	}
	return WantText(a.t, a.Message, texts...)
}

// WantUpdate checks that the message whose control was used has been redrawn.
func (a Answer) WantUpdate(texts ...string) Message {
	a.t.Helper()
	if !a.Updated {
		a.t.Fatalf("want an update, got:\n%s", a.Content)
	}
	return WantText(a.t, a.Message, texts...)
}

// WantPrivate checks for a new message that only the person sees. It may follow an update.
func (a Answer) WantPrivate(texts ...string) Message {
	a.t.Helper()
	i := slices.IndexFunc(a.Sent, func(m Message) bool { return m.EphemeralFor != "" })
	if i < 0 {
		a.t.Fatalf("want a private message, got:\n%s", a.Content)
	}
	return WantText(a.t, a.Sent[i], texts...)
}

func WantText(t *testing.T, m Message, texts ...string) Message {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(Visible(m.Content), Visible(text)) {
			t.Fatalf("want %q in:\n%s", text, m.Content)
		}
	}
	return m
}

// WantControls checks a message's buttons and menus, in order.
func WantControls(t *testing.T, m Message, want ...string) {
	t.Helper()
	if got := Labels(m); !slices.Equal(got, want) {
		t.Fatalf("the controls are %q, want %q", got, want)
	}
}

// Labels lists the labels of buttons and the placeholders of menus.
func Labels(m Message) (all []string) {
	for _, control := range m.Components() {
		all = append(all, Visible(control.Label+control.Placeholder))
	}
	return all
}

var mention, mentionWithOptions = regexp.MustCompile(`<(/[a-z -]+):\d+>`), regexp.MustCompile("<(/[a-z -]+):\\d+> `")

// Visible drops the invisible marks around names, and writes the mention of a command as the sentence has it.
func Visible(text string) string {
	text = mention.ReplaceAllString(mentionWithOptions.ReplaceAllString(text, "`$1 "), "`$1`")
	return strings.NewReplacer("\u2068", "", "\u2069", "").Replace(text)
}

func WantPictures(t *testing.T, m Message, want int) {
	t.Helper()
	if len(m.Files) != want {
		t.Fatalf("%d files, want %d, on:\n%s", len(m.Files), want, m.Content)
	}
	for _, file := range m.Files {
		Must(png.Decode(bytes.NewReader(file.Data)))(t)
		if file.Alt == "" {
			t.Fatalf("the picture has no alt text:\n%s", m.Content)
		}
	}
}

func WantNoText(t *testing.T, m Message, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(Visible(m.Content), text) {
			t.Fatalf("want no %q in:\n%s", text, m.Content)
		}
	}
}
