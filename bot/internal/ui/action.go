package ui

import (
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
)

// A Verb is what a control asks for. Old messages keep their controls, so a verb's text never changes.
type Verb string

// An Action is all that a control says when it is used, so that it works after a restart.
// It never names the player: that is whoever uses it.
type Action struct {
	Verb  Verb
	Match string
	Turn  match.Turn
	Arg   string
}

// String returns the action as a custom id, such as "move:k7f2:1:3:C3".
func (a Action) String() string {
	return string(a.Verb) + ":" + a.Match + ":" + strconv.Itoa(a.Turn.Game) + ":" + strconv.Itoa(a.Turn.Move) + ":" + a.Arg
}

// ParseAction reads what [Action.String] printed.
func ParseAction(id string) (Action, bool) {
	parts := strings.SplitN(id, ":", 5)
	if len(parts) != 5 {
		return Action{}, false
	}
	gameNumber, errGame := strconv.Atoi(parts[2])
	moveNumber, errMove := strconv.Atoi(parts[3])
	if errGame != nil || errMove != nil {
		return Action{}, false
	}
	return Action{Verb(parts[0]), parts[1], match.Turn{Game: gameNumber, Move: moveNumber}, parts[4]}, true
}

// Puzzle returns the puzzle that a control belongs to.
func (a Action) Puzzle() (puzzle.ID, bool) {
	id, err := strconv.ParseInt(a.Match, 10, 64)
	return puzzle.ID(id), err == nil
}

// On returns an action on the present turn of a match.
func On(m *referee.Match, verb Verb) Action { return Action{Verb: verb, Match: m.ID, Turn: m.Turn()} }
