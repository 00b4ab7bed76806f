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
		c.Resign(Ben, "wins", "-# Not counted for the wins table: a player made no move.")
	}
	WantText(t, c.TakeTurns(c.Start(Ada, Ben, "1 1 take 1"), Ada), "Your move")
	c.Run(Ben, "move", Args{"move": "B1"}).WantPublic("never had to choose")
	c.Run(Ada, "leaderboard", nil).WantPublic("Nobody is here")
}

func TestACheatWhoIsForgottenStillOwesTheRefund(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.WinSet(Eve, Ada)
	c.WinSet(Ben, Ada)
	c.Erase(Eve.ID)
	c.Erase(Ben.ID)
	question := c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "refund": "true"}).WantPrivate()
	c.Press(Moderator, question, "Exclude").WantUpdate("Eve is hidden", "Sets refunded: 1")
	if faults := Must(c.Bot.Archive.Verify(t.Context()))(t).Faults; len(faults) > 0 {
		t.Error(faults)
	}
}

func TestAnExcludedPlayerPlaysNoRatedSet(t *testing.T) {
	t.Parallel()
	c, rated := NewChannel(t), func(opponent Person) Args { return Args{"opponent": opponent.ID, "rated": "true"} }
	earlier := c.Run(Eve, "challenge", rated(Ben)).WantPublic()
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID}).WantPrivate("only unrated games")
	c.Press(Ben, earlier, "Accept").WantPrivate("excluded your opponent")
	c.Run(Eve, "challenge", rated(Ada)).WantPrivate("excluded you")
	c.Run(Eve, "challenge", Args{"rated": "true"}).WantPrivate("excluded you")
	c.Run(Ada, "challenge", rated(Eve)).WantPrivate("excluded your opponent")
	c.Press(Eve, c.Run(Ada, "challenge", Args{"rated": "true"}).WantPublic(), "Accept").WantPrivate("excluded you")
	c.Run(Ada, "stats", Args{"user": Eve.ID}).WantPrivate("An admin has hidden Eve")
}

func TestAnExclusionSaysThatARatedSetGoesOn(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	refund := func(text string) Message {
		return c.Press(Moderator, c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "refund": "true"}).WantPrivate(), "Exclude").WantUpdate(text)
	}
	c.WinSet(Eve, Ada)
	c.StartSet(Eve, Ben)
	refund("(match " + c.Latest().ID + ") goes on")
	c.Resign(Ben)
	c.Resign(Ben)
	WantNoText(t, refund("Sets refunded: 1"), "goes on")
	c.Run(Ben, "stats", nil).WantPrivate("1500?")
}

func TestASetSaysInWhichSeasonItCounted(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	WantNoText(t, c.WinSet(Ada, Eve), "season")
	c.StartSet(Ada, Ben)
	c.Press(Moderator, c.Manage(Moderator, "season", nil).WantPrivate(), "Start a new season")
	c.Resign(Ben)
	c.WantRedrawn(c.Resign(Ben), "counted in season 1")
}

func TestCheatIsExcludedAndTheVictimRefunded(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.WinSet(Eve, Ada)
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "restore": "true"}).WantPrivate("nothing to restore")
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID}).WantPrivate("is hidden")
	c.Run(Ada, "stats", nil).WantPrivate("1338")
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "refund": "true", "restore": "true"}).WantPrivate("Choose either")
	question := c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "refund": "true"}).WantPrivate("not undo this", "opponents get back")
	c.Run(Ada, "stats", nil).WantPrivate("1338")
	c.Press(Moderator, question, "Exclude").WantUpdate("Eve is already hidden", "Sets refunded: 1")
	c.Press(Moderator, question, "Exclude").WantUpdate("no rating points left")
	WantNoText(t, c.Run(Eve, "leaderboard", Args{"board": "rating"}).WantPublic("**1500?**", "An admin has hidden"), "to get on it")
	c.Manage(Moderator, "exclude", Args{"user": Eve.ID, "restore": "true"}).WantPrivate("is back")
	c.Run(Ada, "stats", nil).WantPrivate("1500?")
}

func TestForgettingGivesNoSecondPuzzleAttempt(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.SolvePuzzle(Ada, false)
	c.Press(Ada, c.Run(Ada, "forget", nil).WantPrivate("passed lessons", "lose their **Results**"), "Erase my data")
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
	c.Press(Moderator, c.Manage(Moderator, "end", Args{"match": c.Latest().ID}).WantPrivate(), "Cancel the match").WantUpdate("is cancelled")
	c.WantRedrawn(Message{ID: c.Latest().Board.ID}, "Game 1 still counts")
	if rows := c.Exported(); len(rows) != 1 || rows[0]["rated"] != "false" || rows[0]["counted"] != "true" {
		t.Errorf("exported as %q", rows)
	}
}
