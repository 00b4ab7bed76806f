package rest

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
)

func webhookPath(w discord.Webhook) string { return "/webhooks/" + w.Application + "/" + w.Token }

func replyPath(w discord.Webhook) string { return webhookPath(w) + "/messages/" + w.Message }

// ReplyID returns the id of a webhook's message.
func (c *Client) ReplyID(ctx context.Context, w discord.Webhook) (string, error) {
	return c.write(ctx, request[messageBody]{op: "read reply", method: http.MethodGet, path: replyPath(w), token: w.Token})
}

// EditReply replaces a webhook's message, and returns its id.
func (c *Client) EditReply(ctx context.Context, w discord.Webhook, m discord.Message) (string, error) {
	return c.write(ctx, request[messageBody]{
		op: "edit reply", method: http.MethodPatch, path: replyPath(w), token: w.Token, repeat: true,
		body: newEditBody(m), files: m.Files,
	})
}

// DeleteReply deletes a webhook's message.
func (c *Client) DeleteReply(ctx context.Context, w discord.Webhook) error {
	return request[noBody]{op: "delete reply", method: http.MethodDelete, path: replyPath(w), token: w.Token}.call(ctx, c, nil)
}

// FollowUp adds a message after the first answer. Straight after
// [Client.Defer] it fills in the placeholder instead, and is public if that is.
func (c *Client) FollowUp(ctx context.Context, w discord.Webhook, m discord.Message) (Sent, error) {
	var result struct {
		ID    string                 `json:"id"`
		Flags discordgo.MessageFlags `json:"flags"`
	}
	err := request[messageBody]{
		op: "follow up", method: http.MethodPost, path: webhookPath(w), token: w.Token,
		repeat: m.Private, // a private answer is better had twice than lost
		body:   newAnswerBody(m), files: m.Files,
	}.call(ctx, c, &result)
	return Sent{result.ID, result.Flags&discordgo.MessageFlagsEphemeral != 0}, err
}
