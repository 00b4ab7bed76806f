package discord

import (
	"context"
	"errors"
	"net/http"
)

func messagesPath(channelID string) string { return "/channels/" + channelID + "/messages" }

// Send posts a public message and returns its id. If replyTo is not empty the
// message replies to that one, unless it is gone or the bot may not read it.
func (c *Client) Send(ctx context.Context, channelID, replyTo string, m Message) (string, error) {
	r := request[messageBody]{op: "send message", method: http.MethodPost, path: messagesPath(channelID), body: m.body(), file: m.File}
	r.body.Nonce, r.body.EnforceNonce = m.Nonce, m.Nonce != ""
	if replyTo == "" {
		return c.write(ctx, r)
	}
	r.body.Reference = &reference{MessageID: replyTo}
	id, err := c.write(ctx, r)
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Code == codeNoHistory {
		return c.Send(ctx, channelID, "", m)
	}
	return id, err
}

// Edit replaces a public message of the bot's, of any age.
func (c *Client) Edit(ctx context.Context, channelID, messageID string, m Message) error {
	route := messagesPath(channelID)
	return request[messageBody]{
		op: "edit message", method: http.MethodPatch, path: route + "/" + messageID, route: route,
		body: m.body(), file: m.File,
	}.call(ctx, c, nil)
}

// Delete removes a public message of the bot's.
func (c *Client) Delete(ctx context.Context, channelID, messageID string) error {
	route := messagesPath(channelID)
	return request[noBody]{op: "delete message", method: http.MethodDelete, path: route + "/" + messageID, route: route}.call(ctx, c, nil)
}
