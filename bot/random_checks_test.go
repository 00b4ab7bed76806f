package bot_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/words"
)

var (
	unfilled = regexp.MustCompile(`<no value>|\{\{\.[A-Z]|%!\w?\(|<@>|<#>|<t:-|/channels/[^/]*/(/|\d+/(\D|$))`)
	dotted   = regexp.MustCompile(`[a-z_]+(\.\w+)+`)
	// foreseen are the warnings of a channel that is closed to the bot, of a deleted message, and of a daily card whose day has passed.
	foreseen = regexp.MustCompile(`the bot may not write there|server is gone|the card is skipped`)
)

// checkWords reads every text that is sent to Discord from now on.
func (k *monkey) checkWords() {
	keys := make(map[string]bool)
	for _, path := range slices.Concat(Must(filepath.Glob("internal/*/locales/en.toml"))(k.T), Must(filepath.Glob("internal/*/*/locales/en.toml"))(k.T)) {
		file := Must(toml.Decode(string(Must(os.ReadFile(path))(k.T)), new(any)))(k.T)
		for _, key := range file.Keys() {
			keys[key.String()] = true
		}
	}
	if len(keys) == 0 {
		k.T.Fatal("the catalogue has moved")
	}
	var apologies []string
	for _, language := range words.Languages() {
		for _, cause := range []error{serve.ErrInternal, serve.ErrNotStored, serve.ErrOutdated} {
			text, _ := serve.Reason(words.In(language), cause)
			apologies = append(apologies, text)
		}
	}
	k.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		var body any
		_ = json.Unmarshal(call.Body, &body) // Discord itself complains of a body that is not JSON
		eachText(body, func(text string) {
			switch {
			case slices.ContainsFunc(apologies, func(a string) bool { return strings.Contains(text, a) }):
				k.T.Errorf("the bot could not do what it offered:\n%s", text)
			case unfilled.MatchString(text):
				k.T.Errorf("a blank is not filled in:\n%s", text)
			case slices.ContainsFunc(dotted.FindAllString(text, -1), func(word string) bool { return keys[word] }):
				k.T.Errorf("a key stands for its sentence in:\n%s", text)
			}
		})
		return discordtest.Fault{}
	})
}

func eachText(value any, visit func(string)) {
	switch value := value.(type) {
	case string:
		visit(value)
	case []any:
		for _, item := range value {
			eachText(item, visit)
		}
	case map[string]any:
		for _, item := range value {
			eachText(item, visit)
		}
	}
}

func (k *monkey) checkMessage(m Message) {
	for _, id := range m.Pinged {
		if _, isPerson := k.known[id]; !isPerson {
			k.T.Errorf("%q is pinged by:\n%s", id, m.Content)
		}
	}
}

func (k *monkey) checkLog() {
	for line := range strings.Lines(k.Log()) {
		if strings.Contains(line, "level=ERROR") || strings.Contains(line, "level=WARN") && !foreseen.MatchString(line) {
			k.T.Fatalf("the bot logged: %s", line)
		}
	}
}

// checkEnd recounts the database, and stops the bot.
func (k *monkey) checkEnd() {
	for _, problem := range Must(k.Bot.Archive.Verify(k.T.Context()))(k.T).Faults {
		k.T.Errorf("verify: %s", problem)
	}
	k.Stop()
	k.checkLog()
}
