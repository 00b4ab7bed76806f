package live

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/referee"
)

const (
	// redrawPause lies between two drawings of a card, unless the change is urgent.
	redrawPause = 5 * time.Second
	// nonceLife is within the few minutes for which Discord takes a repeated post as the same one.
	nonceLife = 2 * time.Minute
)

// Repair draws the stale cards of some shards until ctx ends.
func (cs *Cards) Repair(ctx context.Context, shards []referee.Shard) {
	loop{
		stale: func(ctx context.Context) ([]string, error) {
			return inShards(shards, func(shard referee.Shard) ([]string, error) { return cs.store.StaleCards(ctx, shard, redrawPause) })
		},
		fix:          func(ctx context.Context, id string, _ func()) error { return cs.redraw(ctx, id) },
		atOnce:       8, // few, so that a pressing card has few ahead of it
		longestPause: 30 * time.Second,
	}.run(ctx, cs.log)
}

// redraw brings a card up to date unprompted, or records why that cannot be done.
func (cs *Cards) redraw(ctx context.Context, id string) error {
	// Calls by token are outside the global limit. The others wait before the lock is taken, since a press needs that too.
	if c, err := cs.referee.Card(ctx, id); err == nil && !c.Place.TokensOnly() && !discord.DecodeWebhook(c.Token).Alive() {
		if err := cs.discord.AwaitSpare(ctx); err != nil {
			return err
		}
	}
	err := cs.withCard(ctx, id, func(ctx context.Context, c *card) error {
		if c.Shown == c.Version || c.Failure != "" {
			return nil
		}
		err := cs.show(ctx, c)
		why := Failure(c.Message, err)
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

// show edits a card's message, or posts one.
func (cs *Cards) show(ctx context.Context, c *card) error {
	to := c.address()
	found, err := cs.findPost(ctx, to)
	if err != nil {
		return err
	}
	send := func(m discord.Message) error { return cs.edit(ctx, to, m) }
	if to.message.ID = cmp.Or(to.message.ID, found); to.message.ID == "" {
		to.hook = discord.Webhook{}
		send = func(m discord.Message) (err error) { to.message.ID, err = cs.send(ctx, c, m); return err }
	}
	if err := c.draw(ctx, to.hook, func(m discord.Message) error { return respond.WithFileIfTaken(m, c.Place.Locale, send) }); err != nil {
		return err
	}
	return cs.drawn(ctx, c, to.message, to.hook)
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
