package games

import (
	"cmp"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxExcerpt is how much of a user's text, or of a long rule, a refusal repeats.
const maxExcerpt = 40

// maxReading is how much of a likely reading it offers: enough to copy any match whole.
const maxReading = 200

// usualExample shows the notation, unless a refusal is about a game that has its own.
const usualExample = "17 18 19 take 1-4"

// Refusal words a refusal by the notation, the rules or the engine: its cause, and what would work.
// It returns false for any other error.
func Refusal(v words.Voice, err error) (string, bool) {
	if e, ok := errors.AsType[*game.SyntaxError](err); ok {
		return syntaxRefusal(v, e), true
	}
	if e, ok := errors.AsType[*game.MoveError](err); ok {
		return moveRefusal(v, e), true
	}
	if e, ok := errors.AsType[*strategy.LimitError](err); ok {
		return limitRefusal(v, e), true
	}
	return "", false
}

func syntaxRefusal(v words.Voice, e *game.SyntaxError) string {
	key := "syntax." + string(e.Fault)
	if e.Example != "" && (e.Fault == game.UnknownWord || e.Fault == game.Unexpected || e.Fault == game.MissingBreak) {
		key += "-in-game"
	}
	values := words.With{"Text": excerpt(e.Text), "Suggestion": excerpt(e.Suggestion), "Limit": words.Number(e.Limit)}
	values["Example"] = ui.Code(ui.Clip(cmp.Or(e.Example, usualExample), maxReading))
	values["Option"], values["Flag"] = ui.Code("view:"+e.Text), ui.Code("--view "+e.Text)
	switch {
	case e.Suggestion == "", e.Fault == game.AmbiguousNumber:
		return sayAnywhere(v, key, values)
	case e.Fault == game.UnknownWord:
		return sayAnywhere(v, "syntax.misspelt-word", values)
	}
	values["Suggestion"] = ui.Code(ui.Clip(e.Suggestion, maxReading))
	if e.Fault == game.ViewName {
		return sayAnywhere(v, key, values)
	}
	return sayAnywhere(v, key, values) + " " + sayAnywhere(v, "syntax.likely", values)
}

func moveRefusal(v words.Voice, e *game.MoveError) string {
	p, key := e.Position, "illegal."+string(e.Fault)
	if e.Fault == game.GameOver {
		return sayAnywhere(v, key, nil)
	}
	values := words.With{"Board": game.Letter(e.Move.Board), "Last": game.Letter(p.Len() - 1)}
	for _, example := range face.FirstMoves(p, 1) {
		values["Example"] = ui.Code(p.FormatMove(example))
	}
	if !p.Has(e.Move.Board) {
		return sayAnywhere(v, key, values)
	}
	board := p.Board(e.Move.Board)
	for example := range board.Moves() {
		example.Board = e.Move.Board
		values["Example"] = ui.Code(p.FormatMove(example))
		break
	}
	values["Rule"] = Rule(v, board.Rule)
	switch g := Of(board.Rule); {
	case !g.Of.Sized && !board.HasMove():
		key = "kinds.over"
	case g.Illegal != nil:
		key = cmp.Or(g.Illegal(g.Voice(v), e, values), key)
	}
	return sayAnywhere(v, key, values)
}

func limitRefusal(v words.Voice, e *strategy.LimitError) string {
	values := words.With{"Max": words.Number(e.Max), "Reached": words.Number(e.Reached), "Board": game.Letter(e.Board)}
	if e.Rule != nil {
		values["Rule"] = excerpt(e.Rule.String())
	}
	key := limitKeys[e.Limit]
	switch {
	case e.Limit == strategy.LimitMeasure:
		key = "board-limit." + e.Measure
	case e.Limit == strategy.LimitLargeBoards:
		key = "limit.large-" + e.Rule.Game().Name
	case e.Limit == strategy.LimitTime && !e.Rule.Game().Sized:
		key = "limit.board-time"
	case e.Limit == strategy.LimitTime && e.Board != strategy.NoBoard:
		key = "limit.time-on-board"
	}
	return sayAnywhere(v, key, values)
}

var limitKeys = map[strategy.Limit]string{
	strategy.LimitNoMove:      "limit.no-move",
	strategy.LimitBoards:      "limit.boards",
	strategy.LimitTokens:      "limit.tokens",
	strategy.LimitTime:        "limit.time",
	strategy.LimitValues:      "limit.values",
	strategy.LimitPositions:   "graph.too-large",
	strategy.LimitMemory:      "limit.memory",
	strategy.LimitNoPeriod:    "limit.no-period",
	strategy.LimitSplitTokens: "limit.split-tokens",
	strategy.LimitSplitBoards: "limit.split-boards",
	strategy.LimitSearch:      "limit.search",
	strategy.LimitBoardSearch: "limit.board-search",
	strategy.LimitSearchTime:  "limit.search-time",
}

func excerpt(text string) string { return Excerpt(text, maxExcerpt) }

// Excerpt shows the start of a user's text as inline code, which Discord cannot leave empty.
func Excerpt(text string, room int) string {
	return ui.Code(ui.Clip(cmp.Or(ui.Printable(text), " "), room))
}
