package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

func TestUserInstallsFollowTheApplication(t *testing.T) {
	const guild = "300000000000000001"
	for _, c := range []struct {
		allowed                   bool
		guild, advice, registered string
	}{
		{false, "", "off. To play in any chat, tick User Install", "nim [0 1] [0]; nim-admin [0] [0]; Challenge to Nim [0 1] [0]; "},
		{true, "", "https://discord.com/oauth2/authorize?client_id=" + discordtest.AppID + "&scope=applications.commands&integration_type=1\n",
			"nim [0 1 2] [0 1]; nim-admin [0] [0]; Challenge to Nim [0 1 2] [0 1]; "},
		{true, guild, "off, because DISCORD_GUILD_ID", "nim [] []; nim-admin [] []; Challenge to Nim [] []; "},
	} {
		h := newHostOn(t, discordtest.Options{UserInstall: c.allowed})
		check := h.command("check")
		check.Env = append(check.Env, "DISCORD_GUILD_ID="+c.guild)
		if out, err := check.Output(); err != nil || !strings.Contains(string(out), "Any chat: "+c.advice) {
			t.Errorf("check: %v, want %q in:\n%s", err, c.advice, out)
		}
		h.start("DISCORD_GUILD_ID=" + c.guild)
		var got strings.Builder
		for _, command := range h.discord.Commands(c.guild) {
			fmt.Fprintf(&got, "%s %v %v; ", command.Name, command.Contexts, command.IntegrationTypes)
		}
		if got.String() != c.registered {
			t.Errorf("registered %q, want %q", &got, c.registered)
		}
	}
}
