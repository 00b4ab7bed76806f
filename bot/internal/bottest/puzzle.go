package bottest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// AwaitSteadyPuzzle lets midnight pass if it is near, so that the puzzle does not change under a test.
func AwaitSteadyPuzzle() {
	const day = 24 * time.Hour
	if left := time.Until(time.Now().Truncate(day).Add(day)); left < LongestWait {
		time.Sleep(left)
	}
}

// SolvePuzzle opens today's puzzle and answers it, rightly or not.
func (c Channel) SolvePuzzle(who Person, right bool) Answer {
	c.T.Helper()
	AwaitSteadyPuzzle()
	return c.AnswerPuzzle(who, c.Run(who, "puzzle", nil).WantPrivate(), right)
}

func (c Channel) AnswerPuzzle(who Person, question Message, right bool) Answer {
	c.T.Helper()
	return c.AnswerQuestion(who, question, c.Rounds()[0].Analysis, right)
}

// Rounds returns the positions of today's puzzle.
func (c Channel) Rounds() []puzzle.Puzzle {
	c.T.Helper()
	return Must(c.Bot.Puzzles.Today(c.T.Context(), match.Player{ID: "1"}, ""))(c.T)
}

func (c Channel) AnswerQuestion(who Person, question Message, asked strategy.Analysis, right bool) Answer {
	c.T.Helper()
	if asked.Win != right {
		last := slices.IndexFunc(question.Components(), func(b discordtest.Component) bool { return strings.HasSuffix(b.CustomID, ":"+"none") })
		return c.Press(who, question, Labels(question)[last])
	}
	moves := asked.WinningMoves
	if !asked.Win {
		moves = slices.Collect(asked.Position.Moves())
	}
	move := asked.Position.FormatMove(moves[0])
	return c.Act(who, func(a discordtest.Actor) (*discordtest.Interaction, error) {
		for _, control := range question.Components() {
			if strings.HasSuffix(control.CustomID, ":0:0:"+move) {
				return a.Press(question, control.CustomID)
			}
			if slices.ContainsFunc(control.Options, func(o discordtest.MenuOption) bool { return o.Value == move }) {
				return a.Pick(question, control.CustomID, move)
			}
		}
		return nil, fmt.Errorf("%v is not offered", move)
	})
}

// OpenPuzzle has Eve open today's puzzle, and returns its position and one a move on.
func (c Channel) OpenPuzzle() (today, next game.Position) {
	c.T.Helper()
	AwaitSteadyPuzzle()
	today = Must(c.Bot.Puzzles.Today(c.T.Context(), match.Player{ID: Eve.ID}, ""))(c.T)[0].Analysis.Position
	return today, Must(today.Play(slices.Collect(today.Moves())[0]))(c.T)
}
