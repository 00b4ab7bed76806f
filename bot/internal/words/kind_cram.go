package words

import (
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	cramgame "github.com/nimbot/nimbot/strategy/games/cram"
)

type cram struct{}

func (cram) move(b game.Board, m game.Move) (string, With) {
	columns := b.Grid().Columns
	square := func(number int64) string { return Square(int(number-1)%columns, int(number-1)/columns) }
	return "", With{"First": square(cramgame.MoveOf(m).First), "Second": square(cramgame.MoveOf(m).Second)}
}

func (cram) left(b game.Board) string { return strings.TrimPrefix(b.String(), b.Rule.String()+" ") }

func (cram) part(v Voice, b game.Board, m game.Move) string {
	return v.Say("kinds.row", With{"Row": Number(int(cramgame.MoveOf(m).First-1)/b.Grid().Columns + 1)})
}
