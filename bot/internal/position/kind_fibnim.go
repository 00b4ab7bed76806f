package position

import (
	"github.com/nimbot/nimbot/bot/internal/words"
	fibnimgame "github.com/nimbot/nimbot/strategy/games/fibnim"
)

type fibonacciNim struct{}

func (f fibonacciNim) inColour(s shown) []string {
	if s.Size > mostColoured {
		return nil
	}
	return append(s.pileInColour(s.letter+" "+words.Number(s.Size), s.Size, s.before.Size-s.Size), f.limit(s)...)
}

func (f fibonacciNim) inText(s shown) []string {
	return append(pileInText(s.letter+" "+words.Number(s.Size), s.Size), f.limit(s)...)
}

func (fibonacciNim) limit(s shown) []string {
	if !s.HasMove() {
		return nil
	}
	return []string{s.letter + ": " + s.Say("kind.fibnim.most", words.With{"Take": words.Number(min(s.Size, s.Board.Rule.(fibnimgame.Pile).Most))})}
}
