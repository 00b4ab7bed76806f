package bottest

import (
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/bot/internal/ui"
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
	return c.Act(who, c.Answering(who, question, asked, right))
}

// Answering makes all taps of an answer but the last, which it returns.
func (c Channel) Answering(who Person, question Message, asked strategy.Analysis, right bool) UserAction {
	c.T.Helper()
	if asked.Win != right {
		last := slices.IndexFunc(question.Components(), func(b discordtest.Component) bool { return strings.HasSuffix(b.CustomID, ":"+"none") })
		return c.Tap(question, Labels(question)[last])
	}
	moves := asked.WinningMoves
	if !asked.Win {
		moves = slices.Collect(asked.Position.Moves())
	}
	return c.touching(who, question, asked.Position.FormatMove(moves[0]))
}

// Touch makes a move on the controls of a message. It tries each tap on that board in turn, until one leads to the move.
func (c Channel) Touch(who Person, m Message, move string) Answer {
	c.T.Helper()
	return c.Act(who, c.touching(who, m, move))
}

func (c Channel) touching(who Person, m Message, move string) UserAction {
	c.T.Helper()
	last := c.lastTap(who, m, move, map[string]bool{})
	if last == nil {
		c.T.Fatalf("no taps lead to %s on:\n%s", move, m.Content)
	}
	return last
}

func (c Channel) lastTap(who Person, m Message, move string, tried map[string]bool) UserAction {
	c.T.Helper()
	var picks []UserAction
	for _, control := range m.Components() {
		action, _ := ui.ParseAction(control.CustomID)
		press := func(a discordtest.Actor) (*discordtest.Interaction, error) { return a.Press(m, control.CustomID) }
		switch picking := slices.Contains([]ui.Verb{"square", "solve?", "answer?", "piece"}, action.Verb); {
		case slices.ContainsFunc(control.Options, func(o discordtest.MenuOption) bool { return o.Value == move }):
			return func(a discordtest.Actor) (*discordtest.Interaction, error) { return a.Pick(m, control.CustomID, move) }
		case !picking && action.Arg == move:
			return press
		case picking && !control.Disabled && strings.HasPrefix(action.Arg, move[:1]) && !tried[action.Arg]:
			if picks, tried[action.Arg] = append(picks, press), true; strings.HasPrefix(move, action.Arg) { // the likeliest first
				slices.Reverse(picks)
			}
		}
	}
	for _, pick := range picks {
		if last := c.lastTap(who, c.Act(who, pick).WantUpdate(), move, tried); last != nil {
			return last
		}
	}
	return nil
}

// OpenPuzzle has Eve open today's puzzle, and returns its position and one a move on.
func (c Channel) OpenPuzzle() (today, next game.Position) {
	c.T.Helper()
	AwaitSteadyPuzzle()
	today = Must(c.Bot.Puzzles.Today(c.T.Context(), match.Player{ID: Eve.ID}, ""))(c.T)[0].Analysis.Position
	return today, Must(today.Play(slices.Collect(today.Moves())[0]))(c.T)
}
