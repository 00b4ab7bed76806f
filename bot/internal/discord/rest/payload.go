package rest

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
)

// messageBody is a message with the settings of the call that sends it.
type messageBody struct {
	discord.Message
	AllowedMentions allowedMentions        `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags `json:"flags,omitempty"`
	Nonce           string                 `json:"nonce,omitempty"`
	EnforceNonce    bool                   `json:"enforce_nonce,omitempty"`
}

type allowedMentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
}

const longestContent = 2000

// linkCommands has later messages show each registered subcommand that they name as code, such as `/nim play`, as a mention that can be pressed.
func (c *Client) linkCommands(registered []discord.Command) {
	escapes := []string{`\\`, `\\`, "\\`", "\\`"} // an escaped backtick, as in a name, begins no code
	var pairs []string
	for _, command := range registered {
		for _, sub := range command.Options {
			name := "/" + command.Name + " " + sub.Name
			mention := "<" + name + ":" + command.ID + ">"
			pairs = append(pairs, "`"+name+"`", mention, "`"+name+" ", mention+" `")
		}
	}
	if len(pairs) > 0 { // else an old scope was cleared
		c.links.Store(strings.NewReplacer(append(escapes, pairs...)...))
	}
}

// newMessageBody is m as an edit or a channel message, neither of which can be private.
// Its lists are never null, because Discord would then keep what the message had before.
func (c *Client) newMessageBody(m discord.Message) *messageBody {
	if links := c.links.Load(); links != nil && strings.Contains(m.Content, "`/") {
		if linked := links.Replace(m.Content); len(utf16.Encode([]rune(linked))) <= longestContent {
			m.Content = linked
		}
	}
	m.Rows, m.Files = append([]discord.Component{}, m.Rows...), append([]discord.File{}, m.Files...)
	m.Rows = slices.DeleteFunc(m.Rows, func(row discord.Component) bool { return len(row.Components) == 0 })
	for i := range m.Files {
		m.Files[i].Index = i
	}
	return &messageBody{Message: m, AllowedMentions: allowedMentions{Users: slices.Compact(slices.Sorted(slices.Values(m.Ping)))}}
}

// newAnswerBody is m as a new message in answer to an interaction.
func (c *Client) newAnswerBody(m discord.Message) *messageBody {
	b := c.newMessageBody(m)
	b.Flags = visibility(m.Private)
	return b
}

// newEditBody is m as an edit. It allows the mentions in m: an edit notifies nobody, and
// Discord may show a mention that is not allowed as an unknown user.
func (c *Client) newEditBody(m discord.Message) *messageBody {
	m.Ping = nil
	for _, rest := range strings.Split(m.Content, "<@")[1:] {
		if id, _, closed := strings.Cut(rest, ">"); closed && id != "" && strings.Trim(id, "0123456789") == "" {
			m.Ping = append(m.Ping, id)
		}
	}
	return c.newMessageBody(m)
}

func visibility(private bool) discordgo.MessageFlags {
	if private {
		return discordgo.MessageFlagsEphemeral
	}
	return 0
}

// callbackBody is the first answer to an interaction.
type callbackBody struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
}

type deferBody struct {
	Flags discordgo.MessageFlags `json:"flags,omitempty"`
}

type suggestBody struct {
	Choices []discordgo.ApplicationCommandOptionChoice `json:"choices"`
}

// withID is any object of Discord's of which only the id matters.
type withID struct {
	ID string `json:"id"`
}
