package referee

import (
	"cmp"
	"context"

	"github.com/nimbot/nimbot/referee/match"
)

// These are a server admin's actions. The caller checks that an admin asks.

// MatchIn returns the match of a server whose id someone has typed.
func (r *Referee) MatchIn(ctx context.Context, guild, id string) (*Match, error) {
	m, err := r.Match(ctx, typedID(id))
	if err == nil && (!m.Place.InServer() || m.Place.TableOwner() != guild) {
		return nil, ErrUnknownMatch
	}
	return m, err
}

// End cancels a pending or live match of a server. A game of it that had finished still counts, but no set is rated.
// An arranged set needs a result, so its game is dealt again instead. Naming the game, from 1 or 0 in a
// challenge, keeps a late or repeated request from ending another.
func (r *Referee) End(ctx context.Context, guild, id string, gameNumber int) (*Match, error) {
	if _, err := r.MatchIn(ctx, guild, id); err != nil {
		return nil, err
	}
	return r.update(ctx, typedID(id), func(d *draft) error {
		last := d.LastEvent()
		justDealt := (last.Kind == match.Redeal || last.Kind == match.Warn) && d.now.Sub(last.At).Abs() < stillWatching
		switch {
		case d.Over():
			return match.ErrOver
		case gameNumber != d.Turn().Game, d.Deciding() && d.Decider.First != match.Nobody, justDealt:
			return ErrStale
		case d.Terms.Tournament && d.Deciding():
			return r.warn(ctx, d)
		case d.Terms.Tournament:
			return r.deal(ctx, d, match.Redeal, d.Game().First)
		}
		return d.do(match.Cancel, match.Nobody, string(match.Ended))
	})
}

// EndWithChannel cancels a match whose channel has been deleted.
func (r *Referee) EndWithChannel(ctx context.Context, id string) error {
	_, err := r.update(ctx, id, func(d *draft) error { return d.do(match.Cancel, match.Nobody, string(match.NoChannel)) })
	return err
}

// SetLanguage fixes the language of a server's shared messages. With "" they follow the place's locale again.
func (r *Referee) SetLanguage(ctx context.Context, place Place, language string) error {
	return r.store.SetLanguage(ctx, place.TableOwner(), language, cmp.Or(language, place.Locale))
}

// Locale returns the locale of a place's shared messages: the server's fixed language, else the place's own.
func (r *Referee) Locale(ctx context.Context, place Place) (string, error) {
	settings, err := r.store.Guild(ctx, place.TableOwner())
	return cmp.Or(settings.Language, place.Locale), err
}
