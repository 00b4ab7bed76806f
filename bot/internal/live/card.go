package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

// ErrSkip is what [CardKind.Draw] returns for a card that is no longer worth showing.
var ErrSkip = errors.New("the card is skipped")

// A CardKind says how one kind of card is drawn.
type CardKind struct {
	Kind referee.CardKind
	// Draw reads what the card shows, and words it in the voice of the card's place.
	Draw func(context.Context, words.Voice, referee.Card) (Face, error)
	// Once skips a post that may have arrived already. Otherwise a duplicate is better than a loss.
	Once bool
	// Private cards are for the eyes of whoever asked, so only their tokens reach them.
	Private bool
	// Brisk cards change every few seconds. Presses keep their token fresh, so that they cost the channel no calls.
	Brisk bool
}

// A Face is what a card shows.
type Face struct {
	ui.Message
	Ping     []string // those of the people mentioned whom a new message notifies
	Nameless string   // if set, the text to fall back on when a server's filter blocks what users wrote
}

// Cards keeps each card up to date: a public message that is no match's board. It is safe for concurrent use.
//
// A feature stores a card through the referee, and raises its version with each change. The repair redraws a card
// at most once in five seconds unless the change is urgent, and leaves most of Discord's rate limit to boards.
type Cards struct {
	*courier
	kinds    []CardKind
	renewing *lru.Cache[string, struct{}] // the cards whose token a press has lately set out to replace
}

// NewCards returns the means to draw the given kinds of card.
func NewCards(client *rest.Client, ref *referee.Referee, store *storage.Store, log *slog.Logger, kinds ...CardKind) *Cards {
	renewing, _ := lru.New[string, struct{}](1024) // fails only if the size is not positive
	return &Cards{newCourier(client, ref, store, log), kinds, renewing}
}

// A card is one that has been read under its lock.
type card struct {
	referee.Card
	kind CardKind
}

func (c *card) address() address { return address{c.Place, c.Message, discord.DecodeWebhook(c.Token)} }

// withCard reads a card and draws it under its lock.
func (cs *Cards) withCard(ctx context.Context, id string, draw func(context.Context, *card) error) error {
	return cs.locked(ctx, id, func(ctx context.Context) error {
		c, err := cs.referee.Card(ctx, id)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrNotLoaded, err)
		}
		i := slices.IndexFunc(cs.kinds, func(k CardKind) bool { return k.Kind == c.Kind })
		if i < 0 {
			return fmt.Errorf("%w: no feature draws its kind, %q", ErrNotLoaded, c.Kind)
		}
		c.Place.WithoutBot = c.Place.WithoutBot || cs.kinds[i].Private
		return draw(ctx, &card{c, cs.kinds[i]})
	})
}

// draw sends a card's face, and a plainer one if a filter blocks that. The webhook tells whether a file may go with it.
func (c *card) draw(ctx context.Context, hook discord.Webhook, send func(discord.Message) error) error {
	face, err := c.kind.Draw(ctx, words.In(c.Place.Locale), c.Card)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotLoaded, err)
	}
	message := respond.Payload(face.Message)
	if hook.NoFiles && hook.Alive() {
		message = respond.WithoutFile(message, c.Place.Locale)
	}
	message.Ping, message.Once, message.Private = face.Ping, c.kind.Once, c.kind.Private
	if c.Message.ID == "" {
		message.Nonce = c.ID + ":" + strconv.FormatInt(c.Edition, 10) // the same from try to try, so that Discord takes the post once
	}
	return pastFilter(message, func() string { return face.Nameless }, send)
}

// drawn records that a message shows the card, and is its message from here on.
func (cs *Cards) drawn(ctx context.Context, c *card, message referee.Message, hook discord.Webhook) error {
	d := referee.CardDrawing{Message: message, Shown: c.Version}
	if !c.Deadline.IsZero() { // else it would be a secret kept for nothing
		d.Token = hook.Encode()
	}
	return cs.record(ctx, c, d)
}

// record stores what is known of a card's message, even if the time for drawing has run out.
func (cs *Cards) record(ctx context.Context, c *card, d referee.CardDrawing) error {
	err := cs.referee.RecordCard(context.WithoutCancel(ctx), c.Card, d)
	if err == nil {
		c.CardDrawing = d
	}
	return err
}
