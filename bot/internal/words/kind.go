package words

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/strategy/game"
	chompgame "github.com/nimbot/nimbot/strategy/games/chomp"
	cramgame "github.com/nimbot/nimbot/strategy/games/cram"
	fibnimgame "github.com/nimbot/nimbot/strategy/games/fibnim"
	graphgame "github.com/nimbot/nimbot/strategy/games/graph"
	staircasegame "github.com/nimbot/nimbot/strategy/games/staircase"
	turtlesgame "github.com/nimbot/nimbot/strategy/games/turtles"
	wythoffgame "github.com/nimbot/nimbot/strategy/games/wythoff"
)

// A kind words a game whose board is more than a heap. Each has a file, kind_*.go, and a table
// in kinds.toml with its name, its rule, and a move as an order and as news.
type kind interface {
	// move returns the placeholders of a legal move's sentences, and the end of their keys if the kind has several.
	move(b game.Board, m game.Move) (suffix string, values With)
	// part names where on its board a move is, such as "row 2", or nothing if the board has no parts.
	part(v Voice, b game.Board, m game.Move) string
	// left prints what is left of a board, briefly and without spaces.
	left(b game.Board) string
}

// kindOf returns nil for a heap, and for a game that has no words yet.
func kindOf(rule game.Rule) kind {
	switch rule.Game() {
	case &chompgame.Game:
		return chomp{}
	case &cramgame.Game:
		return cram{}
	case &wythoffgame.Game:
		return wythoff{}
	case &fibnimgame.Game:
		return fibonacciNim{}
	case &staircasegame.Game:
		return staircase{}
	case &turtlesgame.Game:
		return turtles{}
	case &graphgame.Game:
		return graph{}
	default:
		return nil
	}
}

// aboutKind returns the name or the rule of a game that is no heap, or else its notation.
func (v Voice) aboutKind(rule game.Rule, what string) string {
	if kindOf(rule) == nil {
		return rule.String()
	}
	return v.Say("kind."+rule.Game().Name+"."+what, nil)
}

// MoveIn says what a legal move does, on a board of any kind: "eat c2 on A".
func (v Voice) MoveIn(p game.Position, m game.Move) string {
	b := p.Board(m.Board)
	if b.Rule.Game().Sized {
		return v.Move(m, b.Size)
	}
	return v.kindMove(p, m, "move", "")
}

// Moved tells of a legal move that a player has made in p: "Ada ate c2 on A."
func (v Voice) Moved(player string, p game.Position, m game.Move) string {
	b := p.Board(m.Board)
	if !b.Rule.Game().Sized {
		return v.kindMove(p, m, "moved", player)
	}
	values := MoveValues(m, b.Size)
	values["Player"] = player
	return v.Say("board.took"+MoveSuffix(m), values)
}

func (v Voice) kindMove(p game.Position, m game.Move, sentence, player string) string {
	b := p.Board(m.Board)
	k := kindOf(b.Rule)
	if k == nil {
		return strings.TrimSpace(player + " " + Notation(p, m))
	}
	suffix, values := k.move(b, m)
	values["Board"], values["Player"] = game.Letter(m.Board), player
	return v.Say("kind."+b.Rule.Game().Name+"."+sentence+suffix, values)
}

// Part names where on its board a legal move is: "row 2", "both piles". On a board without parts it is empty.
func (v Voice) Part(p game.Position, m game.Move) string {
	if k := kindOf(p.Board(m.Board).Rule); k != nil {
		return k.part(v, p.Board(m.Board), m)
	}
	return ""
}

// Example returns a legal move on a board that is no heap, if there is one, to show how such a move is written.
func Example(p game.Position) (game.Move, bool) {
	for i, b := range p.Boards() {
		if b.Rule.Game().Sized {
			continue
		}
		for m := range b.Moves() {
			m.Board = i
			return m, true
		}
	}
	return game.Move{}, false
}

// Unreadable says that a text is no move in a position that has more than heaps, and how to write one.
func (v Voice) Unreadable(p game.Position, text string) (string, bool) {
	m, found := Example(p)
	if !found {
		return "", false
	}
	return v.Say("kinds.unread", With{"Text": excerpt(text), "Example": ui.Code(p.FormatMove(m)), "MoveInWords": v.MoveIn(p, m)}), true
}

// Notation is [game.Position.FormatMove] for markdown, where the name of a user's node must stay text.
func Notation(p game.Position, m game.Move) string {
	text := p.FormatMove(m)
	if m.Board < p.Len() && p.Board(m.Board).Rule.Game() == &graphgame.Game {
		board, node, _ := strings.Cut(text, ":")
		return board + ":" + ui.Escape(node)
	}
	return text
}

// Left prints what is left of a board without its rule: "7" for a heap, "5,5,2" for Chomp.
func Left(b game.Board) string {
	if k := kindOf(b.Rule); k != nil {
		return k.left(b)
	}
	if !b.Rule.Game().Sized {
		return b.String()
	}
	return Number(b.Size)
}

// Square names a square of a grid by its column and row, both from 0: "c2".
func Square(column, row int) string { return string(rune('a'+column)) + Number(row+1) }

func commaList(numbers []int64) string {
	all := make([]string, len(numbers))
	for i, n := range numbers {
		all[i] = Number(n)
	}
	return strings.Join(all, ",")
}

// AllHeaps reports whether each board of a position is only a number of tokens.
func AllHeaps(p game.Position) bool {
	return !slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return !b.Rule.Game().Sized })
}
