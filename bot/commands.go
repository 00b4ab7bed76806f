package bot

import (
	"cmp"
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
)

// The most that the text options take. A position of 26 boards with long rules needs the room.
const (
	longestPosition = 6000
	longestMove     = 60
)

// A command is a subcommand: how it is registered and how it is served.
type command struct {
	group, name string
	route       route
	options     []discord.Option
}

func (b *Bot) allCommands() []command {
	nim := func(name string, route route, options ...discord.Option) command {
		return command{"nim", name, route, options}
	}
	return []command{
		nim("play", route{handle: b.play, costly: true},
			notation("game"), choice("level", "easy", "medium", "hard", "perfect"), choice("first", "me", "bot", "random")),
		nim("challenge", route{handle: b.challenge, costly: true},
			user("opponent"), notation("game"), choice("first", "me", "opponent", "random"), choice("clock", "30s", "2m", "10m", "1d")),
		nim("move", route{handle: b.typeMove},
			discord.Option{Type: discord.StringOption, Name: "move", Required: true, MaxLength: longestMove}),
		nim("board", route{handle: b.repost}),
		nim("resign", route{handle: b.resign}),
		nim("hint", route{handle: b.hint}),
		nim("explain", route{handle: b.explain, costly: true}, notation("position")),
		nim("leaderboard", route{handle: b.leaderboard}, choice("board", "wins")),
		nim("help", route{handle: b.help}),
	}
}

func notation(name string) discord.Option {
	return discord.Option{Type: discord.StringOption, Name: name, Autocomplete: true, MaxLength: longestPosition}
}

func user(name string) discord.Option { return discord.Option{Type: discord.UserOption, Name: name} }

func choice(name string, values ...string) discord.Option {
	option := discord.Option{Type: discord.StringOption, Name: name}
	for _, value := range values {
		option.Choices = append(option.Choices, discord.Choice{Value: value})
	}
	return option
}

// registration returns the commands as Discord wants them, worded from the catalogue.
func (b *Bot) registration() []discord.Command {
	describe := present.In("en").Describe
	groups := []discord.Command{{Name: "nim", Description: describe("nim")}}
	for _, c := range b.allCommands() {
		for i := range c.options {
			option := &c.options[i]
			path := c.name + "." + option.Name
			option.Description = describe(path)
			for j, choice := range option.Choices {
				option.Choices[j].Name = describe(path + "." + choice.Value)
			}
		}
		group := &groups[slices.IndexFunc(groups, func(g discord.Command) bool { return g.Name == c.group })]
		group.Options = append(group.Options, discord.Option{
			Type: discord.Subcommand, Name: c.name, Description: describe(c.name), Options: c.options,
		})
	}
	return groups
}

// option returns a text option, or its default.
func (r *request) option(name, otherwise string) string {
	return cmp.Or(r.Options.String(name), otherwise)
}

func (b *Bot) suggest(_ context.Context, r *request) (reply, error) {
	return reply{choices: r.voice.Suggestions(r.Options.String(r.Focused), r.Focused == "game")}, nil
}

func (b *Bot) help(_ context.Context, r *request) (reply, error) {
	return private(r.voice.Help(r.GuildID != "")), nil
}
