// Package play is the game itself: challenges, moves, hints, resigning and rematches, and the board that shows them.
//
// Handlers are in challenge.go, game.go, typed.go, games.go, hint.go, rules.go and next.go. What they show is drawn in the files
// named *_screen.go, from a stored match alone, so that a board can be redrawn at any time by anyone.
package play

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/referee/tournament"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

// The verbs of this feature's controls. Old messages keep their controls, so a verb's text never changes.
const (
	doAccept      ui.Verb = "accept"
	doReady       ui.Verb = "ready"
	doDecline     ui.Verb = "decline"
	doWithdraw    ui.Verb = "cancel"
	doMove        ui.Verb = "move"   // the move is the Arg of a button, or the value of a menu or form
	doPick        ui.Verb = "square" // a tap that does not yet end a move, or with no Arg a change of mind
	doDecide      ui.Verb = "decide" // the Arg is a choice
	doAskMove     ui.Verb = "type"
	doRules       ui.Verb = "rules"
	doHarder      ui.Verb = "harder"
	doDeal        ui.Verb = "deal" // the game is the Arg of a button, or the value of a menu
	doHint        ui.Verb = "hint"
	doAskResign   ui.Verb = "resign?"
	doResign      ui.Verb = "resign"
	doKeepPlaying ui.Verb = "stay"
	doRematch     ui.Verb = "rematch"
	doShowBoard   ui.Verb = "board"

	// These are on private lists and questions.
	doListGames     ui.Verb = "games"
	doPostBoard     ui.Verb = "show" // with the Arg "here", even a tournament's board leaves its place
	doPickResign    ui.Verb = "resign??"
	doPickMove      ui.Verb = "move!"
	doPlayAnyway    ui.Verb = "play!"
	doRematchAnyway ui.Verb = "rematch!" // the Match is the bot game to replace, and the Arg the match to play again
)

type feature struct {
	referee     *referee.Referee
	tournaments *tournament.Rules
	tables      *tables.Rules
}

// Routes returns the feature's commands and controls.
func Routes(ref *referee.Referee, tournaments *tournament.Rules, t *tables.Rules) serve.Routes {
	f := feature{ref, tournaments, t}
	return serve.Routes{
		Book: book,
		Commands: []serve.Command{
			{Name: "play", Handle: f.play, Cost: serve.Costly, Options: []serve.Option{
				serve.Notation("game"), serve.Choice("level", "easy", "medium", "hard", "perfect"), serve.Choice("first", "me", "bot", "random"),
			}},
			{Name: "challenge", Handle: f.challenge, Cost: serve.Costly, OnMember: true, Options: []serve.Option{
				serve.User("opponent"), serve.Notation("game"), serve.Choice("first", "me", "opponent", "random"),
				serve.Choice("clock", "30s", "2m", "10m", "1d", "none"), serve.YesOrNo("rated"),
			}},
			{Name: "move", Handle: f.typed(choose.Candidates.ToMove, f.typeMove), Options: []serve.Option{serve.Required(serve.Text("move", ui.MaxMove))}},
			{Name: "board", Handle: f.typeBoard, Cost: serve.Costly},
			{Name: "games", Handle: f.games, Cost: serve.Costly},
			{Name: "resign", Handle: f.typed(choose.Candidates.Live, f.typeResign)},
			{Name: "hint", Handle: f.typeHint},
		},
		Controls: []serve.Control{
			{Verb: ui.Play, Handle: f.play, Cost: serve.Costly},
			{Verb: ui.OpenChallenge, Handle: f.challenge, Cost: serve.Costly},
			{Verb: doAccept, Handle: f.accept, OnBoard: true},
			{Verb: doReady, Handle: f.ready, OnBoard: true},
			{Verb: doDecline, Handle: f.decline, OnBoard: true},
			{Verb: doWithdraw, Handle: f.withdraw, OnBoard: true},
			{Verb: doMove, Handle: f.pressMove, OnBoard: true},
			{Verb: doDecide, Handle: f.decide, OnBoard: true},
			{Verb: doPick, Handle: f.pick, OnBoard: true},
			{Verb: doAskMove, Handle: f.askMove, OnBoard: true},
			{Verb: doShowBoard, Handle: f.showBoard, OnBoard: true},
			{Verb: doRules, Handle: f.rules, Cost: serve.Costly},
			{Verb: doHarder, Handle: f.harder, Cost: serve.Costly},
			{Verb: ui.AnotherGame, Handle: f.listGames, Cost: serve.Costly},
			{Verb: doDeal, Handle: f.deal, Cost: serve.Costly},
			{Verb: doHint, Handle: f.pressHint},
			{Verb: doAskResign, Handle: f.askResign, OnBoard: true},
			{Verb: doPickResign, Handle: f.askResign},
			{Verb: doResign, Handle: f.pickResign},
			{Verb: doKeepPlaying, Handle: serve.Say("still_playing")},
			{Verb: doRematch, Handle: f.pressRematch, Cost: serve.Costly},
			{Verb: doListGames, Handle: f.games, Cost: serve.Costly},
			{Verb: doPostBoard, Handle: f.postBoard, Cost: serve.Costly},
			{Verb: doPickMove, Handle: f.pickMove},
			{Verb: doPlayAnyway, Handle: choose.PlayAnyway(ref), Cost: serve.Costly},
			{Verb: doRematchAnyway, Handle: choose.Confirmed(ref, f.rematchAnyway), Cost: serve.Costly},
		},
	}
}

// Screens returns the messages by which a match is shown in its channel.
func Screens() live.Screens {
	return live.Screens{Board: Board, Picked: picked, News: news, Moving: moving, Played: played, Retired: Retired}
}
