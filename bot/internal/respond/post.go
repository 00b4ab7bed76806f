package respond

import (
	"cmp"
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
)

// Posted is a public message that has been sent.
type Posted struct {
	rest.Sent
	Webhook discord.Webhook // edits it; zero if it was sent through the channel
	InDoubt bool            // the post failed, but may have arrived: if so, Webhook leads to it
}

// Post sends a new message. The result tells of it only if it is public.
func (r *Responder) Post(ctx context.Context, m discord.Message) (posted Posted, err error) {
	err = r.upload(ctx, m, func(m discord.Message) (err error) {
		if r.in.MessagePrivate && !m.Private && !r.Place().TokensOnly() {
			// An answer would show to everyone else as a reply to a deleted message.
			r.postpone(ctx)
			m.Nonce = cmp.Or(m.Nonce, r.in.ID)
			if posted.ID, err = r.client.Send(ctx, r.in.ChannelID, m); !Unreachable(err) {
				return r.sent(err)
			}
		}
		posted, err = r.answer(ctx, m)
		return err
	})
	return posted, err
}

// Unreachable reports whether a call through a channel failed in a way that a webhook might not.
func Unreachable(err error) bool {
	return errors.Is(err, rest.ErrNoAccess) || errors.Is(err, rest.ErrGone)
}

// answer sends a new message by the interaction's token.
func (r *Responder) answer(ctx context.Context, m discord.Message) (posted Posted, err error) {
	posted.Webhook = r.Webhook()
	var deferred bool // perhaps, and then the token may lead to a placeholder
	settled, err := r.first(func() error {
		deferred = r.deferInDoubt
		sent, err := r.client.Reply(ctx, r.in, m)
		posted.Sent = sent
		return err
	})
	if settled {
		if err == nil && !m.Private && posted.ID == "" {
			posted.ID, err = r.client.ReplyID(ctx, posted.Webhook)
		}
		posted.InDoubt = errors.Is(err, rest.ErrTemporary) && !m.Private && !deferred
		return posted, err
	}
	if r.placeholder {
		if m.Private {
			_, err = r.client.EditReply(ctx, posted.Webhook, m)
			r.placeholder = turnedDown(err)
			return posted, r.sent(err)
		}
		r.placeholder = false
		if _, err := r.client.EditReply(ctx, posted.Webhook, Payload(r.notice("done"))); err != nil {
			return posted, err
		}
	}
	r.followUps++
	sent, err := r.client.FollowUp(ctx, posted.Webhook, m)
	posted = Posted{Sent: sent, Webhook: r.Webhook()}
	posted.Webhook.Message = posted.ID
	return posted, r.sent(err)
}
