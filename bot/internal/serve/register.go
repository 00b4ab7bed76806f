package serve

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/words"
)

// The most that the text options take. A position of 26 boards with long rules needs the room.
const (
	longestPosition = 6000
	longestMatchID  = 20
)

// An Option is an argument of a command. The functions below make each kind.
type Option = *discordgo.ApplicationCommandOption

// Required makes an option one that the user must give.
func Required(option Option) Option {
	option.Required = true
	return option
}

// Text is an option of free text.
func Text(name string, longest int) Option {
	return &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionString, Name: name, MaxLength: longest}
}

// MatchID is an option that names a match.
func MatchID(name string) Option { return Text(name, longestMatchID) }

// Integer is an option that takes a whole number from least to most. Discord would take a most of 0 for none.
func Integer(name string, least, most int) Option {
	return &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionInteger, Name: name, MinValue: new(float64(least)), MaxValue: float64(most)}
}

// YesOrNo is an option that is true or false.
func YesOrNo(name string) Option {
	return &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionBoolean, Name: name}
}

// Notation is an option that takes a position, and makes suggestions as it is typed.
func Notation(name string) Option {
	return &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionString, Name: name, Autocomplete: true, MaxLength: longestPosition}
}

// User is an option that names a person.
func User(name string) Option {
	return &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionUser, Name: name}
}

// Choice is an option with fixed values. A command with any other is refused before its handler runs.
func Choice[T ~string](name string, values ...T) Option {
	option := &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionString, Name: name}
	for _, value := range values {
		option.Choices = append(option.Choices, &discordgo.ApplicationCommandOptionChoice{Value: string(value)})
	}
	return option
}

// Group returns the name of the command that c is under.
func (c Command) Group() string {
	if c.Admin {
		return "nim-admin"
	}
	return "nim"
}

// Registration returns the commands as Discord wants them.
func (s *Server) Registration() []discord.Command {
	groups := []discord.Command{
		{ApplicationCommand: discordgo.ApplicationCommand{Name: "nim"}},
		{ApplicationCommand: discordgo.ApplicationCommand{Name: "nim-admin", DefaultMemberPermissions: new(int64(discord.ManageGuild))}, GuildOnly: true},
	}
	for i := range groups {
		group := &groups[i]
		english, others := describe(nil, group.Name)
		group.Type, group.Description, group.DescriptionLocalizations = discordgo.ChatApplicationCommand, english, &others
		for _, c := range s.Commands {
			if c.Group() == group.Name {
				group.Options = append(group.Options, c.described())
			}
		}
	}
	for _, c := range s.Commands {
		if c.OnMember {
			english, others := describe(c.book, c.Name+".member")
			groups = append(groups, discord.Command{ApplicationCommand: discordgo.ApplicationCommand{Type: discordgo.UserApplicationCommand, Name: english, NameLocalizations: &others}})
		}
	}
	return groups
}

func (c Command) described() Option {
	for _, option := range c.Options {
		path := c.Name + "." + option.Name
		option.Description, option.DescriptionLocalizations = describe(c.book, path)
		for _, choice := range option.Choices {
			if choice.Name == "" {
				choice.Name, choice.NameLocalizations = describe(c.book, fmt.Sprint(path, ".", choice.Value))
			}
		}
	}
	subcommand := &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionSubCommand, Name: c.Name, Options: c.Options}
	subcommand.Description, subcommand.DescriptionLocalizations = describe(c.book, c.Name)
	return subcommand
}

// describe words a part of a command in English and in the other languages.
// Names stay English, so that a command is the same for everyone in a channel.
func describe(book *words.Book, path string) (english string, others map[discordgo.Locale]string) {
	others = make(map[discordgo.Locale]string)
	for _, language := range words.Languages()[1:] {
		others[discordgo.Locale(language)] = book.In(language).Describe(path)
	}
	return book.In("en").Describe(path), others
}
