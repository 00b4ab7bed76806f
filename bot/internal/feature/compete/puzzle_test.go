package compete_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"unicode/utf16"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/feature/compete"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

func TestPuzzleSolvedAndShared(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	solved := c.SolvePuzzle(Ada, true).WantUpdate("Right!", "Streak: **1** day.", "The next puzzle")
	shared := c.Press(Ada, solved, "Share").WantPublic("🟩⬜⬜ 1/3 · Ada · Streak: **1** day.")
	c.Press(Ben, shared, "Try it").WantPrivate("You have one attempt")

	elsewhere := c.In(discordtest.Channel{ID: "93", GuildID: "82"})
	elsewhere.Run(Ada, "puzzle", nil).WantPrivate("🟩⬜⬜", "Streak: **1** day.")
	elsewhere.Run(Ada, "leaderboard", Args{"board": "puzzle"}).WantPublic("Ada · **1** day")
}

func TestPuzzleTakesOneAttempt(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	AwaitSteadyPuzzle()
	spare := c.Run(Ada, "puzzle", nil).WantPrivate()
	missed := c.SolvePuzzle(Ada, false).WantUpdate("Not this time")
	c.AnswerPuzzle(Ada, spare, true).WantUpdate("Not this time")
	c.In(discordtest.Channel{ID: "95"}).Run(Ada, "puzzle", nil).WantPrivate("🟥⬜⬜")
	c.Press(Ada, missed, "Share").WantPublic("🟥⬜⬜ 0/3 · Ada")

	practice := c.Press(Ada, missed, "Another").WantUpdate("Practice", "does not count")
	WantControls(t, c.Press(Ada, practice, "No winning move").WantUpdate("You answered"), "Another")
	c.Run(Ada, "stats", nil).WantPrivate("0 of 1 solved")
}

func TestAnotherDaysPuzzleIsRefused(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	question := c.Run(Ada, "puzzle", nil).WantPrivate()
	for _, verb := range []ui.Verb{"solve", "brag"} {
		c.Act(Ada, func(a discordtest.Actor) (*discordtest.Interaction, error) {
			data := fmt.Sprintf(`{"component_type":2,"custom_id":"%s:20000:0:0:%s"}`, verb, position.NoWinningMove)
			return a.Raw(discordtest.ComponentInteraction, question.ID, json.RawMessage(data))
		}).WantPrivate("day is over")
	}
}

func TestPuzzlesOfEveryWeekdayFitDiscord(t *testing.T) {
	t.Parallel()
	b, engine := NewWorld(t).Bot, strategy.New()
	ctx, cancel := context.WithTimeout(t.Context(), LongestWait)
	defer cancel()
	for i := range puzzle.ID(10 * puzzle.Levels) {
		// Only practice can be had on any day, so each is then given a date of its level.
		p := Must(b.Puzzles.Solve(ctx, -1-i, match.Player{ID: Ada.ID}, "", nil))(t)
		p.ID += 3000 * puzzle.Levels
		for _, language := range words.Languages() {
			for _, p.Attempt = range []*puzzle.Attempt{nil, {Streak: 9999}, {Move: new(heap.Move{Take: 1}.On(0)), Correct: true, Streak: 9999}} {
				m := Must(compete.Puzzle(ctx, compete.Book.In(language), engine, p, face.Look{}))(t)
				if n := len(utf16.Encode([]rune(m.Text))); n > 2000 || len(m.Rows) > 5 {
					t.Errorf("%d units and %d rows:\n%s", n, len(m.Rows), m.Text)
				}
				if p.Attempt == nil && language == "en" {
					screentest.WantEveryMove(t, p.Analysis.Position, "solve", "solve?", func(picked string) []ui.Row {
						return Must(compete.Puzzle(ctx, compete.Book.In(language), engine, p, face.Look{Plain: true, Pick: "solve?", Picked: picked}))(t).Rows
					})
				}
			}
		}
	}
}
