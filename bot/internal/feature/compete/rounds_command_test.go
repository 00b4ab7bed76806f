package compete_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/chomp"
	"github.com/nimbot/nimbot/strategy/games/cram"
	"github.com/nimbot/nimbot/strategy/games/fibnim"
	"github.com/nimbot/nimbot/strategy/games/staircase"
	"github.com/nimbot/nimbot/strategy/games/turtles"
	"github.com/nimbot/nimbot/strategy/games/wythoff"
)

func TestThreeRoundsAreAnsweredAndSharedAsSquares(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	elsewhere := c.In(discordtest.Channel{ID: "93", GuildID: "82"})
	verdict := c.SolvePuzzle(Ada, true).WantUpdate("Right!", "🟩⬜⬜")
	second, third := c.Rounds()[1].Analysis, c.Rounds()[2].Analysis

	question := c.Press(Ada, verdict, "Next position").WantUpdate("2 of 3", "streak is safe")
	secondTry := elsewhere.Answering(Ada, elsewhere.Run(Ada, "puzzle", nil).WantPrivate("2 of 3"), second, true)
	verdict = c.AnswerQuestion(Ada, question, second, false).WantUpdate("Not this time", "🟩🟥⬜", "Streak: **1**")
	c.Press(Ada, verdict, "Working").WantUpdate("Not this time", "XOR the values")
	elsewhere.Act(Ada, secondTry).WantUpdate("Not this time")
	c.Press(Ada, verdict, "Previous").WantUpdate("Right!", "🟩🟥⬜")

	c.Run(Ben, "play", Args{"game": third.Position.String(), "first": "bot"}).WantPrivate("secret")
	c.Run(Ben, "play", Args{"game": third.Position.String(), "first": "me"}).WantPrivate(spoilerWarning, "position 3")
	warning := c.Run(Ada, "explain", Args{"position": disguised(t, third.Position)}).WantPrivate(spoilerWarning, "streak is safe")
	c.Press(Ada, c.Press(Ada, warning, "Take the help").WantUpdate("The player to move"), "Share").WantPrivate("secret")

	c.Restart()
	question = c.Run(Ada, "puzzle", nil).WantPrivate("3 of 3", "You took help")
	verdict = c.AnswerQuestion(Ada, question, third, true).WantUpdate("Right, with help")
	WantControls(t, verdict, "Share", "Working", "Previous", "Another")
	want := "🧩 **" + time.Now().UTC().Format(time.DateOnly) + "** 🟩🟥🟨 1/3 · Ada · Streak: **1** day."
	if got := Visible(c.Press(Ada, verdict, "Share").WantPublic().Content); got != want {
		t.Errorf("shared %q, want %q", got, want)
	}
	c.Run(Ada, "stats", nil).WantPrivate("1 of 1 solved")

	c.Press(Ada, c.Run(Ada, "forget", nil).WantPrivate(), "Erase my data")
	elsewhere.Act(Ada, secondTry).WantPrivate("before your data was erased")
}

func TestPracticeOfEveryShapeIsAnswered(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	AwaitSteadyPuzzle()
	anchor := c.Run(Ada, "help", nil).WantPrivate()
	for _, kind := range []*game.Definition{&chomp.Game, &cram.Game, &wythoff.Game, &fibnim.Game, &staircase.Game, &turtles.Game} {
		p := Must(c.Bot.Puzzles.Practice(t.Context(), Ada.ID))(t)
		for !p.Analysis.Win || p.Analysis.Position.Board(0).Rule.Game() != kind {
			p = Must(c.Bot.Puzzles.Practice(t.Context(), Ada.ID))(t)
		}
		question := c.Act(Ada, func(a discordtest.Actor) (*discordtest.Interaction, error) {
			return a.Raw(discordtest.ComponentInteraction, anchor.ID, fmt.Appendf(nil, `{"component_type":2,"custom_id":"solve?:%d:0:0:"}`, p.ID))
		}).WantUpdate("Practice")
		WantControls(t, c.AnswerQuestion(Ada, question, p.Analysis, true).WantUpdate("Right!"), "Another")
		WantControls(t, c.AnswerQuestion(Ada, question, p.Analysis, false).WantUpdate("Not this time"), "Another")
	}
	c.Run(Ada, "stats", nil).WantPrivate("No results here yet")
}
