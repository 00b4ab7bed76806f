package admin_test

import (
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestExportBySeasonAndDate(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Beat(Ada, Ben)
	c.Exec(`UPDATE results SET ended_at = 1000000000000`) // in September 2001
	c.Exec(`INSERT INTO guilds (guild_id, season) VALUES ($1, 2)`, c.Place.GuildID)
	c.Beat(Ben, Ada)
	c.Beat(Ben, Eve)

	c.Manage(Moderator, "export", nil).WantPrivate("3 finished games")
	c.Manage(Moderator, "export", Args{"season": "1"}).WantPrivate("1 finished game")
	c.Manage(Moderator, "export", Args{"since": "1. 1. 2002"}).WantPrivate("2 finished games")
	c.Manage(Moderator, "export", Args{"season": "1", "since": "2002-01-01"}).WantPrivate("No finished game fits")
	c.Manage(Moderator, "export", Args{"season": "3"}).WantPrivate("no such season")
	c.Manage(Moderator, "export", Args{"since": "3/4/2002"}).WantPrivate("which is the month")

	c.Exec(`UPDATE events SET at = 'noon' WHERE match_id = $1`, c.Latest().ID)
	c.Manage(Moderator, "export", nil).WantPrivate("2 finished games", "Damaged games left out: 1")
}

func TestTheBotFinishesForgettingAfterARestart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Beat(Ada, Ben)
	if err := c.Bot.Referee.BeginForgetting(t.Context(), Ada.ID); err != nil {
		t.Fatal(err)
	}
	c.Restart()
	c.Eventually("the old match loses her name", func() bool { return c.Latest().Seat(Ada.ID) < 0 })
}
