package referee

import "context"

// Ping returns an error unless the database answers.
func (r *Referee) Ping(ctx context.Context) error { return r.store.Ping(ctx) }

// CountLive returns the number of matches that are being played in a shard.
func (r *Referee) CountLive(ctx context.Context, shard Shard) (int64, error) {
	return r.store.CountLive(ctx, shard)
}
