package match

import (
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Positions returns the position before each ply, and then the present one. A move is written in the notation of the one before it.
func (g *Game) Positions() []game.Position {
	positions := append(make([]game.Position, 0, len(g.Plies)+1), g.Start)
	for i, ply := range g.Plies {
		next, _ := positions[i].Play(ply.Move) // it has been played once already
		positions = append(positions, next)
	}
	return positions
}

// ReadMove reads a move as a player writes it. Where only one board has a move, its letter may be left out.
func (g *Game) ReadMove(text string) (game.Move, error) {
	p := g.Position
	move, err := notation.ParseMove(p, text)
	only := -1
	for i := range p.Len() {
		if !p.Board(i).HasMove() {
			continue
		}
		if only >= 0 {
			return move, err
		}
		only = i
	}
	// On a lone grid "b2" is a square, not a take from board B.
	if only < 0 || err == nil && (move.Board == only || p.Board(only).Rule.Game().Sized) {
		return move, err
	}
	for _, between := range []string{" ", ":"} {
		if bare, err := notation.ParseMove(p, game.Letter(only)+between+text); err == nil {
			return bare, nil
		}
	}
	return move, err
}
