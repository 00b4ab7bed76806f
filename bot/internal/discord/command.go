package discord

import "github.com/bwmarrin/discordgo"

// Command is discordgo's, with the fields that it lacks.
type Command struct {
	discordgo.ApplicationCommand
	Contexts         []int `json:"contexts,omitempty"`
	IntegrationTypes []int `json:"integration_types,omitempty"`
	Handler          int   `json:"handler,omitempty"` // of an Activity's entry point

	// GuildOnly keeps the command out of direct messages with the bot.
	GuildOnly bool `json:"-"`

	// UserInstall also offers the command wherever someone goes who has added the
	// app to their account. The application must allow that.
	UserInstall bool `json:"-"`
}
