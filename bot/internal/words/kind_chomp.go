package words

import (
	"github.com/nimbot/nimbot/strategy/game"
	chompgame "github.com/nimbot/nimbot/strategy/games/chomp"
)

type chomp struct{}

func (chomp) move(_ game.Board, m game.Move) (string, With) {
	return "", With{"Square": Square(int(chompgame.MoveOf(m).Column-1), int(chompgame.MoveOf(m).Row-1))}
}

func (chomp) left(b game.Board) string { return commaList(b.Rule.(chompgame.Bar).Rows()) }

func (chomp) part(v Voice, _ game.Board, m game.Move) string {
	return v.Say("kinds.row", With{"Row": Number(chompgame.MoveOf(m).Row)})
}
