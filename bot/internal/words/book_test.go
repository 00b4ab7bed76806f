package words

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/feature/plural"

	"github.com/nimbot/nimbot/bot/internal/ui"
)

// source holds every package that may have sentences.
var source = os.DirFS("..")

func owners(t *testing.T) (folders []string) {
	t.Helper()
	err := fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Base(name) == "locales" {
			folders = append(folders, path.Dir(name))
		}
		return err
	})
	if err != nil || !slices.Contains(folders, "words") {
		t.Fatalf("found sentences only in %q: %v", folders, err)
	}
	return folders
}

// forms holds a sentence's texts by plural form. One that counts nothing has only "other".
type forms map[string]string

func sentencesOf(t *testing.T, owner, language string) map[string]forms {
	t.Helper()
	text, err := fs.ReadFile(source, owner+"/locales/"+language+".toml")
	if err != nil {
		t.Fatal(err)
	}
	flat, err := parse(string(text))
	if err != nil {
		t.Fatal(err)
	}
	sentences := map[string]forms{}
	for key, text := range flat {
		form := "other"
		if last := strings.TrimPrefix(path.Ext(key), "."); slices.Contains(pluralForms[:], last) {
			key, form = strings.TrimSuffix(key, "."+last), last
		}
		if sentences[key] == nil {
			sentences[key] = forms{}
		}
		if text != "" {
			sentences[key][form] = text
		}
	}
	return sentences
}

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`{{.*?}}`).FindAllString(text, -1))))
}

// formsOf returns the plural forms that a language has.
func formsOf(l spoken) []string {
	all := []string{"other", pluralForms[plural.Cardinal.MatchPlural(l.tag, 1, 1, 1, 5, 5)]} // that of 1.5
	for n := range 200 {
		all = append(all, pluralForms[plural.Cardinal.MatchPlural(l.tag, n, 0, 0, 0, 0)])
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

func TestEveryPackageHasAFileForEachLanguage(t *testing.T) {
	for _, owner := range owners(t) {
		entries, _ := fs.ReadDir(source, owner+"/locales")
		var got []string
		for _, entry := range entries {
			got = append(got, strings.TrimSuffix(entry.Name(), ".toml"))
		}
		if want := slices.Sorted(slices.Values(Languages())); !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", owner, got, want)
		}
	}
}

func TestEveryLanguageHasTheEnglishKeysAndPlaceholders(t *testing.T) {
	for _, owner := range owners(t) {
		originals := sentencesOf(t, owner, "en")
		for _, l := range languages {
			t.Run(owner+"/"+l.name, func(t *testing.T) {
				sentences := sentencesOf(t, owner, l.name)
				for key := range sentences {
					if originals[key] == nil {
						t.Errorf("%s is not in English", key)
					}
				}
				for key, original := range originals {
					wantForms := []string{"other"}
					if len(original) > 1 {
						wantForms = formsOf(l)
					}
					if got := slices.Sorted(maps.Keys(sentences[key])); !slices.Equal(got, wantForms) {
						t.Errorf("%s has the forms %q, want %q", key, got, wantForms)
					}
					for form, text := range sentences[key] {
						model, found := original[form]
						if !found {
							model = original["other"]
						}
						if got, want := placeholders(text), placeholders(model); !slices.Equal(got, want) {
							t.Errorf("%s (%s) has the placeholders %q, want %q", key, form, got, want)
						}
					}
				}
			})
		}
	}
}

func TestEveryKeyInTheSourceIsItsPackagesOwnOrShared(t *testing.T) {
	said := regexp.MustCompile(`\.(Say|Count|Button|Notice)\("([\w.-]+)"[,)]`)
	prefixes := map[string]string{"Button": "button.", "Notice": "notice."}
	own := map[string]map[string]forms{}
	for _, owner := range owners(t) {
		own[owner] = sentencesOf(t, owner, "en")
	}
	files, _ := fs.Glob(source, "*/*.go")
	deeper, _ := fs.Glob(source, "*/*/*.go")
	for _, file := range slices.Concat(files, deeper) {
		text, err := fs.ReadFile(source, file)
		if err != nil {
			t.Fatal(err)
		}
		for _, call := range said.FindAllStringSubmatch(strings.ReplaceAll(string(text), "serve.Say(", ".Notice("), -1) {
			key := prefixes[call[1]] + call[2]
			// Package games checks the keys that every game has.
			if !strings.HasSuffix(file, "_test.go") && !strings.HasPrefix(key, "game.") && own[path.Dir(file)][key] == nil && own["words"][key] == nil {
				t.Errorf("%s says %s, which it does not have", file, key)
			}
		}
	}
	for owner, sentences := range own {
		for key := range sentences {
			if owner != "words" && own["words"][key] != nil {
				t.Errorf("%s hides the shared sentence %s", owner, key)
			}
		}
	}
}

func TestEveryLabelFitsDiscord(t *testing.T) {
	limits := map[string]int{"command.": 100, "button.": 80, "form.title": 45, "form.label": 45, "help.": ui.MaxText}
	for _, owner := range owners(t) {
		for _, language := range Languages() {
			for key, sentence := range sentencesOf(t, owner, language) {
				for prefix, limit := range limits {
					if n := ui.Length(sentence["other"]); strings.HasPrefix(key, prefix) && n > limit {
						t.Errorf("%s in %s is %d long, over %d", key, language, n, limit)
					}
				}
			}
		}
	}
}

func TestEnglishStandsInForWhatIsMissing(t *testing.T) {
	book := NewBook(fstest.MapFS{
		"locales/en.toml": {Data: []byte("yes = 'yes'\nno = 'no'\npins.one = 'a pin'\npins.other = '{{.N}} pins'")},
		"locales/pl.toml": {Data: []byte("yes = 'tak'")},
	})
	for locale, want := range map[string]string{"pl": "tak", "pl-PL": "tak", "cs": "yes", "en-GB": "yes", "ja": "yes", "": "yes"} {
		v := book.In(locale)
		if got := []string{v.Say("yes", nil), v.Say("no", nil), v.Count("pins", 1, nil), v.Count("pins", 3, nil)}; !slices.Equal(got, []string{want, "no", "a pin", "3 pins"}) {
			t.Errorf("%q says %q", locale, got)
		}
	}
}

func TestALanguageIsItsFile(t *testing.T) {
	got := languagesOf(fstest.MapFS{"locales/de.toml": {}, "locales/en.toml": {}, "locales/pt-BR.toml": {}})
	if len(got) != 3 || got[english].name != "en" || got[1].name != "de" || got[2].name != "pt-BR" {
		t.Errorf("the languages are %v", got)
	}
}
