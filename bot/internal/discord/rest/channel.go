package rest

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
)

func messagesPath(channelID string) string { return "/channels/" + channelID + "/messages" }

// Send posts a public message and returns its id.
func (c *Client) Send(ctx context.Context, channelID string, m discord.Message) (string, error) {
	return c.send(ctx, channelID, m, m.Nonce != "")
}

// SendOnce is [Client.Send] without its repeats after a server's error, which hold up the channel's other posts for seconds.
func (c *Client) SendOnce(ctx context.Context, channelID string, m discord.Message) (string, error) {
	return c.send(ctx, channelID, m, false)
}

// send posts anew if the message that a nonce stands for has been deleted, since Discord then refuses that nonce.
// Each nonce follows from the one before, so a later repeat finds the new post too.
func (c *Client) send(ctx context.Context, channelID string, m discord.Message, repeat bool) (string, error) {
	body := c.newMessageBody(m)
	r := request{op: "send message", method: http.MethodPost, path: messagesPath(channelID), repeat: repeat, body: body, files: m.Files}
	body.Nonce, body.EnforceNonce = m.Nonce, m.Nonce != ""
	if m.Silent {
		body.Flags = discordgo.MessageFlagsSuppressNotifications
	}
	for attempt := 1; ; attempt++ {
		id, err := r.callForID(ctx, c)
		failure, _ := errors.AsType[*Error](err)
		if failure == nil || failure.Code != unknownMessage || m.Nonce == "" || m.Once || attempt == attempts {
			return id, err
		}
		body.Nonce = fmt.Sprintf("%.12x", sha256.Sum256([]byte(body.Nonce)))
	}
}

// Edit replaces a public message of the bot's, of any age.
func (c *Client) Edit(ctx context.Context, channelID, messageID string, m discord.Message) error {
	route := messagesPath(channelID)
	return request{
		op: "edit message", method: http.MethodPatch, path: route + "/" + messageID, route: route,
		body: c.newEditBody(m), files: m.Files,
	}.call(ctx, c, nil)
}

// Delete deletes a public message of the bot's.
func (c *Client) Delete(ctx context.Context, channelID, messageID string) error {
	route := messagesPath(channelID)
	return request{op: "delete message", method: http.MethodDelete, path: route + "/" + messageID, route: route, repeat: true}.call(ctx, c, nil)
}

type threadBody struct {
	Name           string                `json:"name"`
	Type           discordgo.ChannelType `json:"type"`
	ArchiveMinutes int                   `json:"auto_archive_duration"`
}

// StartThread makes a public thread in a channel and returns its id. The name has at most 100 characters.
// Discord archives the thread, and then refuses edits in it, after an hour without a post or, if it must
// outlast longer silences, a week. A thread has no nonce, so a call in doubt is not repeated.
func (c *Client) StartThread(ctx context.Context, channelID, name string, longestSilence time.Duration) (string, error) {
	life := time.Hour
	if longestSilence >= life {
		life = 7 * 24 * time.Hour
	}
	return request{
		op: "start thread", method: http.MethodPost, path: "/channels/" + channelID + "/threads",
		body: &threadBody{Name: name, Type: discordgo.ChannelTypeGuildPublicThread, ArchiveMinutes: int(life.Minutes())},
	}.callForID(ctx, c)
}
