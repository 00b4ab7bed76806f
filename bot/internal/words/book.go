package words

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/language"
)

//go:embed locales
var locales embed.FS

// english is the index of the language that stands in for any other.
const english = 0

var (
	languages = languagesOf(locales)
	shared    = NewBook(locales)
)

// Languages lists the languages that this package has a file for, English first. The others are also Discord's locales.
func Languages() []string {
	names := make([]string, len(languages))
	for i, l := range languages {
		names[i] = l.name
	}
	return names
}

type spoken struct {
	name string
	tag  language.Tag
}

func languagesOf(files fs.FS) []spoken {
	all := []spoken{english: {"en", language.English}}
	entries, _ := fs.ReadDir(files, "locales") // it is embedded
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ".toml"); name != "en" {
			all = append(all, spoken{name, language.Make(name)})
		}
	}
	return all
}

// A Book holds the sentences of one package, by language and key. A language is read when it is first needed.
// A nil Book has only the shared sentences.
type Book struct{ pages []func() map[string]string }

// NewBook returns the book of a package's files, which are locales/en.toml and its translations.
func NewBook(files fs.FS) *Book {
	book := &Book{make([]func() map[string]string, len(languages))}
	for i, l := range languages {
		book.pages[i] = sync.OnceValue(func() map[string]string {
			text, _ := fs.ReadFile(files, "locales/"+l.name+".toml") // without it, English stands in
			sentences, err := parse(string(text))
			if err != nil {
				panic(fmt.Errorf("words: %s.toml: %w", l.name, err))
			}
			return sentences
		})
	}
	return book
}

// parse returns a file's sentences by their dotted keys. The plural form "other" also goes by its sentence's own key.
func parse(text string) (map[string]string, error) {
	var top map[string]toml.Primitive
	file, err := toml.Decode(text, &top)
	sentences := make(map[string]string)
	var add func(prefix string, table map[string]toml.Primitive) error
	add = func(prefix string, table map[string]toml.Primitive) error {
		for name, value := range table {
			var sentence string
			var inner map[string]toml.Primitive
			if file.PrimitiveDecode(value, &sentence) == nil {
				sentences[prefix+name], sentences[strings.TrimSuffix(prefix+name, ".other")] = sentence, sentence
			} else if err := file.PrimitiveDecode(value, &inner); err != nil {
				return err
			} else if err := add(prefix+name+".", inner); err != nil {
				return err
			}
		}
		return nil
	}
	if err != nil {
		return nil, err
	}
	return sentences, add("", top)
}

// In returns the book's voice for a locale such as "en-GB". A language without files gets English.
func (b *Book) In(locale string) Voice {
	named := func(name string) int {
		return slices.IndexFunc(languages, func(l spoken) bool { return strings.EqualFold(l.name, name) })
	}
	i := named(locale)
	if base, _, regional := strings.Cut(locale, "-"); i < 0 && regional {
		i = named(base)
	}
	return Voice{b, max(i, english)}
}

// For returns the book's voice in the language of another. A package that is handed a voice calls it first.
func (b *Book) For(v Voice) Voice { return Voice{b, v.language} }
