package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/referee"
)

// freshToken is how long a card's token must have left, or a press renews it.
const freshToken = 10 * time.Minute

// Post draws a card as a new message, and deletes its old one. If that stays, its buttons still work.
func (cs *Cards) Post(ctx context.Context, out *respond.Responder, id string) error {
	return cs.withCard(ctx, id, func(ctx context.Context, c *card) error { return cs.post(ctx, out, c) })
}

func (cs *Cards) post(ctx context.Context, out *respond.Responder, c *card) error {
	var posted respond.Posted
	old := c.address()
	err := c.draw(ctx, out.Webhook(), func(message discord.Message) (err error) {
		posted, err = out.Post(ctx, message)
		return err
	})
	switch {
	case posted.InDoubt && c.Message.ID == "": // the repair asks by this token before it posts
		return errors.Join(err, cs.record(ctx, c, referee.CardDrawing{Message: c.Message, Token: posted.Webhook.Encode()}))
	case err != nil || posted.Private && !c.kind.Private: // a message that only one person sees is not the card
		return err
	}
	if err := cs.drawn(ctx, c, referee.Message{Channel: out.Channel(), ID: posted.ID}, posted.Webhook); err != nil {
		return err
	}
	if old.message.ID != "" {
		_ = cs.delete(ctx, old)
	}
	return nil
}

// Update draws a card over the message whose control was used. An old copy takes over only if the card is lost.
func (cs *Cards) Update(ctx context.Context, out *respond.Responder, id string) error {
	return cs.withCard(ctx, id, func(ctx context.Context, c *card) error {
		if out.PressedPrivate() != c.kind.Private {
			return cs.post(ctx, out, c)
		}
		err := c.draw(ctx, out.Webhook(), func(message discord.Message) error { return out.Update(ctx, message) })
		if err != nil || !c.belongsOn(out) {
			return err
		}
		return cs.drawn(ctx, c, pressed(out), out.Webhook())
	})
}

func (c *card) belongsOn(out *respond.Responder) bool {
	return c.Message.ID == out.Pressed() || c.Message.ID == "" || c.Failure != ""
}

// NeedsPress reports whether a press on a card should be answered with [Cards.Update] whatever else it
// does: only that answer's token can edit the card later, and the bot may have no other way.
func (cs *Cards) NeedsPress(ctx context.Context, out *respond.Responder, id string) bool {
	c, err := cs.referee.Card(ctx, id)
	switch {
	case err != nil || out.Pressed() == "" || out.PressedPrivate():
		return false
	case c.Failure != "" || c.Message.ID == "":
		return true
	}
	if c.Message.ID != out.Pressed() || c.Deadline.IsZero() && c.Shown >= c.Version || time.Until(discord.DecodeWebhook(c.Token).Until) >= freshToken {
		return false
	}
	if slices.ContainsFunc(cs.kinds, func(k CardKind) bool { return k.Kind == c.Kind && k.Brisk }) { // a crowd would queue for the card's lock
		taken, _ := cs.renewing.ContainsOrAdd(fmt.Sprint(id, time.Now().Unix()/10), struct{}{})
		return !taken
	}
	return out.Place().TokensOnly()
}

// PostWaiting follows an answer with a card of that channel that could not be posted for want of a token, if there is one.
func (cs *Cards) PostWaiting(ctx context.Context, out *respond.Responder) error {
	ids, err := cs.store.UnpostedCards(ctx, out.Place().TableOwner(), out.Place().Channel, string(referee.CardNoToken))
	if err != nil {
		return err
	}
	for _, id := range ids {
		tried := false
		err := cs.withCard(ctx, id, func(ctx context.Context, c *card) error {
			if c.Message.ID != "" || c.kind.Once || c.kind.Private { // a post by token may show twice, or to someone else
				return nil
			}
			tried = true
			return cs.post(ctx, out, c)
		})
		if tried || err != nil { // one is enough, since a token has few follow-ups
			return err
		}
	}
	return nil
}
