package referee

import (
	"cmp"
	"context"

	"github.com/nimbot/nimbot/referee/match"
)

// These are a server admin's actions. The caller checks that an admin asks.

// End cancels a pending or live match of a server. A game of it that had finished still counts, but no set is rated.
func (r *Referee) End(ctx context.Context, guild, id string) (*Match, error) {
	return r.update(ctx, typedID(id), func(d *draft) error {
		if !d.Place.InServer() || d.Place.TableOwner() != guild {
			return ErrUnknownMatch
		}
		return d.do(match.Cancel, match.Nobody, string(match.Ended))
	})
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
