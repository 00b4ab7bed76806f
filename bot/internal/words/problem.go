package words

import (
	"cmp"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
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
	values := With{"Board": game.Letter(e.Move.Board), "Take": Number(heap.MoveOf(e.Move).Take), "Last": game.Letter(e.Position.Len() - 1)}
	var example game.Move
	for example = range e.Position.Moves() {
		break
	}
	if i := e.Move.Board; i >= 0 && i < e.Position.Len() && !e.Position.Board(i).Rule.Game().Sized {
		board := e.Position.Board(i)
		for example = range board.Moves() {
			example.Board = i
			break
		}
		values["Example"], values["Rule"] = ui.Code(e.Position.FormatMove(example)), v.Rule(board.Rule)
		switch {
		case e.Problem == game.GameOver:
		case !board.HasMove():
			key = "kinds.over"
		case e.Problem == heap.NotEnoughTokens, e.Problem == heap.IllegalTake, e.Problem == heap.IllegalSplit:
			key = "kinds.illegal"
		}
		return v.Say(key, values)
	}
	switch e.Problem {
	case heap.IllegalSplit, heap.MustSplit, heap.EmptyPart, heap.EqualParts:
		board := e.Position.Board(e.Move.Board)
		if e.Problem == heap.IllegalSplit && game.Splits(board.Rule) {
			key = "illegal.whole-take"
		}
		likely := heap.Move{Take: heap.MoveOf(e.Move).Take}
		if e.Problem != heap.IllegalSplit {
			likely.Leave = 1
		}
		example = likely.On(e.Move.Board)
		values["Rest"] = Number(board.Size - heap.MoveOf(e.Move).Take)
	case heap.NotEnoughTokens, heap.IllegalTake:
		board := e.Position.Board(e.Move.Board)
		legal := heap.Of(board.Rule).Spans(board.Size)
		if len(legal) == 0 {
			key = "illegal.stuck-board"
			break
		}
		for example = range board.Moves() {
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
	values := With{"Max": Number(e.Max), "Reached": Number(e.Reached), "Board": game.Letter(e.Board)}
	if e.Rule != nil {
		values["Rule"] = excerpt(e.Rule.String())
	}
	key := limitKeys[e.Limit]
	if e.Limit == strategy.LimitMeasure {
		key = "board-limit." + e.Measure
	}
	if e.Limit == strategy.LimitLargeBoards {
		key = "limit.large-" + e.Rule.Game().Name
	}
	if e.Limit == strategy.LimitTime && e.Board != strategy.NoBoard {
		key = "limit.time-on-board"
	}
	if e.Limit == strategy.LimitTime && !e.Rule.Game().Sized {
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
	strategy.LimitBoardSearch: "limit.board-search",
	strategy.LimitSearchTime:  "limit.search-time",
}

// excerpt shows the start of a user's text as inline code, which Discord cannot leave empty.
func excerpt(text string) string {
	if text = ui.Printable(text); text == "" {
		text = " "
	}
	return ui.Code(ui.Clip(text, maxExcerpt))
}
