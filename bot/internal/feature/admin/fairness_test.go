package admin_test

import (
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestResigningAtOnceFillsNoTable(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for range 10 {
		c.Start(Ada, Ben, "3 4 5")
		c.Run(Ben, "resign", nil).WantPublic("wins", "-# Not counted for the wins table: a player made no move.")
	}
	WantText(t, c.TakeTurns(c.Start(Ada, Ben, "1 1 take 1"), Ada), "Your move")
	c.Run(Ben, "move", Args{"move": "B1"}).WantPublic("never had to choose")
	c.Run(Ada, "leaderboard", nil).WantPublic("Nobody is here")
}

func TestRatedChallengerWhoNeverMoves(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Press(Ben, c.Run(Ada, "challenge", Args{"rated": "true", "first": "me"}).WantPublic(), "Accept").WantUpdate()
	c.RunOutOfTime()
	board = WantText(t, c.WantRedrawn(board, "ran out of time"), "counts on no table", "not rated")
	WantControls(t, board, "Rematch", "Review")
	c.WantPings(Ada, Ben)
	WantText(t, c.Pinging()[0], "Ada ran out of time. The set is over.")
	c.Press(Ben, board, "Review").WantPrivate()
	for _, table := range []string{"wins", "rating"} {
		c.Run(Ada, "leaderboard", Args{"board": table}).WantPublic("Nobody is here")
	}
	if rows := c.Exported(); len(rows) != 1 || rows[0]["rated"] != "false" || rows[0]["counted"] != "false" {
		t.Errorf("exported as %q", rows)
	}
}

func TestCheatIsExcludedAndTheVictimRefunded(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.WinSet(Eve, Ada)
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "restore": "true"}).WantPrivate("nothing to restore")
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID}).WantPrivate("is hidden")
	c.Run(Ada, "stats", nil).WantPrivate("1338")
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "refund": "true", "restore": "true"}).WantPrivate("Choose either")
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "refund": "true"}).WantPrivate("already hidden", "Sets refunded: 1")
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "refund": "true"}).WantPrivate("no rating points left")
	WantNoText(t, c.Run(Eve, "leaderboard", Args{"board": "rating"}).WantPublic("**1500?**", "An admin has hidden"), "to get on it")
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "restore": "true"}).WantPrivate("is back")
	c.Run(Ada, "stats", nil).WantPrivate("1500?")
}

func TestForgettingGivesNoSecondPuzzleAttempt(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.SolvePuzzle(Ada, false)
	c.Press(Ada, c.Run(Ada, "forget", nil).WantPrivate(), "Erase my data")
	c.Run(Ada, "puzzle", nil).WantPrivate("before your data was erased", "<t:")
}

func TestCancelledSetSaysThatItsFirstGameCounts(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.StartSet(Ada, Ben)
	c.Exec(`UPDATE events SET data = '3' WHERE kind = 'start'`) // a deal that three moves finish
	c.Restart()
	for _, player := range []Person{Ada, Ben, Ada} {
		c.Run(player, "move", Args{"move": "A1"}).WantPublic()
	}
	c.Manage(Moderator, "end", Args{"match": c.Latest().ID}).WantPrivate("is cancelled")
	c.WantRedrawn(Message{ID: c.Latest().Board.ID}, "Game 1 still counts")
	if rows := c.Exported(); len(rows) != 1 || rows[0]["rated"] != "false" || rows[0]["counted"] != "true" {
		t.Errorf("exported as %q", rows)
	}
}
