package words

import (
	"cmp"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxExcerpt is how much of a user's text, or of a long rule, a refusal repeats.
const maxExcerpt = 40

// maxReading is how much of a likely reading it offers: enough to copy any match whole.
const maxReading = 200

// usualExample shows the notation, unless a refusal is about a game that has its own.
const usualExample = "17 18 19 take 1-4"

// Problem words a refusal by the notation, the rules or the engine: its cause, and what would work.
// It returns false for any other error.
func (v Voice) Problem(err error) (string, bool) {
	if e, ok := errors.AsType[*game.SyntaxError](err); ok {
		return v.syntaxProblem(e), true
	}
	if e, ok := errors.AsType[*game.MoveError](err); ok {
		return v.moveProblem(e), true
	}
	if e, ok := errors.AsType[*strategy.LimitError](err); ok {
		return v.limitProblem(e), true
	}
	return "", false
}

func (v Voice) syntaxProblem(e *game.SyntaxError) string {
	key := "syntax." + string(e.Problem)
	if e.Example != "" && (e.Problem == game.UnknownWord || e.Problem == game.Unexpected || e.Problem == game.MissingBreak) {
		key += "-in-game"
	}
	values := With{"Text": excerpt(e.Text), "Suggestion": excerpt(e.Suggestion), "Limit": Number(e.Limit)}
	values["Example"] = ui.Code(ui.Clip(cmp.Or(e.Example, usualExample), maxReading))
	values["Option"], values["Flag"] = ui.Code("view:"+e.Text), ui.Code("--view "+e.Text)
	switch {
	case e.Suggestion == "", e.Problem == game.AmbiguousNumber:
		return v.Say(key, values)
	case e.Problem == game.UnknownWord:
		return v.Say("syntax.misspelt-word", values)
	}
	values["Suggestion"] = ui.Code(ui.Clip(e.Suggestion, maxReading))
	if e.Problem == game.ViewName {
		return v.Say(key, values)
	}
	return v.Say(key, values) + " " + v.Say("syntax.likely", values)
}

func (v Voice) moveProblem(e *game.MoveError) string {
	key := "illegal." + string(e.Problem)
	values := With{"Board": game.Letter(e.Move.Board), "Take": Number(e.Move.Take), "Last": game.Letter(e.Position.Len() - 1)}
	var example game.Move
	for example = range e.Position.Moves() {
		break
	}
	if i := e.Move.Board; i >= 0 && i < e.Position.Len() && !e.Position.Board(i).Rule.IsHeap() {
		board := e.Position.Board(i)
		for example = range board.Rule.Moves(board.Size) {
			example.Board = i
			break
		}
		values["Example"], values["Rule"] = ui.Code(e.Position.FormatMove(example)), v.Rule(board.Rule)
		switch {
		case e.Problem == game.GameOver:
		case !board.HasMove():
			key = "kinds.over"
		case e.Problem == game.NotEnoughTokens, e.Problem == game.IllegalTake, e.Problem == game.IllegalSplit:
			key = "kinds.illegal"
		}
		return v.Say(key, values)
	}
	switch e.Problem {
	case game.IllegalSplit, game.MustSplit, game.EmptyPart, game.EqualParts:
		board := e.Position.Board(e.Move.Board)
		if e.Problem == game.IllegalSplit && board.Rule.Splits() {
			key = "illegal.whole-take"
		}
		example = game.Move{Board: e.Move.Board, Take: e.Move.Take}
		if e.Problem != game.IllegalSplit {
			example.Leave = 1
		}
		values["Rest"] = Number(board.Size - e.Move.Take)
	case game.NotEnoughTokens, game.IllegalTake:
		board := e.Position.Board(e.Move.Board)
		legal := board.Rule.Spans(board.Size)
		if len(legal) == 0 {
			key = "illegal.stuck-board"
			break
		}
		for example = range board.Rule.Moves(board.Size) {
			example.Board = e.Move.Board
			break
		}
		if legal[len(legal)-1].To == 0 {
			key = "illegal.split-only"
		} else if legal[0].From == 0 && legal[0].To > 0 { // a split is no take to a player
			legal[0].From = 1
		}
		values["Size"], values["Takes"] = Number(board.Size), v.takeChoices(legal)
	}
	values["Example"] = ui.Code(e.Position.FormatMove(example))
	return v.Say(key, values)
}

func (v Voice) limitProblem(e *strategy.LimitError) string {
	values := With{"Max": Number(e.Max), "Rule": excerpt(e.Rule.String()), "Reached": Number(e.Reached), "Board": game.Letter(e.Board)}
	key := limitKeys[e.Limit]
	if e.Limit == strategy.LimitTime && e.Board != strategy.NoBoard {
		key = "limit.time-on-board"
	}
	if e.Limit == strategy.LimitTime && !e.Rule.IsHeap() {
		key = "limit.board-time"
	}
	return v.Say(key, values)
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
	strategy.LimitLargeCram:   "limit.large-cram",
	strategy.LimitBoardSearch: "limit.board-search",
	strategy.LimitSearchTime:  "limit.search-time",
	strategy.LimitRows:        "board-limit.rows",
	strategy.LimitColumns:     "board-limit.columns",
	strategy.LimitSquares:     "board-limit.squares",
	strategy.LimitPile:        "board-limit.pile",
	strategy.LimitSteps:       "board-limit.steps",
	strategy.LimitCoins:       "board-limit.coins",
	strategy.LimitNodes:       "board-limit.nodes",
}

// excerpt shows the start of a user's text as inline code, which Discord cannot leave empty.
func excerpt(text string) string {
	if text = ui.Printable(text); text == "" {
		text = " "
	}
	return ui.Code(ui.Clip(text, maxExcerpt))
}
