package play_test

import (
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestStrangerCannotMove(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "17 18 19 take 1-4")
	for _, label := range []string{"C −3", "Hint", "Resign"} {
		c.Press(Eve, board, label).WantPrivate("not your match")
	}
	c.Press(Ben, board, "C −3").WantPrivate("not your turn")
	c.WantPosition("17 18 19 take 1-4")
}

func TestGameOutlivesARestart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Press(Ada, c.Start(Ada, Ben, "3 2"), "A −1").WantUpdate("<@72>", "Ada took 1 from A (3 → 2)")
	c.Restart()
	board = c.Press(Ben, board, "B −2").WantUpdate("<@71>")
	WantControls(t, c.Press(Ada, board, "A −2").WantUpdate("Ada wins", "Ben cannot move"), "Rematch", "Review")
	c.Press(Ben, board, "A −1").WantPrivate("is over")
	c.WantPings(Ben)
}

func TestMisereIsLostByTheLastMove(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := WantText(t, c.Start(Ada, Ben, "2 misere"), "Take the last one and you **lose**")
	c.Press(Ada, board, "A −2").WantUpdate("Ben wins", "Ada had to make the last move")
}

func TestSecondPressPlaysNothing(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Run(Ada, "play", Args{"game": "9 take 1"}).WantPublic()
	c.Press(Ada, board, "A −1").WantUpdate()
	again := c.Press(Ada, board, "A −1")
	again.WantUpdate("`7 take 1`")
	again.WantPrivate("already moved on")
	c.WantPosition("7 take 1")
}

func TestMenus(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		game, after string
		controls    []string
	}{
		{"2 25", "2 23", []string{"A −1", "A −2", "Take from B", "Hint", "Rules", "Resign"}},
		{"9 9 9 9", "9 7 9 9", []string{"Take from A", "Take from B", "Take from C", "Take from D", "Hint", "Rules", "Resign"}},
	} {
		t.Run(test.game, func(t *testing.T) {
			t.Parallel()
			c := NewChannel(t)
			board := c.Start(Ada, Ben, test.game)
			WantControls(t, board, test.controls...)
			refused := c.Press(Ben, board, "B −2")
			refused.WantUpdate() // or the menu would keep the pick, and not send it again
			refused.WantPrivate("not your turn")
			c.Press(Ada, board, "B −2").WantUpdate("Ada took 2 from B")
			c.WantPosition(test.after)
		})
	}
}

func TestFormTakesOverPastAHundredMoves(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "101")
	WantControls(t, board, "Move…", "Hint", "Rules", "Resign")
	c.Press(Ben, board, "Move…").WantPrivate("not your turn")
	c.Submit(Ada, c.Press(Ada, board, "Move…"), "lots").WantPrivate("cannot read `lots`")
	c.Submit(Ada, c.Press(Ada, board, "Move…"), "A200").WantPrivate("only 101")
	first, second := c.Press(Ada, board, "Move…"), c.Press(Ada, board, "Move…")
	board = c.Submit(Ada, first, "a 1").WantUpdate("Ada took 1 (101 → 100)")
	c.Submit(Ada, second, "A1").WantPrivate("already moved on")
	c.Press(Ben, board, "A −100").WantUpdate("Ben wins")
}

func TestTypedMoves(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "move", Args{"move": "A1"}).WantPrivate("no game")
	old := c.Start(Ada, Ben, "0 2 19 take 1-4")
	for move, reason := range map[string]string{
		"<@73>": "cannot read", "D1": "no board D", "A1": "is empty", "B3": "only 2", "C5": "does not allow", "C1/2": "split",
	} {
		c.Run(Ada, "move", Args{"move": move}).WantPrivate(reason)
	}
	c.Run(Ben, "move", Args{"move": "C1"}).WantPrivate("not your turn")
	board := c.Run(Ada, "move", Args{"move": "3 from C"}).WantPublic("Ada took 3 from C")
	if stub, stays := c.Discord.Message(old.ID); stays {
		t.Errorf("the old board stays as %q", stub.Content)
	}

	elsewhere := c.In(discordtest.Channel{ID: "92", GuildID: "81"})
	elsewhere.Press(Ben, elsewhere.Run(Ben, "move", Args{"move": "c-1"}).WantPrivate("which game"), "1. Ada").WantUpdate("is played")
	c.WantRedrawn(board, "Ben took 1 from C")
	c.In(discordtest.Channel{ID: "93", GuildID: "82"}).Run(Ada, "move", Args{"move": "C1"}).WantPrivate("no game")
	c.WantPosition("0 2 15 take 1-4")
	c.WantPings(Ben)
}

func TestBoardIsRepostedIntoAThread(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	old := c.Start(Ada, Ben, "3 4")
	thread := c.In(discordtest.Channel{ID: "92", GuildID: "81", Thread: true})
	board := thread.Run(Ben, "board", nil).WantPublic("Your move")
	WantControls(t, c.WantRedrawn(old, "/channels/81/92/"+board.ID), "Show board")
	thread.Press(Ada, board, "A −3").WantUpdate("Ada took 3")
	thread.Run(Ben, "move", Args{"move": "B4"}).WantPublic("Ben wins")
	thread.WantPings()
}

func TestTwoPairsShareAChannel(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	dan := Person{ID: "74", Name: "Dan"}
	first, second := c.Start(Ada, Ben, "1"), c.Start(dan, Eve, "2")
	c.Press(Ada, second, "A −1").WantPrivate("not your match")
	c.Press(Ada, first, "A −1").WantUpdate("Ada wins")
	c.Press(dan, second, "A −2").WantUpdate("Dan wins")
}

func TestResignButtonAsksFirst(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	question := c.Press(Ben, board, "Resign").WantPrivate("You lose the game")
	WantControls(t, c.Press(Ben, question, "Keep playing").WantUpdate("goes on"))

	question = c.Press(Ben, board, "Resign").WantPrivate()
	c.Press(Ada, board, "A −1").WantUpdate()
	WantControls(t, c.Press(Ben, question, "Resign").WantUpdate("You resigned"))
	WantControls(t, c.WantRedrawn(board, "Ben resigned"), "Rematch", "Review")
	c.Press(Ben, question, "Resign").WantPrivate("is over")
}

func TestResignCommandEndsTheGame(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "3 4")
	c.Resign(Ada, "Ben wins", "Ada resigned")
	c.Run(Ada, "resign", nil).WantPrivate("no game")
}

func TestClockEndsAGame(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.TakeTurns(c.Start(Ada, Ben, "3 4"), Ada, Ben)
	c.RunOutOfTime()
	WantControls(t, c.WantRedrawn(board, "Ada ran out of time"), "Rematch", "Review")
	c.Run(Eve, "leaderboard", nil).WantPublic("Ben · **1** win")
	c.WantPings(Ben, Ada, Ben)
}

func TestLatePressLosesOnTime(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "1")
	c.RunOutOfTime()
	late := c.Press(Ada, board, "A −1")
	late.WantUpdate("Ada ran out of time")
	late.WantPrivate()
	c.WantPosition("1")
}
