package guard

import (
	"cmp"
	"context"
	"slices"

	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// SecretOf returns the fingerprint of a match's position if that is secret. It is stored with the move, so it costs no query.
func SecretOf(m *match.Match) string {
	if m.Status != match.Live || !m.Terms.Rated && !m.Terms.Tournament {
		return ""
	}
	return fingerprint.Of(m.Game().Position)
}

func (g *Guard) checkMatches(ctx context.Context, q Question, fingerprints []string) error {
	if q.Public {
		for _, f := range fingerprints {
			if live, err := g.store.HasSecretMatch(ctx, f); err != nil || live {
				return cmp.Or[error](err, ErrSecretGame)
			}
		}
		return nil
	}
	playing, err := g.store.Playing(ctx, q.Player)
	for _, h := range playing {
		if locked, err := g.locksHelp(ctx, h); err != nil || locked {
			return cmp.Or[error](err, ErrInSet)
		}
	}
	if slices.ContainsFunc(playing, func(h storage.Header) bool { return slices.Contains(fingerprints, h.Secret) }) {
		return ErrOwnGame
	}
	return err
}

func (g *Guard) locksHelp(ctx context.Context, h storage.Header) (bool, error) {
	locks := h.Rated || h.LocksHelp
	for _, s := range g.sources {
		if locks && h.Held() && s.Paused != nil {
			if paused, err := s.Paused(ctx, h); err != nil || paused {
				return false, err
			}
		}
	}
	return locks, nil
}
