package words

import (
	"github.com/nimbot/nimbot/strategy/game"
	staircasegame "github.com/nimbot/nimbot/strategy/games/staircase"
)

type staircase struct{}

func (staircase) move(_ game.Board, m game.Move) (string, With) {
	values := With{"Step": Number(staircasegame.MoveOf(m).Step), "Below": Number(staircasegame.MoveOf(m).Step - 1), "Coins": Number(staircasegame.MoveOf(m).Coins)}
	if staircasegame.MoveOf(m).Step == 1 {
		return "_off", values
	}
	return "", values
}

func (staircase) left(b game.Board) string { return commaList(b.Rule.(staircasegame.Steps).Coins()) }

func (staircase) part(v Voice, _ game.Board, m game.Move) string {
	return v.Say("kind.staircase.step", With{"Step": Number(staircasegame.MoveOf(m).Step)})
}
