package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy"
)

// Challenge offers a match to guest, or to anyone if guest is the zero Player.
// Against [match.Bot] the game starts at once, without a clock.
func (r *Referee) Challenge(ctx context.Context, host, guest match.Player, place Place, terms match.Terms) (*Match, error) {
	return r.challenge(ctx, host, guest, place, terms, "")
}

func (r *Referee) challenge(ctx context.Context, host, guest match.Player, place Place, terms match.Terms, rematchOf string) (*Match, error) {
	if err := checkRated(terms, guest, place); err != nil {
		return nil, err
	}
	var ownLocale string
	if _, isBot := guest.Level(); isBot {
		if own := r.People.Locale(place.TableOwner(), host.ID); own != "" && place.InServer() {
			place.Locale, ownLocale = own, own
		}
		terms.Clock = 0
		if err := r.Guard.CheckHelp(ctx, host.ID); err != nil {
			return nil, err
		}
	}
	if err := r.checkTerms(ctx, terms); err != nil {
		return nil, err
	}
	var err error
	if place.Locale, err = r.Locale(ctx, place); err != nil {
		return nil, err
	}
	now := Now()
	for range retries {
		d := newDraft(&Match{
			Match: match.New(host, guest, terms, now),
			ID:    r.freeID(ctx), Place: place, RematchOf: rematchOf, Created: now,
		}, now)
		d.ownLocale = ownLocale
		if err := r.nameSeats(ctx, d); err != nil {
			return nil, err
		}
		if d.AgainstBot() {
			err = r.start(ctx, d, match.Host)
		} else {
			err = r.checkInvitation(ctx, d)
		}
		if err == nil {
			err = r.commit(ctx, d)
		}
		switch {
		case errors.Is(err, storage.ErrIDTaken), errors.Is(err, storage.ErrConflict), errors.Is(err, storage.ErrChallenged):
			continue // the checks will now see what got in first
		case err != nil:
			return nil, err
		}
		return d.Match, nil
	}
	return nil, storage.ErrConflict
}

// checkTerms refuses terms that could not be played, before anyone is asked to accept them.
func (r *Referee) checkTerms(ctx context.Context, terms match.Terms) error {
	if terms.Tournament {
		return fmt.Errorf("offer a tournament's set: %w", errors.ErrUnsupported)
	}
	position, err := r.engine.Deal(ctx, terms.Setup, NewRand())
	if err != nil {
		return err
	}
	return strategy.Playable(position)
}

// freeID returns a short id that no match has yet. Looking is much cheaper than a commit that fails.
func (r *Referee) freeID(ctx context.Context) string {
	for attempt := 0; ; attempt++ {
		id := newID(4 + attempt/2)
		if _, err := r.store.Header(ctx, id); err != nil { // on any other fault too: the commit refuses a taken id
			return id
		}
	}
}

// newID returns a match id that is easy to type: no vowels to spell words, no characters that look alike.
func newID(length int) string {
	const alphabet = "bcdfghjkmnpqrstvwxz23456789"
	id := make([]byte, length)
	for i := range id {
		id[i] = alphabet[rand.IntN(len(alphabet))]
	}
	return string(id)
}

// typedID returns the id that a person meant.
func typedID(text string) string { return strings.ToLower(strings.Trim(text, " `#")) }

// declinePause is how long a player who declined is safe from the same challenger.
const declinePause = 10 * time.Minute

// checkInvitation checks that a challenge between people may be made.
func (r *Referee) checkInvitation(ctx context.Context, d *draft) error {
	host, guest := d.Players[match.Host].ID, d.Players[match.Guest].ID
	switch {
	case !d.Place.HasCompany():
		return ErrNeedsServer
	case host == guest:
		return ErrYourself
	}
	if _, err := r.checkSeat(ctx, d, host, ErrTooManyMatches); err != nil {
		return err
	}
	if err := r.checkPair(ctx, d, match.Host); err != nil {
		return err
	}
	if err := r.checkNotChallenged(ctx, d, match.Host); err != nil || guest == "" {
		return err
	}
	return r.checkPause(ctx, d)
}

// checkNotChallenged refuses a second pending challenge between a draft's players, either way round. The actor is who asked.
func (r *Referee) checkNotChallenged(ctx context.Context, d *draft, actor match.Seat) error {
	from, to := d.Players[actor].ID, d.Players[actor.Other()].ID
	for _, refusal := range []Refusal{ErrChallengePending, ErrChallengedByThem} {
		pending, err := r.store.Challenges(ctx, d.Place.TableOwner(), from)
		if err != nil || slices.ContainsFunc(pending, func(h storage.Header) bool { return h.Guest.ID == to }) {
			return cmp.Or[error](err, refusal)
		}
		from, to = to, from
	}
	return nil
}

// checkPause refuses a challenge to someone who has just declined one from the same player.
func (r *Referee) checkPause(ctx context.Context, d *draft) error {
	since := d.now.Add(-14 * day) // longer than any challenge waits
	earlier, err := r.store.ChallengesSince(ctx, d.Place.TableOwner(), d.Players[match.Host].ID, d.Players[match.Guest].ID, since.UnixMilli())
	if err != nil || len(earlier) == 0 || earlier[0].Status != string(match.Cancelled) {
		return err
	}
	last, err := r.Match(ctx, earlier[0].ID)
	if errors.Is(err, ErrUnreadable) {
		return nil
	}
	if err != nil || last.Cause != match.Declined {
		return err
	}
	if until := last.LastEvent().At.Add(declinePause); d.now.Before(until) {
		return &WaitError{ErrJustDeclined, until}
	}
	return nil
}
