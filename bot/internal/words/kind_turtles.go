package words

import (
	"github.com/nimbot/nimbot/strategy/game"
	turtlesgame "github.com/nimbot/nimbot/strategy/games/turtles"
)

type turtles struct{}

func (turtles) move(_ game.Board, m game.Move) (string, With) {
	values := With{"Coin": Number(turtlesgame.MoveOf(m).Head), "Other": Number(turtlesgame.MoveOf(m).Other)}
	if turtlesgame.MoveOf(m).Other > 0 {
		return "_two", values
	}
	return "", values
}

func (turtles) left(b game.Board) string {
	var faces []byte
	for _, head := range b.Rule.(turtlesgame.Row).Coins() {
		faces = append(faces, "TH"[head])
	}
	return string(faces)
}

func (turtles) part(v Voice, _ game.Board, m game.Move) string {
	return v.Say("kind.turtles.coin", With{"Coin": Number(turtlesgame.MoveOf(m).Head)})
}
