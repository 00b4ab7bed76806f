// Package question deals and judges "which move wins?". Races, rushes and deciders ask it with a few candidate
// moves to choose from, and the puzzles with all.
package question

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A Question is a position with some candidate moves. A choice is the index of one, or their number for "no winning move".
type Question struct {
	Position game.Position
	Moves    []game.Move
	Right    int // the one right choice
}

// Move returns the move of a choice, or nil for "no winning move".
func (q Question) Move(choice int) *game.Move {
	if choice < 0 || choice >= len(q.Moves) {
		return nil
	}
	return &q.Moves[choice]
}

// Offers reports whether a number is one of the choices.
func (q Question) Offers(choice int) bool { return choice >= 0 && choice <= len(q.Moves) }

// String returns the question as it is stored: lines with its position, each candidate and the right choice.
func (q Question) String() string {
	lines := []string{q.Position.String()}
	for _, m := range q.Moves {
		lines = append(lines, q.Position.FormatMove(m))
	}
	return strings.Join(append(lines, strconv.Itoa(q.Right)), "\n")
}

// Parse reads what [Question.String] wrote.
func Parse(text string) (q Question, err error) {
	lines := strings.Split(text, "\n")
	if q.Position, err = notation.Parse(lines[0]); err != nil {
		return q, err
	}
	for i := 1; i < len(lines)-1; i++ {
		m, err := notation.ParseMove(q.Position, lines[i])
		if err != nil {
			return q, err
		}
		q.Moves = append(q.Moves, m)
	}
	if q.Right, err = strconv.Atoi(lines[len(lines)-1]); err != nil || !q.Offers(q.Right) {
		return q, errors.New("the question has no right choice")
	}
	return q, nil
}

// Solves reports whether an answer is right. A nil move stands for "no winning move".
func Solves(ctx context.Context, engine *strategy.Engine, p game.Position, move *game.Move) (bool, error) {
	var err error
	if move != nil {
		if p, err = p.Play(*move); err != nil {
			return false, err
		}
	}
	won, err := engine.Wins(ctx, p)
	return !won, err
}

// Check judges every choice again, and returns an error unless exactly the right one solves the position.
func (q Question) Check(ctx context.Context, engine *strategy.Engine) error {
	for choice := range len(q.Moves) + 1 {
		if solves, err := Solves(ctx, engine, q.Position, q.Move(choice)); err != nil || solves != (choice == q.Right) {
			return errors.Join(fmt.Errorf("choice %d at %q is marked wrongly", choice+1, q.Position), err)
		}
	}
	return nil
}
