package referee

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// declinePause is how long a player who declined is safe from the same challenger.
const declinePause = 10 * time.Minute

// Challenge offers a match to guest, or to anyone if guest is the zero Player.
// Against [match.Bot] the game starts at once, without a clock.
func (r *Referee) Challenge(ctx context.Context, host, guest match.Player, place Place, terms match.Terms) (*Match, error) {
	return r.challenge(ctx, host, guest, place, terms, "")
}

func (r *Referee) challenge(ctx context.Context, host, guest match.Player, place Place, terms match.Terms, rematchOf string) (*Match, error) {
	if err := checkRated(terms, guest); err != nil {
		return nil, err
	}
	if _, isBot := guest.Level(); isBot {
		terms.Clock = 0
		if err := r.CheckHelp(ctx, host.ID); err != nil {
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
	now := wallClock()
	for range retries {
		d := newDraft(&Match{
			Match: match.New(host, guest, terms, now),
			ID:    r.freeID(ctx), Place: place, RematchOf: rematchOf, Created: now,
		}, now)
		open := r.invite
		if d.AgainstBot() {
			open = func(ctx context.Context, d *draft) error { return r.start(ctx, d, match.Host) }
		}
		err := open(ctx, d)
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
	position, err := r.engine.Deal(ctx, terms.Setup, dice())
	if err != nil {
		return err
	}
	return r.engine.Playable(ctx, position)
}

// freeID returns a short id that no match has yet. Looking is much cheaper than a commit that fails.
func (r *Referee) freeID(ctx context.Context) string {
	for attempt := 0; ; attempt++ {
		id := newID(4 + attempt/2)
		if _, err := r.store.Header(ctx, id); err != nil { // the commit has the last word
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

// invite checks that a challenge between people may be made.
func (r *Referee) invite(ctx context.Context, d *draft) error {
	host, guest, guild := d.Players[match.Host].ID, d.Players[match.Guest].ID, d.Place.Guild
	switch {
	case guild == "":
		return ErrNeedsServer
	case host == guest:
		return ErrYourself
	}
	if _, err := r.botGameHere(ctx, host, d.Place, ErrPlaying); err != nil {
		return err
	}
	if err := r.checkUnasked(ctx, guild, host, guest, ErrChallengePending); err != nil || guest == "" {
		return err
	}
	if err := r.checkUnasked(ctx, guild, guest, host, ErrChallengedByThem); err != nil {
		return err
	}
	if err := r.checkQuota(ctx, d); err != nil {
		return err
	}
	return r.checkPause(ctx, d)
}

// checkUnasked returns asked if a challenge from host to guest is pending.
func (r *Referee) checkUnasked(ctx context.Context, guild, host, guest string, asked Refusal) error {
	pending, err := r.store.Challenges(ctx, guild, host)
	if slices.ContainsFunc(pending, func(h storage.Header) bool { return h.Guest.ID == guest }) {
		return asked
	}
	return err
}

func (r *Referee) checkPause(ctx context.Context, d *draft) error {
	since := d.now.Add(-48 * time.Hour) // longer than any challenge waits
	earlier, err := r.store.Between(ctx, d.Place.Guild, d.Players[match.Host].ID, d.Players[match.Guest].ID, since.UnixMilli())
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
	if until := last.Log[len(last.Log)-1].At.Add(declinePause); d.now.Before(until) {
		return &WaitError{ErrJustDeclined, until}
	}
	return nil
}

// start seats the players and deals. Their bot games in the channel make way. The actor is who asked.
func (r *Referee) start(ctx context.Context, d *draft, actor match.Seat) error {
	for _, player := range people(&d.Match.Match) {
		busy := ErrOpponentPlaying
		if d.Seat(player) == actor {
			busy = ErrPlaying
		}
		id, err := r.botGameHere(ctx, player, d.Place, busy)
		if err != nil {
			return err
		}
		if id != "" {
			if err := r.replace(ctx, d, id); err != nil {
				return err
			}
		}
	}
	return r.deal(ctx, d, d.Terms.First)
}

// replace cancels a bot game in the transaction of the match that takes its place.
func (r *Referee) replace(ctx context.Context, d *draft, id string) error {
	old, err := r.Match(ctx, id)
	if errors.Is(err, ErrUnreadable) || err == nil && old.Over() {
		return nil // its seat is free now
	}
	if err != nil {
		return err
	}
	if d.RematchOf != "" && d.RematchOf == old.RematchOf {
		return ErrRematchBegun // a second press must not replace the game that the first began
	}
	replaced := newDraft(old, d.now)
	d.others = append(d.others, replaced)
	return replaced.do(match.Cancel, match.Host, string(match.Replaced))
}

// botGameHere returns the id of a player's live bot game in a channel, if any.
// If they are playing a person there, it returns busy.
func (r *Referee) botGameHere(ctx context.Context, player string, place Place, busy Refusal) (string, error) {
	playing, err := r.store.Playing(ctx, player)
	for _, h := range playing {
		if h.Channel != place.Channel {
			continue
		}
		if _, isBot := match.Player(h.Guest).Level(); !isBot {
			return "", busy
		}
		return h.ID, nil
	}
	return "", err
}

// Accept starts the match that a challenge offers.
func (r *Referee) Accept(ctx context.Context, id string, player match.Player) (*Match, error) {
	return r.update(ctx, id, func(d *draft) error {
		if err := d.pending(); err != nil {
			return err
		}
		switch seat := d.Seat(player.ID); {
		case seat == match.Host:
			return ErrYourself
		case seat == match.Nobody && d.Players[match.Guest].ID != "":
			return ErrNotInvited
		}
		d.Players[match.Guest] = player
		if err := r.checkQuota(ctx, d); err != nil {
			return err
		}
		return r.start(ctx, d, match.Guest)
	})
}

// Decline turns down a challenge made to the player.
func (r *Referee) Decline(ctx context.Context, id, player string) (*Match, error) {
	return r.callOff(ctx, id, player, match.Guest, match.Declined, ErrNotInvited)
}

// Withdraw takes back a challenge that the player made.
func (r *Referee) Withdraw(ctx context.Context, id, player string) (*Match, error) {
	return r.callOff(ctx, id, player, match.Host, match.Withdrawn, ErrNotHost)
}

func (r *Referee) callOff(ctx context.Context, id, player string, seat match.Seat, cause match.Cause, otherwise Refusal) (*Match, error) {
	return r.update(ctx, id, func(d *draft) error {
		if err := d.pending(); err != nil {
			return err
		}
		if d.Seat(player) != seat {
			return otherwise
		}
		return d.do(match.Cancel, seat, string(cause))
	})
}

func (d *draft) pending() error {
	switch d.Status {
	case match.Pending:
		return nil
	case match.Live:
		return match.ErrStarted
	}
	return match.ErrOver
}
