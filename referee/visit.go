package referee

import (
	"context"
	"time"
)

// visitPause is how long a server that has the bot is taken to be stored as such.
const visitPause = time.Minute

// NoteVisit tells the referee how the app is being used in a place. A server's matches follow that,
// and the erasure of one that has removed the bot is put off.
func (r *Referee) NoteVisit(ctx context.Context, place Place) error {
	if !place.InServer() {
		return nil
	}
	if place.WithoutBot {
		r.hosts.Remove(place.Guild)
		return r.store.NoteVisit(ctx, place.Guild, time.Now().UnixMilli())
	}
	if at, ok := r.hosts.Get(place.Guild); ok && time.Since(at) < visitPause {
		return nil
	}
	r.hosts.Add(place.Guild, time.Now())
	return r.store.EndVisits(ctx, place.Guild)
}
