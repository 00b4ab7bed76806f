package play_test

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

func TestRatedSetFromChallengeToRematch(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "rated": "true", "first": "me"}).WantPublic("**Rated:**")
	WantNoText(t, challenge, "```", "Position")
	if games := c.Latest().Games; len(games) > 0 {
		t.Fatalf("dealt before the challenge is accepted: %v", games)
	}
	board := c.Press(Ben, challenge, "Accept").WantUpdate("game 1 of 2", "Your move")

	question := c.Press(Ben, board, "Resign").WantPrivate("game 2 begins at once")
	c.Press(Ben, question, "Resign")
	c.WantRedrawn(board, "Game 1: Ada won; Ben resigned.\n**Rated set, game 2 of 2**")
	if first := c.Latest().Game().First; first != match.Guest {
		t.Fatalf("seat %v starts the second game too", first)
	}
	c.Press(Ben, question, "Resign").WantPrivate("moved on")
	if c.Latest().Status != match.Live {
		t.Fatal("a double tap resigned both games")
	}

	c.RunOutOfTime()
	board = c.WantRedrawn(board, "Ada wins the set 2–0")
	WantText(t, board, "Game 2: Ada won; Ben ran out of time.", "Ada: 1500? → **1662?** (+162)", "Ben: 1500? → **1338?** (−162)", "? marks")
	c.Press(Ben, board, "Review").WantPrivate()
	rematch := c.Press(Ben, board, "Rematch").WantPublic("**Rated:**")
	c.Press(Ada, rematch, "Accept").WantUpdate("game 1 of 2")
}

func TestSetPlayedOutAndDrawn(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.StartSet(Ada, Ben)
	players := [2]Person{Ada, Ben}
	for m := c.Latest(); len(m.Games) == 1; m = c.Latest() {
		var last string
		for move := range m.Game().Position.Moves() {
			last = heap.Format(move)
		}
		c.Run(players[m.Game().ToMove()], "move", Args{"move": last}).WantPublic("Your move")
	}
	board := c.Resign(players[c.Latest().Games[0].Winner], "It is 1–1")
	for _, then := range []string{"Which one wins?", "drawn 1–1"} {
		c.RunOutOfTime()
		board = c.WantRedrawn(board, then)
	}
	WantText(t, board, "could not move", "nobody answered", "Ada: 1500? → **1500?** (±0)")
}

func TestNoHelpAnywhereDuringASet(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	dm := c.In(discordtest.Channel{ID: "95"})
	explained := dm.Run(Ada, "explain", Args{"position": "3 4 5"}).WantPrivate()
	puzzle := dm.Run(Ada, "puzzle", nil).WantPrivate()
	finished := dm.Press(Ada, dm.Run(Ada, "play", Args{"game": "1"}).WantPublic(), "A −1").WantUpdate()
	live := dm.Run(Ada, "play", Args{"game": "3 4 5"}).WantPublic()

	if board := c.StartSet(Ada, Ben); strings.Contains(strings.Join(Labels(board), " "), "Hint") {
		t.Error("a rated board offers a hint")
	}
	const refusal = "You are in a rated set"
	for _, command := range []string{"hint", "explain", "review", "puzzle", "play"} {
		dm.Run(Ada, command, nil).WantPrivate(refusal)
	}
	for _, command := range []string{"hint", "explain", "puzzle"} {
		c.Run(Ben, command, nil).WantPrivate(refusal)
	}
	c.Run(Ben, "explain", Args{"position": "2 2"}).WantPrivate(refusal)
	for label, m := range map[string]Message{
		"Working": explained, "Share": explained, "Play this": explained,
		"No winning move": puzzle, "Review": finished, "Rematch": finished, "Hint": live,
	} {
		dm.Press(Ada, m, label).WantPrivate(refusal)
	}
	c.Run(Eve, "explain", Args{"position": "2 2"}).WantPrivate("to move loses")

	c.Resign(Ben)
	c.Run(Ben, "puzzle", nil).WantPrivate(refusal)
	c.Press(Ben, c.Run(Ben, "resign", nil).WantPrivate(), "Resign")
	c.Run(Ben, "explain", Args{"position": "2 2"}).WantPrivate("to move loses")
}

func TestRatedRefusals(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "challenge", Args{"rated": "true", "game": "3 4 5"}).WantPrivate("fresh deals")
	c.Run(Ada, "challenge", Args{"rated": "true", "clock": "1d"}).WantPrivate("short `clock`")
	c.Run(Ada, "challenge", Args{"rated": "true", "opponent": discordtest.AppID}).WantPrivate("not rated")
	c.WinSet(Ada, Ben)
	c.WinSet(Ben, Ada)
	c.Press(Ada, c.WinSet(Ada, Ben), "Rematch").WantPrivate("three rated sets", "<t:")
	c.Run(Ben, "challenge", Args{"rated": "true", "opponent": Ada.ID}).WantPrivate("three rated sets")
	c.Start(Ada, Ben, "1")
}

func TestALevelSetGoesToADecider(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.StartSet(Ada, Ben)
	for _, who := range []Person{Ada, Ben} {
		c.Run(who, "move", Args{"move": "A1"})
	}
	c.Resign(Ben)
	c.Run(Ada, "resign", nil).WantPrivate("makes it 1–1, and a decider follows")
	warning := c.Resign(Ada, "decider appears here in 5 seconds")
	WantControls(t, warning)
	asked := c.WantRedrawn(warning, "Which one wins?")
	c.Run(Ben, "explain", Args{"position": "3 4 5"}).WantPrivate("rated set")
	c.Run(Ben, "resign", nil).WantPrivate("You lose the set")
	right := Labels(asked)[c.Latest().Decider.Question.Right]
	c.Press(Eve, asked, right).WantPrivate()
	c.Press(Ben, asked, right).WantUpdate("An answer is in")
	end := WantText(t, c.WantRedrawn(asked, "Ben wins the set on the decider!"), "Ben was first", "and right", "Ben: 1500? → **1662?**")
	c.Press(Ada, asked, right).WantPrivate("is over")
	review := c.Press(Ada, c.Press(Ada, end, "Review").WantPrivate(), "Decider").WantUpdate("Ben was first", "✅", "Position:")
	c.Press(Ada, review, "Game 2").WantUpdate("game 2")
}
