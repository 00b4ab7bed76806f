// Package learn teaches from positions and games: /nim explain tells who wins and why, in four views,
// and /nim review shows where a finished game turned. Both offer to play on from there against the bot.
package learn

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/strategy"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

const (
	doShare      ui.Verb = "share"
	doPlayThis   ui.Verb = "this"
	doPlayAnyway ui.Verb = "this!"
	doRetry      ui.Verb = "retry"
)

type feature struct {
	referee *referee.Referee
	engine  *strategy.Engine
}

// Routes returns the feature's commands and controls.
func Routes(ref *referee.Referee, engine *strategy.Engine) serve.Routes {
	f := feature{ref, engine}
	return serve.Routes{
		Book: book,
		Commands: []serve.Command{
			{Name: "explain", Handle: f.explain, Cost: serve.Heavy, Options: []serve.Option{
				serve.Notation("position"), serve.Choice("view", ui.Views()...),
			}},
			{Name: "review", Handle: f.review, Cost: serve.Heavy, Options: []serve.Option{serve.MatchID("match")}},
		},
		Controls: []serve.Control{
			{Verb: ui.Explain, Handle: f.switchView, Cost: serve.Heavy},
			{Verb: ui.AcceptHelp, Handle: f.acceptHelp, Cost: serve.Heavy},
			{Verb: ui.ProblemHelp, Handle: f.acceptHelp, Cost: serve.Heavy},
			{Verb: doShare, Handle: f.share, Cost: serve.Heavy},
			{Verb: doExplainGame, Handle: f.explainPicked, Cost: serve.Heavy},
			{Verb: doPlayAnyway, Handle: choose.PlayAnyway(ref), Cost: serve.Costly},
			{Verb: doPlayThis, Handle: f.playThis, Cost: serve.Costly},
			{Verb: ui.Review, Handle: f.review, Cost: serve.Heavy},
			{Verb: doRetry, Handle: f.retry, Cost: serve.Heavy},
		},
	}
}
