package match

import (
	"time"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A Reason is how a game was decided.
type Reason string

// The ways in which a game ends.
const (
	NoMove   Reason = "no-move"
	Resigned Reason = "resigned"
	TimedOut Reason = "timeout"
)

// HintSteps is the number of hints in a turn: whether, where, and how one wins.
const HintSteps = 3

// A Game is one game of a match.
type Game struct {
	Start    game.Position
	Position game.Position
	First    Seat
	Plies    []Ply
	Hints    [2]int // taken by each seat
	HintStep int    // hints taken on this turn
	Winner   Seat   // Nobody until the game is over
	Reason   Reason
	Left     bool // the loser resigned by leaving the tournament
	Ended    time.Time

	// Of the deals that this one has replaced:
	pastTurns int
	pastMoved [2]bool
}

// A Ply is a move that was made, with the size of its board before it.
type Ply struct {
	Move game.Move
	From int64
}

// Over reports whether the game has a winner.
func (g *Game) Over() bool { return g.Winner != Nobody }

// ToMove returns whose turn it is.
func (g *Game) ToMove() Seat { return g.Mover(len(g.Plies)) }

// Mover returns who makes the ply with index i.
func (g *Game) Mover(i int) Seat {
	if i%2 == 0 {
		return g.First
	}
	return g.First.Other()
}

// Moves returns those of all plies.
func (g *Game) Moves() []game.Move {
	moves := make([]game.Move, len(g.Plies))
	for i, ply := range g.Plies {
		moves[i] = ply.Move
	}
	return moves
}

// HasMoved reports whether a seat has made a move, also in a deal that was replaced.
func (g *Game) HasMoved(seat Seat) bool {
	return g.pastMoved[seat] || len(g.Plies) > 1 || len(g.Plies) == 1 && g.First == seat
}

func (g *Game) play(move game.Move) error {
	next, err := g.Position.Play(move)
	if err != nil {
		return err
	}
	g.Plies = append(g.Plies, Ply{move, g.Position.Board(move.Board).Size})
	g.Position, g.HintStep = next, 0
	if next.Over() {
		g.Winner, g.Reason = g.ToMove().Other(), NoMove
		if next.Misere() {
			g.Winner = g.ToMove()
		}
	}
	return nil
}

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
