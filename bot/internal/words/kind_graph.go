package words

import (
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/strategy/game"
	graphgame "github.com/nimbot/nimbot/strategy/games/graph"
)

type graph struct{}

func (graph) move(b game.Board, m game.Move) (string, With) {
	g := graphgame.Of(b)
	return "", With{"From": ui.Code(g.Nodes[g.At]), "To": ui.Code(g.Nodes[graphgame.MoveOf(m).Node-1])}
}

func (graph) left(b game.Board) string {
	g := graphgame.Of(b)
	return g.Nodes[g.At]
}

func (graph) part(Voice, game.Board, game.Move) string { return "" }
