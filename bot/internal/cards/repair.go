package cards

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/repair"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/referee"
)

const (
	// redrawPause lies between two drawings of a card, unless the change is urgent.
	redrawPause = 5 * time.Second
	// nonceLife is within the few minutes for which Discord takes a repeated post as the same one.
	nonceLife = 2 * time.Minute
)

// errNoToken means that a card must wait for the next press.
var errNoToken = errors.New("no token reaches the card")

// Repair draws the stale cards of some shards until ctx ends.
func (cs *Cards) Repair(ctx context.Context, shards []referee.Shard) {
	repair.Loop{
		Stale: func(ctx context.Context) (all []string, err error) {
			for _, shard := range shards {
				ids, err := cs.referee.StaleCards(ctx, shard, redrawPause)
				if err != nil {
					return nil, err
				}
				all = append(all, ids...)
			}
			return all, nil
		},
		Fix:          cs.redraw,
		AtOnce:       8, // few, so that a pressing card has few ahead of it
		LongestPause: 30 * time.Second,
		Log:          cs.log,
	}.Run(ctx)
}

// redraw brings a card up to date unprompted, or records why that cannot be done.
func (cs *Cards) redraw(ctx context.Context, id string) error {
	// Calls by token are outside the global limit. The others wait before the lock is taken, since a press needs that too.
	if c, err := cs.referee.Card(ctx, id); err == nil && !c.Place.TokensOnly() && !discord.DecodeWebhook(c.Token).Alive() {
		if err := cs.discord.AwaitSpare(ctx); err != nil {
			return err
		}
	}
	err := cs.locked(ctx, id, func(ctx context.Context, c *card) error {
		if c.Shown == c.Version || c.Failure != "" {
			return nil
		}
		err := cs.show(ctx, c)
		why := c.failure(err)
		if why == "" {
			return err
		}
		if why != referee.CardNoToken {
			cs.log.Warn("gave up drawing a card", "card", c.ID, "kind", c.Kind, "err", err)
		}
		return cs.record(ctx, c, referee.CardDrawing{Message: c.Message, Shown: c.Shown, Tried: c.Tried, Failure: why})
	})
	if errors.Is(err, ErrNotLoaded) && !errors.Is(err, referee.ErrUnknownCard) {
		cs.log.Warn("cannot draw a card; will try again", "card", id, "err", err)
	}
	return err
}

// failure names why trying again cannot help, or returns "".
func (c *card) failure(err error) referee.CardFailure {
	switch {
	case errors.Is(err, ErrSkip):
		return referee.CardSkipped
	case errors.Is(err, errNoToken):
		return referee.CardNoToken
	case !rest.Permanent(err):
		return ""
	case errors.Is(err, rest.ErrChannelGone), errors.Is(err, rest.ErrGone) && c.Message.ID != "":
		return referee.CardGone
	case errors.Is(err, rest.ErrNoAccess):
		return referee.CardForbidden
	}
	return referee.CardRefused
}

// show edits a card's message, or posts one.
func (cs *Cards) show(ctx context.Context, c *card) error {
	message, hook := c.Message, discord.DecodeWebhook(c.Token)
	if message.ID == "" && hook.Alive() { // an answer that seemed to fail may have posted it
		id, err := cs.discord.ReplyID(ctx, hook)
		if err != nil && !rest.Permanent(err) {
			return err
		}
		message.ID = id
	}
	send := func(m discord.Message) error {
		return c.reach(
			func(hook discord.Webhook) error { _, err := cs.discord.EditReply(ctx, hook, m); return err },
			func() error { return cs.discord.Edit(ctx, message.Channel, message.ID, m) })
	}
	if message.ID == "" {
		hook = discord.Webhook{}
		send = func(m discord.Message) (err error) { message.ID, err = cs.send(ctx, c, m); return err }
	}
	err := c.draw(ctx, hook, func(m discord.Message) error {
		if err := send(m); len(m.Files) == 0 || !respond.FileRefused(err) {
			return err
		}
		return send(c.withoutFile(m))
	})
	if err != nil {
		return err
	}
	return cs.drawn(ctx, c, message, hook)
}

// reach tries a call on a card's message by its token, which works where the bot cannot see the channel, and then through the channel.
func (c *card) reach(byToken func(discord.Webhook) error, byChannel func() error) error {
	if hook := discord.DecodeWebhook(c.Token); hook.Alive() {
		err := byToken(hook)
		if !rest.Permanent(err) || errors.Is(err, rest.ErrGone) || errors.Is(err, rest.ErrBlocked) {
			return err
		}
	}
	if c.Place.TokensOnly() {
		return errNoToken
	}
	return byChannel()
}

// send posts a card through its channel. For a kind that is posted at most once it first stores
// that it is trying, since the process may be killed before it can store that it has posted.
func (cs *Cards) send(ctx context.Context, c *card, m discord.Message) (string, error) {
	switch {
	case c.Place.TokensOnly():
		return "", errNoToken
	case c.kind.Once && !c.Tried.IsZero() && time.Since(c.Tried).Abs() > nonceLife:
		return "", ErrSkip
	case !c.kind.Once || !c.Tried.IsZero():
		return cs.discord.Send(ctx, c.Message.Channel, m)
	}
	before, trying := c.CardDrawing, c.CardDrawing
	trying.Tried = time.Now()
	if err := cs.record(ctx, c, trying); err != nil {
		return "", err
	}
	id, err := cs.discord.Send(ctx, c.Message.Channel, m)
	if rest.TurnedAway(err) {
		err = errors.Join(err, cs.record(ctx, c, before))
	}
	return id, err
}
