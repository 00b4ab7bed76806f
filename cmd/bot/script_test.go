package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// Each script has a Discord of its own at $DISCORD_API_URL, which accepts $GOOD_TOKEN.
// With DISCORD_GUILD_ID=404 a start ends once it has opened the database.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			discord, err := discordtest.Start(discordtest.Options{})
			if err != nil {
				return err
			}
			env.Defer(discord.Close)
			discord.SetFault(refuseServer404)
			env.Setenv("DISCORD_API_URL", discord.URL())
			env.Setenv("GOOD_TOKEN", discord.Token())
			return nil
		},
	})
}
