// Package heap shows Nim and its kin: heaps of tokens, their rules in words, and values by mex, period or formula.
package heap

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/heap"
)

//go:embed locales
var locales embed.FS

// Face is the game as people meet it.
var Face = face.Game{
	Of: &rules.Game, Book: words.NewBook(locales),
	Positions: []face.Suggestion{
		{Notation: "nim misere", Key: "misere"},
		{Notation: "2 2", Key: "smallest"},
		{Notation: "3 2 2", Key: "small"},
		{Notation: "1 3 5 7", Key: "pyramid"},
		{Notation: "1 3 5 7 misere", Key: "marienbad"},
		{Notation: "21 take 1-3", Key: "matchsticks"},
		{Notation: "16 17 18 take 1-4", Key: "three_boards"},
		{Notation: "17 18 19 take 1-4", Key: "three_boards_more"},
		{Notation: "11 take 1,3,4; 9 take 2,3; 5 nim", Key: "rule_each"},
		{Notation: "50 take squares", Key: "squares"},
		{Notation: "12 kayles", Key: "kayles"},
		{Notation: "13 grundy", Key: "grundy"},
		{Notation: "20 take half", Key: "half"},
		{Notation: "3 5 7 lasker", Key: "lasker"},
	},
	Rare: []face.Suggestion{{Notation: "18 24 take divisors", Key: "divisors"}, {Notation: "14 dawson", Key: "dawson"}},

	Move: face.TakeInWords, Left: func(b game.Board) string { return words.Number(b.Size) }, Illegal: illegal,
	Picture: paintPins, InColour: inColour, InText: inText, Keypad: keypad, MoveLabel: face.TakeLabel,

	Sizes: &face.Sizes{Rule: inWords, Traits: traits, CodeKey: octalKey, NoPeriod: noPeriod, Derive: derive},
}

func traits(rule game.Rule) face.Traits {
	const anywhere = rules.LeaveNone | rules.LeaveOne
	h := rules.Of(rule)
	kind, coded := h.Kind(), h.Digits() != ""
	return face.Traits{
		Coded:          coded,
		TakesAnyToken:  h.Ways(1)&anywhere == anywhere,
		SplitsWhole:    h.Ways(0) != 0,
		ValueIsSize:    kind == rules.Nim,
		PeriodProvable: (kind == rules.Subtraction || kind == rules.Octal) && h.Repeating() == "",
		MisereBySearch: coded || kind == rules.Divisors,
	}
}

func illegal(v words.Voice, e *game.MoveError, values words.With) (key string) {
	board, take := e.Position.Board(e.Move.Board), rules.MoveOf(e.Move).Take
	values["Take"], values["Size"], values["Rest"] = words.Number(take), words.Number(board.Size), words.Number(board.Size-take)
	switch e.Fault {
	case rules.MustSplit, rules.EmptyPart, rules.EqualParts:
		values["Example"] = ui.Code(rules.Format(rules.Move{Take: take, Leave: 1}.On(e.Move.Board)))
	case rules.IllegalSplit:
		values["Example"] = ui.Code(rules.Format(rules.Move{Take: take}.On(e.Move.Board)))
		if game.Splits(board.Rule) {
			return "illegal.whole-take"
		}
	case rules.NotEnoughTokens, rules.IllegalTake:
		legal := rules.Of(board.Rule).Spans(board.Size)
		switch {
		case len(legal) == 0:
			return "illegal.stuck-board"
		case legal[len(legal)-1].To == 0:
			return "illegal.split-only"
		case legal[0].From == 0 && legal[0].To > 0: // a split is no take to a player
			legal[0].From = 1
		}
		values["Takes"] = takeChoices(v, legal)
	}
	return ""
}
