package referee

import (
	"context"

	"github.com/nimbot/nimbot/storage"
)

type (
	// A Message locates a board in Discord.
	Message = storage.Message
	// A Drawing says that a message shows a version of a match.
	Drawing = storage.Drawing
)

// Stale returns the ids of a shard's matches whose board is behind.
func (r *Referee) Stale(ctx context.Context, shard Shard) ([]string, error) {
	return r.store.Stale(ctx, shard)
}

// Posted makes a message the board of its match.
func (r *Referee) Posted(ctx context.Context, drawing Drawing) error {
	return r.store.Posted(ctx, drawing)
}

// Shown records that boards were redrawn.
func (r *Referee) Shown(ctx context.Context, drawings []Drawing) error {
	return r.store.Shown(ctx, drawings)
}
