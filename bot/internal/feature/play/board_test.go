package play_test

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestTheButtonsAreTheTokens(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := WantText(t, c.Start(Ada, Ben, "2 3"), "<@71>. Take the last one to win.", "`A 2` 🔴🔴\n`B 3` 🟡🟡🟡", "all to its right")
	WantControls(t, board, "🔴2", "🔴1", "🟡3", "🟡2", "🟡1", "Hint", "Rules", "Resign")
	board = c.Press(Ada, board, "🟡2").WantUpdate("`A 2` 🔴🔴\n`B 1` 🟡✕✕")
	c.Press(Ben, board, "🔴2").WantUpdate("`A 0` ✕✕\n`B 1` 🟡")

	board = c.Run(Eve, "play", Args{"game": "3 3", "level": "perfect"}).WantPublic()
	c.Press(Eve, board, "🔴1").WantUpdate("`A 2` 🔴🔴✕\n`B 2` 🟡🟡✕")
}

func TestEitherPlayerMakesALiveBoardPlain(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Press(Ada, c.Start(Ada, Ben, "3 2"), "🔴1").WantUpdate()
	c.Run(Ben, "settings", Args{"board": "plain"})
	board = c.WantRedrawn(board, "A 2  ●●\nB 2  ●●")
	WantControls(t, board, "A −1", "A −2", "B −1", "B −2", "Hint", "Rules", "Resign")
	board = c.Press(Ben, board, "A −1").WantUpdate("A 1  ●\n")

	c.Run(Ada, "settings", Args{"board": "plain"})
	c.Run(Ben, "settings", Args{"board": "colour"})
	c.Restart()
	board = c.Press(Ada, board, "B −1").WantUpdate("B 1  ●\n")
	c.Run(Ada, "settings", Args{"board": "colour"})
	c.WantRedrawn(board, "`A 1` 🔴\n")
}

func TestPlainHoldsForNewMatchesAndPuzzlesUntilForgotten(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ben, "settings", Args{"board": "plain"})
	c.Run(Eve, "challenge", Args{"opponent": Ben.ID, "game": "2"}).WantPublic("\n2  ●●")
	c.Run(Ben, "puzzle", nil).WantPrivate("```")
	c.Run(Ben, "play", Args{"game": "2"}).WantPublic("\n2  ●●")
	open := c.Run(Ada, "challenge", Args{"game": "2"}).WantPublic("`2` 🔴🔴")
	c.Press(Ben, open, "Accept").WantUpdate("\n2  ●●")

	c.Press(Ben, c.Run(Ben, "forget", nil).WantPrivate(), "Erase my data").WantUpdate()
	for m, err := range c.Store.Matches(t.Context()) {
		if Must(m, err)(t).Plain {
			t.Errorf("match %s still tells of Ben's choice", m.ID)
		}
	}
}

func TestDealsAreSmallForBeginners(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	rematch := func() Message { return c.Press(Ada, c.Run(Ada, "resign", nil).WantPublic(), "Rematch").WantPublic() }
	wantSmall := func(want bool, board Message) {
		t.Helper()
		WantText(t, board, "Your move")
		// An ordinary deal is as small once in a while, so it has ten tries.
		for range 10 {
			g := c.Latest().Game()
			last := g.Start.Board(g.Start.Len() - 1).Size
			if small := g.Start.Len() == 3 && last <= 5; small && !want {
				rematch()
				continue
			} else if small != want || small && g.Start.Board(0).Size^g.Start.Board(1).Size == last {
				t.Fatalf("dealt %s", g.Start)
			}
			return
		}
		t.Fatal("every deal is small")
	}
	wantSmall(true, c.Run(Ada, "play", nil).WantPublic())
	wantSmall(true, rematch())
	wantSmall(true, c.Run(Ada, "play", Args{"game": "nim"}).WantPublic())
	wantSmall(false, c.Run(Ada, "play", Args{"level": "hard"}).WantPublic())

	dm := c.In(discordtest.Channel{ID: "95"})
	dm.Press(Ada, dm.Run(Ada, "play", Args{"game": "1"}).WantPublic(), "🔴1").WantUpdate("Ada wins")
	wantSmall(false, c.Run(Ada, "play", nil).WantPublic())
	wantSmall(true, c.Run(Ada, "play", Args{"level": "easy"}).WantPublic())
}

func TestALossToTheBotOffersTheReviewAndALesson(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	lost := c.Press(Ada, c.Run(Ada, "play", Args{"game": "1 2", "level": "perfect"}).WantPublic(), "🔴1").WantUpdate("(perfect) wins")
	WantControls(t, lost, "Rematch", "Review", "Lesson 3", "Another game")
	if id := lost.Components()[2].CustomID; !strings.HasPrefix(id, "lesson:") || !strings.HasSuffix(id, ":3") {
		t.Errorf("the lesson's button is %q", id)
	}
	c.Press(Ada, lost, "Review").WantPrivate("Move 1 lost the game")
	won := c.Press(Ada, c.Run(Ada, "play", Args{"game": "1"}).WantPublic(), "🔴1").WantUpdate("Ada wins")
	WantControls(t, won, "Harder", "Another game", "Rematch", "Review")
}
