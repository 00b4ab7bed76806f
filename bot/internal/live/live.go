// Package live keeps public messages in Discord in step with what is stored: each match's board, and the
// cards that features define.
//
// Whatever is shown is stored with a version, and so is the version that its message shows. [Boards] and [Cards]
// draw a message in answer to an interaction. Whatever the answers miss, and whatever a clock changes, their
// Repair finds in the database and redraws, so a restart loses nothing.
//
// Both get to a message in one way, which is in this file. It is drawn under a lock, so that an old drawing never
// lands on a newer one. It is reached by the token of the latest press or command, and failing that through its
// channel. Where the bot is no member there is only the token, and what that cannot show waits for the next one.
//
// A feature brings a [CardKind] for each card that it draws, and a [Host] if it starts matches by itself.
package live

import (
	"context"
	"errors"
	"log/slog"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/keyed"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

var (
	// ErrNotLoaded means that a match or a card could not be read for drawing.
	ErrNotLoaded = errors.New("cannot load what is to be drawn")
	// errNoToken means that a message must wait for the next press or command.
	errNoToken = errors.New("no token reaches the message")
)

// A courier takes drawings to their messages.
type courier struct {
	discord *rest.Client
	referee *referee.Referee
	store   *storage.Store
	log     *slog.Logger
	locks   keyed.Locks[struct{}]
	lost    *lru.Cache[referee.Message, error] // why a message could not be edited, to log it once
}

func newCourier(client *rest.Client, ref *referee.Referee, store *storage.Store, log *slog.Logger) *courier {
	lost, _ := lru.New[referee.Message, error](10_000) // fails only if the size is not positive
	return &courier{discord: client, referee: ref, store: store, log: log, lost: lost}
}

// An address is all that leads to a message.
type address struct {
	place   referee.Place
	message referee.Message
	hook    discord.Webhook
}

// locked draws a message while nobody else does. The time allowed starts after the wait for that, and a shutdown waits for it.
func (c *courier) locked(ctx context.Context, id string, draw func(context.Context) error) error {
	ctx = context.WithoutCancel(ctx)
	lock, _ := c.locks.Lock(ctx, id) // fails only if ctx ends
	defer lock.Unlock()
	ctx, cancel := context.WithTimeout(ctx, respond.Timeout)
	defer cancel()
	return draw(ctx)
}

func (c *courier) edit(ctx context.Context, to address, m discord.Message) error {
	return c.reach(to,
		func() error { _, err := c.discord.EditReply(ctx, to.hook, m); return err },
		func() error { return c.discord.Edit(ctx, to.message.Channel, to.message.ID, m) })
}

func (c *courier) delete(ctx context.Context, to address) error {
	return c.reach(to,
		func() error { return c.discord.DeleteReply(ctx, to.hook) },
		func() error { return c.discord.Delete(ctx, to.message.Channel, to.message.ID) })
}

// reach makes a call on a message. The token comes first: it works where the bot cannot see the channel.
func (c *courier) reach(to address, byToken, byChannel func() error) error {
	first := c.gone(to.message)
	if first == nil && to.hook.Alive() {
		if first = byToken(); first == nil {
			return nil
		}
	}
	switch {
	case to.place.TokensOnly():
		return noOtherWay(first)
	case failsEitherWay(first):
		return first
	}
	err := byChannel()
	if permanent(err) && errors.Is(first, rest.ErrTemporary) {
		return first
	}
	return err
}

// noOtherWay is the outcome of a call that only a token could make, given its failure, or nil if there was no token.
func noOtherWay(failure error) error {
	if failure == nil || rest.Permanent(failure) && !failsEitherWay(failure) {
		return errors.Join(errNoToken, failure)
	}
	return failure
}

// failsEitherWay reports whether a call would fail alike by another token or through the channel.
func failsEitherWay(err error) bool {
	return errors.Is(err, rest.ErrGone) || errors.Is(err, rest.ErrBlocked)
}

// gone returns the error that showed a message to be deleted, or nil. One without an id stands for its channel.
func (c *courier) gone(message referee.Message) error {
	if why, _ := c.lost.Get(message); errors.Is(why, rest.ErrGone) {
		return why
	}
	return nil
}

// findPost returns the id of a first post that seemed to fail but has arrived, or "". Its answer stored the token for this.
func (c *courier) findPost(ctx context.Context, to address) (string, error) {
	if to.message.ID != "" || !to.hook.Alive() {
		return "", nil
	}
	id, err := c.discord.ReplyID(ctx, to.hook)
	if permanent(err) { // Discord knows of no such message
		return "", nil
	}
	return id, err
}

// pastFilter sends a message and, if a server's filter blocks it, its text without what users wrote, if there is one.
func pastFilter(m discord.Message, nameless func() string, send func(discord.Message) error) error {
	err := send(m)
	if errors.Is(err, rest.ErrBlocked) {
		if m.Content = nameless(); m.Content != "" {
			return send(m)
		}
	}
	return err
}

func pressed(out *respond.Responder) referee.Message {
	return referee.Message{Channel: out.Channel(), ID: out.Pressed()}
}

// permanent reports whether trying the same call again cannot help.
func permanent(err error) bool { return errors.Is(err, errNoToken) || rest.Permanent(err) }

// Failure names why trying again to draw a message cannot help, or returns "". Of one that is yet to be posted, only the channel can be gone.
func Failure(message referee.Message, err error) referee.CardFailure {
	switch {
	case errors.Is(err, ErrSkip):
		return referee.CardSkipped
	case errors.Is(err, errNoToken):
		return referee.CardNoToken
	case !permanent(err):
		return ""
	case errors.Is(err, rest.ErrChannelGone), errors.Is(err, rest.ErrGone) && message.ID != "":
		return referee.CardGone
	case errors.Is(err, rest.ErrNoAccess):
		return referee.CardForbidden
	}
	return referee.CardRefused
}
