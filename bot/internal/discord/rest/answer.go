package rest

import (
	"context"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
)

const answerWindow = 3 * time.Second

// callback is an interaction's first answer: there is one, within answerWindow.
func callback(op string, in *discord.Interaction, kind discordgo.InteractionResponseType, data any, files []discord.File) request {
	return request{
		op:     op,
		method: http.MethodPost,
		path:   "/interactions/" + in.ID + "/" + in.Token() + "/callback",
		token:  in.Token(),
		expiry: in.Received.Add(answerWindow),
		repeat: true, // Discord takes only one
		body:   &callbackBody{Type: kind, Data: data},
		files:  files,
	}
}

// Sent is a new message. Of one that was meant to be private, Discord may tell nothing.
type Sent struct {
	ID      string
	Private bool // which a server can force
}

// Reply answers an interaction with a new message.
func (c *Client) Reply(ctx context.Context, in *discord.Interaction, m discord.Message) (Sent, error) {
	r := callback("reply", in, discordgo.InteractionResponseChannelMessageWithSource, c.newAnswerBody(m), m.Files)
	if !m.Private {
		r.path += "?with_response=true"
	}
	var result struct {
		Interaction struct {
			Private bool `json:"response_message_ephemeral"`
		} `json:"interaction"`
		Resource struct {
			Message withID `json:"message"`
		} `json:"resource"`
	}
	err := r.call(ctx, c, &result)
	return Sent{result.Resource.Message.ID, result.Interaction.Private}, err
}

// Update answers an interaction that has a MessageID by replacing that message.
func (c *Client) Update(ctx context.Context, in *discord.Interaction, m discord.Message) error {
	return callback("update", in, discordgo.InteractionResponseUpdateMessage, c.newEditBody(m), m.Files).call(ctx, c, nil)
}

// Defer answers with a placeholder for [Client.EditReply] to fill in.
// Whether it is private cannot change later.
func (c *Client) Defer(ctx context.Context, in *discord.Interaction, private bool) error {
	data := &deferBody{Flags: visibility(private)}
	return callback("defer", in, discordgo.InteractionResponseDeferredChannelMessageWithSource, data, nil).call(ctx, c, nil)
}

// DeferUpdate answers an interaction that has a MessageID with no visible
// change. That message becomes the one that [Client.EditReply] replaces.
func (c *Client) DeferUpdate(ctx context.Context, in *discord.Interaction) error {
	return callback("defer update", in, discordgo.InteractionResponseDeferredMessageUpdate, nil, nil).call(ctx, c, nil)
}

// Form answers a command or a press by opening a form.
func (c *Client) Form(ctx context.Context, in *discord.Interaction, f discord.Form) error {
	return callback("open form", in, discordgo.InteractionResponseModal, &f, nil).call(ctx, c, nil)
}

// Suggest answers an autocomplete interaction with up to 25 choices.
func (c *Client) Suggest(ctx context.Context, in *discord.Interaction, choices []discordgo.ApplicationCommandOptionChoice) error {
	data := &suggestBody{Choices: append([]discordgo.ApplicationCommandOptionChoice{}, choices...)}
	return callback("suggest", in, discordgo.InteractionApplicationCommandAutocompleteResult, data, nil).call(ctx, c, nil)
}

func webhookPath(w discord.Webhook) string { return "/webhooks/" + w.Application + "/" + w.Token }

// onReply is a call about a webhook's message.
func onReply(op, method string, w discord.Webhook) request {
	return request{op: op, method: method, path: webhookPath(w) + "/messages/" + w.Message, token: w.Token, repeat: true}
}

// ReplyID returns the id of a webhook's message.
func (c *Client) ReplyID(ctx context.Context, w discord.Webhook) (string, error) {
	return onReply("read reply", http.MethodGet, w).callForID(ctx, c)
}

// EditReply replaces a webhook's message, and returns its id.
func (c *Client) EditReply(ctx context.Context, w discord.Webhook, m discord.Message) (string, error) {
	r := onReply("edit reply", http.MethodPatch, w)
	r.body, r.files = c.newEditBody(m), m.Files
	return r.callForID(ctx, c)
}

// DeleteReply deletes a webhook's message.
func (c *Client) DeleteReply(ctx context.Context, w discord.Webhook) error {
	return onReply("delete reply", http.MethodDelete, w).call(ctx, c, nil)
}

// FollowUp adds a message after the first answer. Straight after
// [Client.Defer] it fills in the placeholder instead, and is public if that is.
func (c *Client) FollowUp(ctx context.Context, w discord.Webhook, m discord.Message) (Sent, error) {
	var result struct {
		ID    string                 `json:"id"`
		Flags discordgo.MessageFlags `json:"flags"`
	}
	err := request{
		op: "follow up", method: http.MethodPost, path: webhookPath(w), token: w.Token,
		repeat: m.Private, // a private answer is better had twice than lost
		body:   c.newAnswerBody(m), files: m.Files,
	}.call(ctx, c, &result)
	return Sent{result.ID, result.Flags&discordgo.MessageFlagsEphemeral != 0}, err
}
