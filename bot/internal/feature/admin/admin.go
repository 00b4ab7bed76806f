// Package admin is /nim-admin, for members who may manage the server: ending a match, excluding a player,
// starting a season, fixing the language and exporting results. Package serve checks the permission on every use.
package admin

import (
	"embed"

	"github.com/nimbot/nimbot/referee/tournament"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/tables"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

const doEndSeason ui.Verb = "season"

type feature struct {
	referee     *referee.Referee
	tables      *tables.Rules
	tournaments *tournament.Rules
	archive     *archive.Archive
	exporting   chan struct{} // held by the export that is being written, so that several cost no more memory than one
}

// Routes returns the feature's commands and controls.
func Routes(ref *referee.Referee, t *tables.Rules, tournaments *tournament.Rules, games *archive.Archive) serve.Routes {
	f := feature{ref, t, tournaments, games, make(chan struct{}, 1)}
	command := func(name string, handle serve.Handler, options ...serve.Option) serve.Command {
		return serve.Command{Name: name, Handle: handle, Options: options, Cost: serve.Costly, Admin: true}
	}
	languages := serve.Choice("language", append(words.Languages(), autoLanguage)...)
	for i, language := range words.Languages() {
		languages.Choices[i].Name = words.In(language).Language()
	}
	return serve.Routes{
		Book: book,
		Commands: []serve.Command{
			command("end", f.end, serve.MatchID("match"), serve.User("user")),
			command("exclude", f.exclude, serve.Required(serve.User("user")), serve.YesOrNo("restore"), serve.YesOrNo("refund")),
			command("season", f.askEndSeason),
			command("language", f.language, serve.Required(languages)),
			command("export", f.export, serve.Text("season", 10), serve.Text("since", 40)),
		},
		Controls: []serve.Control{
			{Verb: doEndSeason, Handle: f.endSeason, Admin: true},
			{Verb: doAskEnd, Handle: f.end, Admin: true},
			{Verb: doEnd, Handle: f.endAnyway, Admin: true},
			{Verb: doExclude, Handle: f.excludeAnyway, Admin: true},
		},
	}
}
