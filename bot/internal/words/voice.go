// Package words lets the bot speak, and holds the sentences that several packages share.
//
// A feature or a game keeps its own sentences in locales/, a file for each language, and reads them into a [Book].
// A [Voice] speaks one language from one book, and from the shared sentences. [Voice.Say] looks a sentence up by its
// key and fills its placeholders, and [Voice.Count] also picks the plural form. The other methods word what many
// screens mention, such as players and results.
//
// To add a language, translate each locales/en.toml. Where that is not done, English stands in and a test fails.
package words

import (
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"

	"github.com/nimbot/nimbot/bot/internal/ui"
)

// A Voice speaks one language. Its texts are Discord markdown; see [ui.Plain] for a terminal.
type Voice struct {
	book     *Book
	language int
}

// In returns the voice of the shared sentences alone.
func In(locale string) Voice { return (*Book)(nil).In(locale) }

// In returns a voice of the same book for another locale.
func (v Voice) In(locale string) Voice { return v.book.In(locale) }

func (v Voice) find(key string) (sentence string, found bool) {
	if v.book != nil {
		sentence, found = v.book.pages[v.language]()[key]
	}
	if !found {
		sentence, found = shared.pages[v.language]()[key]
	}
	return sentence, found
}

// With fills a message's placeholders: With{"Name": "Ada"} fills {{.Name}}.
type With map[string]string

// Say returns the sentence with the given key. A key that not even English has is a bug, and panics.
func (v Voice) Say(key string, values With) string {
	sentence, found := v.find(key)
	switch {
	case found:
		return values.fill(sentence)
	case v.language == english:
		panic("words: no sentence " + key)
	}
	return Voice{v.book, english}.Say(key, values)
}

var pluralForms = [...]string{plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}

// Count returns the plural form of a sentence that suits n, and fills {{.N}} with n.
func (v Voice) Count(key string, n int64, values With) string {
	if values == nil {
		values = With{}
	}
	values["N"] = Number(n)
	if _, found := v.find(key); !found {
		v.language = english
	}
	// The rules look only at the last digits of a large number, so it is cut to fit any int.
	const large = 1_000_000
	if n = max(n, -n); n > large {
		n = large + n%large
	}
	form := plural.Cardinal.MatchPlural(languages[v.language].tag, int(n), 0, 0, 0, 0)
	if sentence, found := v.find(key + "." + pluralForms[form]); found {
		return values.fill(sentence)
	}
	return v.Say(key, values)
}

// fill replaces a message's placeholders. A value is never searched for more of them, and a missing one shows.
// Package text/template would do the same, for a twentieth of a move's processor time.
func (w With) fill(message string) string {
	if !strings.Contains(message, "{{.") {
		return strings.TrimSpace(message)
	}
	var text strings.Builder
	text.Grow(2 * len(message))
	for {
		before, rest, found := strings.Cut(message, "{{.")
		text.WriteString(before)
		if !found {
			return strings.TrimSpace(text.String())
		}
		var name string
		name, message, _ = strings.Cut(rest, "}}")
		value, ok := w[name]
		if !ok {
			value = "<no value>"
		}
		text.WriteString(value)
	}
}

// Number prints a whole number.
func Number[N int | int64](n N) string {
	return strconv.FormatInt(int64(n), 10)
}

// Button returns a button whose label is the message "button." + key.
func (v Voice) Button(key string, style ui.Style, action ui.Action) ui.Button {
	return ui.Button{Label: v.Say("button."+key, nil), Action: action, Style: style}
}

// Describe returns the description of a command or an option, or the name of a choice,
// by its path, such as "nim", "play", "play.level" or "play.level.easy".
func (v Voice) Describe(path string) string { return v.Say("command."+path+".text", nil) }

// Language returns what the voice's language calls itself.
func (v Voice) Language() string { return v.Say("language.name", nil) }

// Has reports whether the voice has a sentence.
func (v Voice) Has(key string) bool {
	_, found := Voice{v.book, english}.find(key)
	return found
}

// Confirm asks before something that cannot be undone. The button with the given key does it.
func (v Voice) Confirm(question, key string, action ui.Action) ui.Message {
	return ui.Message{Text: question, Rows: []ui.Row{ui.Buttons(v.Button(key, ui.Danger, action), v.Button("never_mind", ui.Quiet, ui.Action{Verb: ui.Nothing}))}}
}
