package bot

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee"
)

// The most that the text options take. A position of 26 boards with long rules needs the room.
const (
	longestPosition = 6000
	longestMatchID  = 20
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
	admin := func(name string, handle handler, options ...discord.Option) command {
		return command{"nim-admin", name, route{handle: handle, costly: true, admin: true}, options}
	}
	return []command{
		nim("play", route{handle: b.play, costly: true},
			notation("game"), choice("level", "easy", "medium", "hard", "perfect"), choice("first", "me", "bot", "random")),
		nim("challenge", route{handle: b.challenge, costly: true},
			user("opponent"), notation("game"), choice("first", "me", "opponent", "random"), choice("clock", "30s", "2m", "10m", "1d"),
			yesOrNo("rated")),
		nim("move", route{handle: b.typeMove}, required(text("move", longestMove))),
		nim("board", route{handle: b.repost, costly: true}),
		nim("resign", route{handle: b.resign}),
		nim("hint", route{handle: b.hint}),
		nim("explain", route{handle: b.explain, costly: true, heavy: true}, notation("position"), choice("view", present.Views()...)),
		nim("review", route{handle: b.review, costly: true, heavy: true}, text("match", longestMatchID)),
		nim("puzzle", route{handle: b.puzzle, costly: true}),
		nim("leaderboard", route{handle: b.leaderboard, costly: true}, choice("board", referee.Tables()...)),
		nim("stats", route{handle: b.stats, costly: true, heavy: true}, user("user")),
		nim("help", route{handle: b.help}),
		nim("forget", route{handle: b.askForget}),

		admin("end", b.end, text("match", longestMatchID), user("user")),
		admin("exclude", b.exclude, required(user("user")), yesOrNo("restore")),
		admin("season", b.askEndSeason),
		admin("language", b.language, required(choice("language", append(present.Languages(), autoLanguage)...))),
		admin("export", b.export),
	}
}

func required(option discord.Option) discord.Option {
	option.Required = true
	return option
}

func text(name string, longest int) discord.Option {
	return discord.Option{Type: discord.StringOption, Name: name, MaxLength: longest}
}

func yesOrNo(name string) discord.Option { return discord.Option{Type: discord.BoolOption, Name: name} }

func notation(name string) discord.Option {
	return discord.Option{Type: discord.StringOption, Name: name, Autocomplete: true, MaxLength: longestPosition}
}

func user(name string) discord.Option { return discord.Option{Type: discord.UserOption, Name: name} }

func choice[T ~string](name string, values ...T) discord.Option {
	option := discord.Option{Type: discord.StringOption, Name: name}
	for _, value := range values {
		option.Choices = append(option.Choices, discord.Choice{Value: string(value)})
	}
	return option
}

// registration returns the commands as Discord wants them, worded from the catalogue.
func (b *Bot) registration() []discord.Command {
	groups := []discord.Command{{Name: "nim"}, {Name: "nim-admin", Permissions: discord.ManageGuild, GuildOnly: true}}
	for i := range groups {
		groups[i].Description, groups[i].Descriptions = describe(groups[i].Name)
	}
	for _, c := range b.allCommands() {
		for i := range c.options {
			option := &c.options[i]
			path := c.name + "." + option.Name
			option.Description, option.Descriptions = describe(path)
			for j, choice := range option.Choices {
				option.Choices[j].Name, option.Choices[j].Names = describe(path + "." + choice.Value)
			}
		}
		group := &groups[slices.IndexFunc(groups, func(g discord.Command) bool { return g.Name == c.group })]
		subcommand := discord.Option{Type: discord.Subcommand, Name: c.name, Options: c.options}
		subcommand.Description, subcommand.Descriptions = describe(c.name)
		group.Options = append(group.Options, subcommand)
	}
	return groups
}

// describe words a part of a command in English and in the other languages.
// Names stay English, so that a command is the same for everyone in a channel.
func describe(path string) (english string, others discord.Translations) {
	others = make(discord.Translations)
	for _, language := range present.Languages()[1:] {
		others[language] = present.In(language).Describe(path)
	}
	return present.In("en").Describe(path), others
}
