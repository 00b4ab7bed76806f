package referee

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/bookmark"
	"github.com/nimbot/nimbot/strategy/notation"
)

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
