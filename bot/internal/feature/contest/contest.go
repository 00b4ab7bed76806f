// Package contest is /nim race and /nim rush: a card that asks one question after another, of a channel or of one player.
package contest

import (
	"context"
	"embed"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/contest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

// An answer has its card as the Match, the number of its question as the move, and its choice as the Arg.
const (
	doRace       ui.Verb = "race" // the Turn has the rounds and the seconds, and the Arg is the game's bookmark
	doStart      ui.Verb = "go"
	doAnswerRace ui.Verb = "buzz"
	doRush       ui.Verb = "rush" // the Arg is the game's bookmark
	doAnswerRush ui.Verb = "pick"
	doShare      ui.Verb = "boast"
)

type feature struct {
	referee  *referee.Referee
	contests *contest.Rules
	engine   *strategy.Engine
}

// Routes returns the feature's commands, controls and cards.
func Routes(ref *referee.Referee, contests *contest.Rules, engine *strategy.Engine) serve.Routes {
	f := feature{ref, contests, engine}
	return serve.Routes{
		Book: book,
		Commands: []serve.Command{
			{Name: "race", Handle: f.race, Cost: serve.Costly, Options: []serve.Option{
				serve.Notation("game"), serve.Integer("rounds", fewestRounds, mostRounds), serve.Integer("seconds", fewestSeconds, mostSeconds),
			}},
			{Name: "rush", Handle: f.rush, Cost: serve.Costly, Options: []serve.Option{serve.Notation("game")}},
		},
		Controls: []serve.Control{
			{Verb: doRace, Handle: f.race, Cost: serve.Costly},
			{Verb: doStart, Handle: f.start, OnCard: true},
			{Verb: doAnswerRace, Handle: f.answerRace, OnCard: true},
			{Verb: doRush, Handle: f.rush, Cost: serve.Costly},
			{Verb: doAnswerRush, Handle: f.answerRush},
			{Verb: doShare, Handle: f.share, Cost: serve.Costly},
		},
		Cards: []live.CardKind{{Kind: contest.RaceCard, Draw: f.drawRace, Brisk: true}, {Kind: contest.RushCard, Draw: f.drawRush, Private: true}},
	}
}

// game returns the game that a command names, or that a button repeats.
func (f feature) game(ctx context.Context, r *serve.Request, otherwise string) (notation.Setup, error) {
	if r.Action.Arg != "" {
		return f.referee.Recall(ctx, r.Action.Arg)
	}
	return notation.ParseSetup(position.Chosen(r.Option("game", otherwise)))
}

func answerOf(r *serve.Request) contest.Answer {
	choice, err := strconv.Atoi(r.Action.Arg)
	if err != nil {
		choice = -1 // which no question offers
	}
	return contest.Answer{Contest: r.Action.Match, Asked: r.Action.Turn.Move, Choice: choice, Player: r.Player, Place: r.Place, At: discord.Created(r.ID)}
}

// ask draws a contest's question.
func ask(v words.Voice, c contest.Contest, verb ui.Verb, above, note string) ui.Message {
	answer := ui.Action{Verb: verb, Match: c.Card.ID, Turn: match.Turn{Move: c.Asked}}
	return position.Question{Above: above, Note: note, Answer: answer, Candidates: c.Question.Moves}.Ask(v, c.Question.Position, face.Look{Plain: c.Plain})
}

// gameName names a contest's game.
func gameName(c contest.Contest) string { return ui.Code(ui.Clip(c.Setup.String(), face.MaxTitle)) }
