// Package present turns games, analyses and refusals into words, text boards and pictures,
// for Discord and the command line alike. Every sentence comes from the catalogue in locales/.
package present

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// The catalogue has a folder per language and a file per topic.
//
//go:embed locales
var locales embed.FS

var catalogue = sync.OnceValue(func() *i18n.Bundle {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	files, _ := fs.Glob(locales, "locales/*/*.toml") // fails only on a malformed pattern
	for _, file := range files {
		text, err := locales.ReadFile(file)
		if err != nil {
			panic(err)
		}
		bundle.MustParseMessageFileBytes(text, path.Base(path.Dir(file))+".toml")
	}
	return bundle
})

// Languages lists the languages of the catalogue, English first. The others are also Discord's locales.
func Languages() []string { return []string{"en", "pl", "cs"} }

// A Voice speaks one language. Its texts are Discord markdown; see [Plain] for a terminal.
type Voice struct {
	localizer *i18n.Localizer
}

// In returns the voice for a locale such as "en-GB". A language without a catalogue gets English.
func In(locale string) Voice {
	return Voice{i18n.NewLocalizer(catalogue(), locale)}
}

// with fills a message's placeholders: with{"Name": "Ada"} fills {{.Name}}.
type with map[string]string

// say returns the message with the given key.
func (v Voice) say(key string, values with) string {
	return v.localize(&i18n.LocalizeConfig{MessageID: key, TemplateData: values})
}

// count returns the plural form of a message that suits n, and fills {{.N}} with n.
func (v Voice) count(key string, n int64, values with) string {
	if values == nil {
		values = with{}
	}
	values["N"] = number(n)
	return v.localize(&i18n.LocalizeConfig{MessageID: key, TemplateData: values, PluralCount: n})
}

// localize panics on a key that no language has: that is a bug, and any test that reaches it fails.
func (v Voice) localize(config *i18n.LocalizeConfig) string {
	text, err := v.localizer.Localize(config)
	if text == "" {
		panic(fmt.Sprintf("present: message %s: %v", config.MessageID, err))
	}
	return strings.TrimSpace(text)
}

func number[N int | int64](n N) string {
	return strconv.FormatInt(int64(n), 10)
}
