package bottest

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

var Moderator = Person{ID: "74", Name: "Mo", Permissions: discordtest.ManageGuild}

// Manage runs a subcommand of /nim-admin.
func (c Channel) Manage(who Person, command string, options Args) Answer {
	c.T.Helper()
	return c.Act(who, func(a discordtest.Actor) (*discordtest.Interaction, error) {
		return a.Command("nim-admin "+command, options)
	})
}

// Exported returns the rows of the server's export, by column name.
func (c Channel) Exported() (rows []map[string]string) {
	c.T.Helper()
	files := c.Manage(Moderator, "export", nil).WantPrivate("finished game").Files
	if len(files) != 1 || !strings.HasSuffix(files[0].Name, ".csv") {
		c.T.Fatalf("want one CSV file, got %v", files)
	}
	data, marked := bytes.CutPrefix(files[0].Data, []byte("\uFEFF"))
	if !marked {
		c.T.Error("the export has no byte-order mark")
	}
	records := Must(csv.NewReader(bytes.NewReader(data)).ReadAll())(c.T)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func Speaking(who Person, locale string) Person {
	who.Locale = locale
	return who
}

func NewPolishChannel(t *testing.T) Channel {
	t.Helper()
	return NewWorld(t).In(discordtest.Channel{ID: "91", GuildID: "81", GuildLocale: "pl"})
}

// Newcomer introduces a person to Discord.
func (w *World) Newcomer(id int, name string) Person {
	p := Person{ID: strconv.Itoa(id), Name: name}
	w.Discord.AddUsers(p)
	return p
}

// Erase has a player forgotten, without a word through Discord.
func (w *World) Erase(player string) {
	w.T.Helper()
	Must(0, w.Bot.Referee.BeginForgetting(w.T.Context(), player))(w.T)
	Must(0, w.Bot.Store.FinishForgetting(w.T.Context(), player))(w.T)
}
