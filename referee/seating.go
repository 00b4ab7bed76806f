package referee

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// start seats the players and deals. A bot game cancels the player's last one in the channel. The actor is who asked.
func (r *Referee) start(ctx context.Context, d *draft, actor match.Seat) error {
	for _, player := range d.People() {
		full := ErrOpponentPlaying
		if d.Seat(player) == actor {
			full = ErrTooManyMatches
		}
		id, err := r.checkSeat(ctx, d, player, full)
		if err != nil {
			return err
		}
		if id != "" {
			if err := r.replace(ctx, d, id); err != nil {
				return err
			}
		}
	}
	return r.deal(ctx, d, match.Start, d.Terms.First)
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

// checkSeat checks that a player has room for a match, and returns the id of the bot game that it would replace, if any.
func (r *Referee) checkSeat(ctx context.Context, d *draft, player string, full Refusal) (string, error) {
	playing, err := r.store.Playing(ctx, player)
	opponent := d.Players[d.Seat(player).Other()].ID
	for _, h := range playing {
		switch {
		case h.Channel != d.Place.Channel:
		case h.ID == d.ID:
			return "", storage.ErrConflict // it was accepted since it was read
		case d.AgainstBot() && againstBot(h):
			return h.ID, nil
		case h.Host.ID == opponent, h.Guest.ID == opponent:
			return "", ErrPlaying
		}
	}
	if len(playing) >= storage.MostSeats {
		return "", full
	}
	return "", err
}

func againstBot(h storage.Header) bool {
	_, isBot := match.Player(h.Guest).Level()
	return isBot
}

// nameSeats fixes the names under which a match is played, so that no move needs to look for namesakes.
// It does the same for the look of its board.
func (r *Referee) nameSeats(ctx context.Context, d *draft) (err error) {
	if d.people, err = r.People.Name(ctx, d.Place.TableOwner(), &d.Players[match.Host], &d.Players[match.Guest]); err != nil {
		return err
	}
	d.Plain = false
	for _, player := range d.People() {
		settings, err := r.store.Settings(ctx, player)
		if err != nil {
			return err
		}
		d.Plain = d.Plain || settings.Plain
	}
	return nil
}
