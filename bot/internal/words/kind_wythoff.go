package words

import (
	"github.com/nimbot/nimbot/strategy/game"
	wythoffgame "github.com/nimbot/nimbot/strategy/games/wythoff"
)

type wythoff struct{}

func (wythoff) move(b game.Board, m game.Move) (string, With) {
	piles := b.Rule.(wythoffgame.Piles).Both()
	values := With{
		"Take": Number(max(wythoffgame.MoveOf(m).FromFirst, wythoffgame.MoveOf(m).FromSecond)), "Size": commaList(piles), "Left": commaList([]int64{piles[0] - wythoffgame.MoveOf(m).FromFirst, piles[1] - wythoffgame.MoveOf(m).FromSecond}),
	}
	switch {
	case wythoffgame.MoveOf(m).FromSecond == 0:
		return "_first", values
	case wythoffgame.MoveOf(m).FromFirst == 0:
		return "_second", values
	}
	return "_both", values
}

func (wythoff) left(b game.Board) string { return commaList(b.Rule.(wythoffgame.Piles).Both()) }

func (w wythoff) part(v Voice, b game.Board, m game.Move) string {
	suffix, _ := w.move(b, m)
	return v.Say("kind.wythoff."+suffix[1:], nil)
}
