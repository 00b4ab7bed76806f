package compete_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// disguised writes a position backwards, with an empty board.
func disguised(t *testing.T, p game.Position) string {
	t.Helper()
	boards := append(p.Boards(), game.Board{Rule: heap.NimRule})
	slices.Reverse(boards)
	return Must(game.New(boards, p.Misere()))(t).String()
}

const spoilerWarning = "would give away today's puzzle"

func TestHelpWithThePuzzleIsConfirmedAndMarked(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	today, _ := c.OpenPuzzle()
	warning := c.Run(Ada, "explain", Args{"position": disguised(t, today), "view": "values"}).WantPrivate(spoilerWarning, "streak ends")
	WantPictures(t, warning, 0)
	explained := c.Press(Ada, warning, "Take the help").WantUpdate("The player to move", "Grundy value")
	c.Press(Ada, explained, "Share").WantPrivate("secret")
	c.Restart()
	verdict := c.SolvePuzzle(Ada, true).WantUpdate("Right, with help", "Streak: **0**")
	c.Press(Ada, verdict, "Share").WantPublic("🟨⬜⬜ 0/3")
	c.Run(Ada, "stats", nil).WantPrivate("0 of 1 solved")

	// A warning alone costs nothing, nor does help after the answer.
	warning = c.Run(Ben, "explain", Args{"position": today.String()}).WantPrivate(spoilerWarning)
	c.SolvePuzzle(Ben, true).WantUpdate("Right!", "Streak: **1**")
	c.Press(Ben, c.Run(Ben, "explain", Args{"position": today.String()}).WantPrivate("The player to move"), "Share").WantPrivate("secret")
	c.Press(Ben, warning, "Take the help").WantUpdate("The player to move")
	c.Run(Ben, "puzzle", nil).WantPrivate("🟩⬜⬜", "Streak: **1**")
}

func TestEveryWayToThePuzzlesAnswerWarns(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	elsewhere := c.In(discordtest.Channel{ID: "92", GuildID: "81"})
	AwaitSteadyPuzzle()
	today, next := NewChannel(t).OpenPuzzle() // another bot's, so that a game can begin here before it is known
	shared := c.Press(Ben, c.Run(Ben, "explain", Args{"position": next.String()}).WantPrivate(), "Share").WantPublic()
	elsewhere.Run(Ada, "play", Args{"game": today.String(), "level": "perfect", "first": "me"}).WantPublic()
	c.OpenPuzzle()

	c.Press(Ada, shared, "Working").WantPrivate(spoilerWarning)
	c.Press(Ada, shared, "Play this").WantPrivate(spoilerWarning)
	elsewhere.Run(Ada, "explain", nil).WantPrivate(spoilerWarning)
	elsewhere.Run(Ada, "hint", nil).WantPrivate(spoilerWarning)
	if g := elsewhere.Latest().Game(); g.Hints != [2]int{} || len(g.Plies) > 0 {
		t.Fatalf("a warning changed the game: %+v", g)
	}
	c.Run(Ben, "play", Args{"game": today.String(), "first": "bot"}).WantPrivate("secret")

	elsewhere.Run(Ada, "resign", nil)
	warning := c.Run(Ada, "review", nil).WantPrivate(spoilerWarning)
	c.Press(Ada, warning, "Take the help").WantUpdate("marked as helped")
	c.Run(Ada, "review", nil).WantPrivate("Review of match")
	c.Run(Ada, "puzzle", nil).WantPrivate("You took help")
}

func TestALiveRatedPositionCannotBeShared(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Press(Ben, c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "rated": "true"}).WantPublic(), "Accept")
	if err := c.Bot.Referee.Guard.AcceptHelp(t.Context(), match.Player{ID: Eve.ID}, guard.SpoilerError{Kind: puzzle.SecretKind, ID: fmt.Sprint(time.Now().Unix() / 86400)}); err != nil { // the deal may be the puzzle
		t.Fatal(err)
	}
	m := c.Latest()
	move := slices.Collect(m.Game().Position.Moves())[0]
	next := Must(m.Game().Position.Play(move))(t)
	now := c.Run(Eve, "explain", Args{"position": disguised(t, m.Game().Position)}).WantPrivate("The player to move")
	early := c.Run(Eve, "explain", Args{"position": next.String()}).WantPrivate("The player to move")
	c.Press(Eve, now, "Share").WantPrivate("a rated or tournament game")
	c.Run(Eve, "play", Args{"game": m.Game().Position.String(), "first": "bot"}).WantPrivate("a rated or tournament game")

	Must(c.Bot.Referee.Move(t.Context(), m.ID, m.Players[m.Game().ToMove()].ID, m.Turn(), m.Game().Position.FormatMove(move)))(t)
	c.Restart()
	c.Press(Eve, early, "Share").WantPrivate("a rated or tournament game")
	if answer := c.Press(Eve, now, "Share"); strings.Contains(answer.Content, "a rated or tournament game") {
		t.Fatalf("a position that the game has left is still secret:\n%s", answer.Content)
	}
}

func TestBeingForgottenDoesNotMakeHelpFree(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	today, _ := c.OpenPuzzle()
	c.Press(Ada, c.Run(Ada, "explain", Args{"position": today.String()}).WantPrivate(spoilerWarning), "Take the help")
	c.Erase(Ada.ID)
	c.Exec("INSERT INTO puzzle_help VALUES (?, ?, 1)", Ada.ID, time.Now().Unix()/86400) // fails if her row is still there
	c.Exec("DELETE FROM puzzle_help")
	c.SolvePuzzle(Ada, true).WantUpdate("Right, with help")
}
