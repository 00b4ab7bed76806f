package referee

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/bookmark"
	"github.com/nimbot/nimbot/strategy/notation"
)

// UnfinishedMatches returns a player's live matches in a server or chat, and then the challenges that they have sent and received.
func (r *Referee) UnfinishedMatches(ctx context.Context, player string, place Place) ([]*Match, error) {
	// A match goes from pending to live, so in this order one that is accepted meanwhile is not missed.
	sent, errSent := r.store.Challenges(ctx, place.TableOwner(), player)
	received, errReceived := r.store.ChallengesTo(ctx, place.TableOwner(), player)
	playing, errPlaying := r.store.Playing(ctx, player)
	if err := errors.Join(errSent, errReceived, errPlaying); err != nil {
		return nil, err
	}
	var found []*Match
	for _, h := range slices.Concat(playing, sent, received) {
		if h.Guild != place.TableOwner() || !place.InServer() && h.Channel != place.Channel ||
			slices.ContainsFunc(found, func(m *Match) bool { return m.ID == h.ID }) {
			continue
		}
		m, err := r.Match(ctx, h.ID)
		if err != nil {
			return nil, err
		}
		if !m.Over() {
			found = append(found, m)
		}
	}
	return found, nil
}

// LastEndedMatch returns a player's last match to end since a time: in this channel, else in the server. Without one it returns ErrNoMatch.
func (r *Referee) LastEndedMatch(ctx context.Context, player string, place Place, since time.Time) (*Match, error) {
	id, err := r.store.LastEndedMatch(ctx, place.TableOwner(), place.Channel, player, since.UnixMilli())
	if err != nil {
		return nil, storage.IfNotFound(err, ErrNoMatch)
	}
	return r.Match(ctx, id)
}

// BotGame returns the game that a player's next bot game in a channel would replace, or ErrNoMatch.
func (r *Referee) BotGame(ctx context.Context, player string, place Place) (*Match, error) {
	playing, err := r.store.Playing(ctx, player)
	if err != nil {
		return nil, err
	}
	for _, h := range playing {
		if h.Channel == place.Channel && againstBot(h) {
			return r.Match(ctx, h.ID)
		}
	}
	return nil, ErrNoMatch
}

// longestBookmark leaves a button's id room for what to do with the position.
const longestBookmark = 64

// Bookmark returns at most 64 bytes from which [Referee.Recall] gets a position or a deal back, however long its text.
func (r *Referee) Bookmark(ctx context.Context, setup notation.Setup) (string, error) {
	text := setup.String()
	if len(text) <= longestBookmark {
		return text, nil
	}
	sum := sha256.Sum256([]byte(text))
	key := fmt.Sprintf("#%x", sum[:16])
	return key, bookmark.Save(ctx, r.store, key, text)
}

// Recall returns what a bookmark stands for.
func (r *Referee) Recall(ctx context.Context, key string) (notation.Setup, error) {
	if !strings.HasPrefix(key, "#") {
		return notation.ParseSetup(key)
	}
	text, err := bookmark.Text(ctx, r.store, key)
	if err != nil {
		return notation.Setup{}, storage.IfNotFound(err, ErrUnknownPosition)
	}
	return notation.ParseSetup(text)
}
