package words

import (
	"github.com/nimbot/nimbot/strategy/game"
	fibnimgame "github.com/nimbot/nimbot/strategy/games/fibnim"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

type fibonacciNim struct{}

func (fibonacciNim) move(b game.Board, m game.Move) (string, With) {
	return "", With{"Take": Number(heap.MoveOf(m).Take), "Size": Number(b.Size), "Left": Number(b.Size - heap.MoveOf(m).Take)}
}

func (fibonacciNim) left(b game.Board) string {
	if b.Size == 0 {
		return "0"
	}
	return Number(b.Size) + "(≤" + Number(b.Rule.(fibnimgame.Pile).Most) + ")"
}

func (fibonacciNim) part(Voice, game.Board, game.Move) string { return "" }
