package present

import (
	"errors"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxExcerpt is how much of a user's text, or of a long rule, a refusal repeats.
const maxExcerpt = 40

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
	if e.Problem == game.UnknownWord && e.Suggestion != "" {
		key = "syntax.misspelt-word"
	}
	return v.say(key, with{"Text": excerpt(e.Text), "Suggestion": excerpt(e.Suggestion), "Limit": number(e.Limit)})
}

func (v Voice) moveProblem(e *game.MoveError) string {
	key := "illegal." + string(e.Problem)
	values := with{"Board": game.Letter(e.Move.Board), "Take": number(e.Move.Take), "Last": game.Letter(e.Position.Len() - 1)}
	var example game.Move
	if moves := firstMoves(e.Position, 1); len(moves) > 0 {
		example = moves[0]
	}
	switch e.Problem {
	case game.IllegalSplit:
		example = game.Move{Board: e.Move.Board, Take: e.Move.Take}
	case game.NotEnoughTokens, game.IllegalTake:
		board := e.Position.Board(e.Move.Board)
		legal := board.Rule.Spans(board.Size)
		if len(legal) == 0 {
			key = "illegal.stuck-board"
			break
		}
		example = game.Move{Board: e.Move.Board, Take: legal[0].From}
		values["Size"], values["Takes"] = number(board.Size), v.takeChoices(legal)
	}
	values["Example"] = code(example.String())
	return v.say(key, values)
}

func (v Voice) limitProblem(e *strategy.LimitError) string {
	values := with{"Max": number(e.Max), "Rule": excerpt(e.Rule.String()), "Reached": number(e.Reached), "Board": game.Letter(e.Board)}
	switch {
	case e.Limit == strategy.LimitNoMove:
		return v.say("limit.no-move", values)
	case e.Limit == strategy.LimitBoards:
		return v.say("limit.boards", values)
	case e.Limit == strategy.LimitTokens:
		return v.say("limit.tokens", values)
	case e.Limit == strategy.LimitPositions:
		return v.say("graph.too-large", values)
	case e.Limit == strategy.LimitMemory:
		return v.say("limit.memory", values)
	case e.Board == strategy.NoBoard:
		return v.say("limit.time", values)
	}
	return v.say("limit.time-on-board", values)
}

// excerpt shows the start of a user's text as inline code, which Discord cannot leave empty.
func excerpt(text string) string {
	if text = printable(text); text == "" {
		text = " "
	}
	return code(clip(text, maxExcerpt))
}
