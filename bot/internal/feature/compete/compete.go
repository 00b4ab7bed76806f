// Package compete shows how players compare: the leaderboards, one player's stats, and the daily puzzle
// whose streak has a table of its own. What counts on which table is the referee's to decide.
package compete

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/strategy"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

const (
	doTable       ui.Verb = "table"
	doPractice    ui.Verb = "practice"
	doSolve       ui.Verb = "solve"
	doPick        ui.Verb = "solve?"  // a tap that does not yet end the answer
	doRound       ui.Verb = "round"   // show the round of the day's puzzle whose number is the Arg
	doWorking     ui.Verb = "working" // the same, with its working
	doSharePuzzle ui.Verb = "brag"
)

type feature struct {
	referee *referee.Referee
	tables  *tables.Rules
	puzzles *puzzle.Rules
	engine  *strategy.Engine
}

// Routes returns the feature's commands and controls.
func Routes(ref *referee.Referee, t *tables.Rules, puzzles *puzzle.Rules, engine *strategy.Engine) serve.Routes {
	f := feature{ref, t, puzzles, engine}
	return serve.Routes{
		Book: book,
		Commands: []serve.Command{
			{Name: "puzzle", Handle: f.puzzle, Cost: serve.Costly},
			{Name: "leaderboard", Handle: f.leaderboard, Cost: serve.Costly, Options: []serve.Option{serve.Choice("board", tables.All()...)}},
			{Name: "stats", Handle: f.stats, Cost: serve.Heavy, Options: []serve.Option{serve.User("user")}},
		},
		Controls: []serve.Control{
			{Verb: doTable, Handle: f.leaderboard, Cost: serve.Costly},
			{Verb: ui.Puzzle, Handle: f.puzzle, Cost: serve.Costly},
			{Verb: doPractice, Handle: f.practice, Cost: serve.Costly},
			{Verb: doSolve, Handle: f.solve},
			{Verb: doPick, Handle: f.pick},
			{Verb: doRound, Handle: f.round},
			{Verb: doWorking, Handle: f.round},
			{Verb: doSharePuzzle, Handle: f.sharePuzzle, Cost: serve.Costly},
		},
	}
}
