package admin_test

import (
	"encoding/json"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestAdminCommandsNeedManageServer(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	if _, err := c.As(Ada).Command("nim-admin export", nil); err == nil {
		t.Error("the commands are registered for everyone")
	}
	for _, name := range []string{"end", "exclude", "season", "language", "export"} {
		c.Act(Ada, func(a discordtest.Actor) (*discordtest.Interaction, error) {
			data := `{"id":"1","type":1,"name":"nim-admin","options":[{"type":1,"name":"` + name + `"}]}`
			return a.Raw(discordtest.CommandInteraction, "", json.RawMessage(data))
		}).WantPrivate("Manage Server")
	}
	question, demoted := c.Manage(Moderator, "season", nil).WantPrivate(), Moderator
	demoted.Permissions = 0
	c.Press(demoted, question, "Start a new season").WantPrivate("Manage Server")
	c.Manage(Person{ID: "75", Name: "Owner", Permissions: discordtest.Administrator}, "season", nil).WantPrivate("End season 1?")
}

func TestAdminEndsAMatch(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Manage(Moderator, "end", nil).WantPrivate("Give either")
	c.Manage(Moderator, "end", Args{"user": Ada.ID}).WantPrivate("no match going")
	board := c.Start(Ada, Ben, "3")
	id := Args{"match": c.Latest().ID}
	c.In(discordtest.Channel{ID: "93", GuildID: "82"}).Manage(Moderator, "end", id).WantPrivate("do not know that match")
	c.Press(Moderator, c.Manage(Moderator, "end", id).WantPrivate("cannot be undone"), "Cancel the match").WantUpdate("is cancelled")
	WantControls(t, c.WantRedrawn(board, "An admin cancelled"))

	c.StartSet(Ada, Ben)
	board = c.Resign(Ben)
	there := c.In(discordtest.Channel{ID: "92", GuildID: "81"})
	there.Press(Moderator, there.Manage(Moderator, "end", Args{"user": Ben.ID}).WantPrivate("is not rated"), "Cancel the match").WantUpdate("is cancelled")
	WantText(t, c.WantRedrawn(board, "An admin cancelled"), "Game 1: Ada won", "The set is not rated")
	WantNoText(t, c.Run(Ada, "stats", nil).WantPrivate(), "Rating")
}

func TestAdminExcludesAndRestores(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Manage(Moderator, "exclude", Args{"user": discordtest.AppID}).WantPrivate("Bots are not")
	c.Manage(Moderator, "exclude", Args{"user": Ada.ID}).WantPrivate("Ada is hidden")
	c.Beat(Ada, Ben)
	WantNoText(t, c.Run(Ben, "leaderboard", nil).WantPublic("` 1.` Ben"), "Ada")
	c.Manage(Moderator, "exclude", Args{"user": Ada.ID, "restore": "true"}).WantPrivate("Ada is back")
	c.Run(Ben, "leaderboard", nil).WantPublic("` 1.` Ada", "` 2.` Ben")
}

func TestAdminEndsASeason(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.WinSet(Ada, Ben)
	c.Beat(Ada, Ben)
	c.Beat(Ada, Ben)
	c.Press(Moderator, c.Manage(Moderator, "season", nil).WantPrivate(), "Never mind").WantUpdate("Nothing was changed")
	old := c.Run(Ada, "leaderboard", nil).WantPublic("Ada · **2** wins")
	question := c.Manage(Moderator, "season", nil).WantPrivate("End season 1?")
	c.Press(Moderator, question, "Start a new season").WantUpdate("Season 2 has begun")
	c.Press(Moderator, question, "Start a new season").WantPrivate("already ended")

	table := c.Press(Ada, old, "Wins").WantUpdate("Season 2", "Nobody is here")
	table = c.Press(Eve, table, "Season 1").WantUpdate("Season 1, which has ended", "Ada · **2** wins")
	WantNoText(t, table, "to get on it")
	table = c.Press(Ada, table, "Rating").WantUpdate("Season 1", "1662")
	c.Press(Ada, table, "Season 2").WantUpdate("Highest rating", "Nobody is here")
	c.Run(Ada, "stats", nil).WantPrivate("Season 2", "No results")
}

func TestAdminFixesTheLanguage(t *testing.T) {
	t.Parallel()
	c := NewPolishChannel(t)
	c.Manage(Moderator, "language", Args{"language": "cs"}).WantPrivate("Čeština")
	c.Restart()
	c.Run(Ada, "play", nil).WantPublic("Jsi na tahu")
	c.Run(Ada, "help", nil).WantPrivate("Nim in a minute")
	c.Manage(Moderator, "language", Args{"language": "auto"}).WantPrivate("again")
	c.Run(Ben, "challenge", Args{"opponent": Eve.ID}).WantPublic("rzuca ci wyzwanie")
}

func TestExportKeepsNamesAsText(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Manage(Moderator, "export", nil).WantPrivate("No game has finished")
	want := map[string]string{
		"=1+1": "'=1+1", "a;=1": "a;'=1", "@SUM(A1)": "'@SUM(A1)", "-2": "'-2", "007": "'007",
		`Jo "Q", Jr`: `Jo "Q", Jr`, "Żółć Łucja": "Żółć Łucja",
	}
	names := map[string]string{}
	for name := range want {
		winner := c.Newcomer(100+len(names), name)
		names["'"+winner.ID] = name
		c.Beat(winner, Ben)
	}
	c.In(discordtest.Channel{ID: "93", GuildID: "82"}).Beat(Ada, Eve)

	rows := c.Exported()
	if len(rows) != len(want) {
		t.Fatalf("%d rows, want %d", len(rows), len(want))
	}
	for _, row := range rows {
		if name := names[row["winner_id"]]; row["winner"] != want[name] || row["loser"] != "Ben" || row["reason"] != "no-move" {
			t.Errorf("the win of %q is exported as %q", name, row)
		}
	}
	c.In(discordtest.Channel{ID: "92", GuildID: "81", Denied: discordtest.AttachFiles}).Manage(Moderator, "export", nil).WantPrivate("Attach Files")
}
