package bot_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/words"
)

func TestAPersonWhomDiscordDoesNotDescribeIsNeverDropped(t *testing.T) {
	t.Parallel()
	c, tried := NewChannel(t), 0
	admin := Person{ID: "74", Name: "Max", Permissions: discordtest.ManageGuild}
	for _, command := range c.Bot.Server.Commands {
		for _, option := range command.Options {
			if option.Type == discordgo.ApplicationCommandOptionUser {
				tried++
				c.Act(admin, func(a discordtest.Actor) (*discordtest.Interaction, error) {
					return a.WithoutResolved().Command(command.Group()+" "+command.Name, Args{option.Name: Ben.ID})
				}).WantPrivate("who that person is")
			}
		}
	}
	if shown := c.As(Eve).Messages(); tried < 4 || len(shown) > 0 {
		t.Errorf("tried %d options, and the channel shows %v", tried, shown)
	}
}

func TestAChoiceOfAnotherReleaseIsRefused(t *testing.T) {
	t.Parallel()
	c, tried := NewChannel(t), 0
	admin := Person{ID: "74", Name: "Max", Permissions: discordtest.ManageGuild}
	for _, command := range c.Bot.Server.Commands {
		for _, option := range command.Options {
			if len(option.Choices) > 0 {
				tried++
				data := fmt.Appendf(nil, `{"type":1,"name":%q,"options":[{"type":1,"name":%q,"options":[{"type":3,"name":%q,"value":"3h"}]}]}`,
					command.Group(), command.Name, option.Name)
				c.Act(admin, func(a discordtest.Actor) (*discordtest.Interaction, error) {
					return a.Raw(discordtest.CommandInteraction, "", data)
				}).WantPrivate(words.In("en").Say("refusal.outdated", nil))
			}
		}
	}
	if shown := c.As(Eve).Messages(); tried < 10 || len(shown) > 0 {
		t.Errorf("tried %d options, and the channel shows %v", tried, shown)
	}
}

func TestHelpLinksThePrivacyPolicy(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	if help := c.Run(Ada, "help", nil).WantPrivate(); strings.Contains(help.Content, "](<") {
		t.Errorf("a link without PRIVACY_URL:\n%s", help.Content)
	}
	longest := ("https://example.org/a_(b)?c&d=" + strings.Repeat("e", 200))[:200]
	c.PrivacyURL = longest
	c.Restart()
	for _, locale := range []string{"en-US", "pl", "cs"} {
		c.Run(Person{ID: Ada.ID, Name: Ada.Name, Locale: locale}, "help", nil).WantPrivate("](<" + longest + ">)")
	}
}
