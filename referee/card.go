package referee

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nimbot/nimbot/storage"
)

// A CardKind says what a card shows. It is stored, so its text never changes.
type CardKind string

// A Card is a public message, other than a board, that the bot keeps up to date.
type Card struct {
	ID       string
	Kind     CardKind
	Place    Place
	Deadline time.Time // when the sweep next acts on it; zero for never
	Version  int64     // rises with every change
	Edition  int64     // rises whenever it is to be posted afresh
	CardDrawing
}

type (
	// A Message locates the Discord message that shows a match or a card.
	Message = storage.Message
	// A CardDrawing is what is known of a card's message.
	CardDrawing = storage.CardDrawing
	// A CardFailure is why a card, or a tournament's board, cannot be drawn.
	CardFailure = storage.CardFailure
)

// The failures. An urgent change, or a press on the card, brings another try.
const (
	CardGone      CardFailure = "gone"      // its message or channel was deleted
	CardForbidden CardFailure = "forbidden" // the bot may not write there
	CardNoToken   CardFailure = "no_token"  // the bot is no member there, and must wait for a press
	CardRefused   CardFailure = "refused"   // Discord will not take what it holds
	CardSkipped   CardFailure = "skipped"   // it was too late to post it, or a second try might have shown it twice
)

// ErrUnknownCard is the refusal of a card that is not stored.
const ErrUnknownCard Refusal = "unknown_card"

// NewCard returns a card for an ability to store together with its own rows.
func NewCard(kind CardKind, place Place, deadline time.Time) storage.Card {
	c := storage.Card{ID: newID(12), Kind: string(kind), Guild: place.TableOwner(), Locale: place.Locale, Deadline: storage.MillisOrZero(deadline)}
	c.Message.Channel = place.Channel
	return c
}

// Card returns the card with an id.
func (r *Referee) Card(ctx context.Context, id string) (Card, error) {
	stored, err := r.store.Card(ctx, id)
	return CardOf(stored), storage.IfNotFound(err, ErrUnknownCard)
}

// CardOf reads a stored card.
func CardOf(stored storage.Card) Card {
	return Card{
		ID: stored.ID, Kind: CardKind(stored.Kind), Version: stored.Version, Edition: stored.Edition, Deadline: storage.TimeOrZero(stored.Deadline), CardDrawing: stored.CardDrawing,
		Place: placeOf(storage.Header{Guild: stored.Guild, Channel: stored.Message.Channel, Locale: stored.Locale, WithoutBot: stored.WithoutBot}),
	}
}

// RecordCard stores what became of a card's message. It returns ErrStale if another message has taken over since c was read.
func (r *Referee) RecordCard(ctx context.Context, c Card, d CardDrawing) error {
	return StaleOnConflict(r.store.RecordCard(ctx, storage.Card{ID: c.ID, Edition: c.Edition, CardDrawing: c.CardDrawing}, d))
}

// cardDue hands a card whose deadline has come to its ability.
func (r *Referee) cardDue(ctx context.Context, id string) error {
	c, err := r.Card(ctx, id)
	if errors.Is(err, ErrUnknownCard) {
		return nil
	}
	if err != nil || c.Deadline.IsZero() || time.Now().Before(c.Deadline) {
		return err
	}
	for _, a := range r.abilities {
		if due := a.Cards[c.Kind]; due != nil {
			return due(ctx, c)
		}
	}
	return fmt.Errorf("no such kind of card: %q", c.Kind)
}
