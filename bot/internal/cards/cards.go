// Package cards keeps each card showing its stored state. A card is a public message that is no match's board.
//
// A feature names how its [Kind] of card is drawn. It stores a card through the referee, and raises the card's
// version with each change. [Cards.Post] and [Cards.Update] draw a card in answer to an interaction.
// [Cards.Repair] finds the rest in the database: it redraws a card at most once in five seconds unless the change
// is urgent, and leaves most of Discord's rate limit to boards.
//
// Where the bot cannot reach a card by itself, the card waits for the next press on it.
package cards

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/keyed"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
)

var (
	// ErrNotLoaded means that a card could not be read for drawing.
	ErrNotLoaded = errors.New("cannot load the card to draw")
	// ErrSkip is what [Kind.Draw] returns for a card that is no longer worth showing.
	ErrSkip = errors.New("the card is skipped")
)

// A Kind says how one kind of card is drawn.
type Kind struct {
	Kind referee.CardKind
	// Draw reads what the card shows, and words it in the voice of the card's place.
	Draw func(context.Context, words.Voice, referee.Card) (Face, error)
	// Once skips a post that may have arrived already. Otherwise a duplicate is better than a loss.
	Once bool
}

// A Face is what a card shows.
type Face struct {
	ui.Message
	Ping     []string // those of the people mentioned whom a new message notifies
	Nameless string   // if set, the text to fall back on when a server's filter blocks what users wrote
}

// Cards draws cards. It is safe for concurrent use.
type Cards struct {
	discord *rest.Client
	referee *referee.Referee
	kinds   []Kind
	log     *slog.Logger
	locks   keyed.Locks[struct{}]
}

// New returns the means to draw the given kinds of card.
func New(client *rest.Client, ref *referee.Referee, log *slog.Logger, kinds ...Kind) *Cards {
	return &Cards{discord: client, referee: ref, kinds: kinds, log: log}
}

// A card is one that has been read under its lock.
type card struct {
	referee.Card
	kind Kind
}

// locked reads a card and draws it while nobody else does. A shutdown waits for it.
func (cs *Cards) locked(ctx context.Context, id string, draw func(context.Context, *card) error) error {
	ctx = context.WithoutCancel(ctx)
	lock, _ := cs.locks.Lock(ctx, id) // fails only if ctx ends
	defer lock.Unlock()
	ctx, cancel := context.WithTimeout(ctx, respond.Timeout)
	defer cancel()
	c, err := cs.referee.Card(ctx, id)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotLoaded, err)
	}
	i := slices.IndexFunc(cs.kinds, func(k Kind) bool { return k.Kind == c.Kind })
	if i < 0 {
		return fmt.Errorf("%w: no feature draws its kind, %q", ErrNotLoaded, c.Kind)
	}
	return draw(ctx, &card{c, cs.kinds[i]})
}

// draw sends a card's face, and a plainer one if a filter blocks that. The webhook tells whether a file may go with it.
func (c *card) draw(ctx context.Context, hook discord.Webhook, send func(discord.Message) error) error {
	face, err := c.kind.Draw(ctx, words.In(c.Place.Locale), c.Card)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotLoaded, err)
	}
	message := respond.Payload(face.Message)
	if hook.NoFiles && hook.Alive() {
		message = c.withoutFile(message)
	}
	message.Ping, message.Once = face.Ping, c.kind.Once
	if c.Message.ID == "" {
		message.Nonce = c.ID + ":" + strconv.FormatInt(c.Edition, 10) // the same from try to try, so that Discord takes the post once
	}
	if err = send(message); !errors.Is(err, rest.ErrBlocked) || face.Nameless == "" {
		return err
	}
	message.Content = face.Nameless
	return send(message)
}

// withoutFile drops a message's files, if it has any, and says so.
func (c *card) withoutFile(m discord.Message) discord.Message {
	if len(m.Files) > 0 {
		m.Files, m.Content = nil, ui.Clip(m.Content+"\n"+ui.Small(words.In(c.Place.Locale).Notice("no_file").Text), ui.MaxText)
	}
	return m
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
