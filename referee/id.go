package referee

import (
	"context"
	"math/rand/v2"
	"strings"
)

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
