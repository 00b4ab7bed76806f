package people

import (
	"context"
	"time"
)

// visitPause is how long a server that has the bot is taken to be stored as such.
const visitPause = time.Minute

// NoteVisit tells the directory how the app is being used in a server. A server's matches follow that,
// and the erasure of one that has removed the bot is put off.
func (d *Directory) NoteVisit(ctx context.Context, guild string, withoutBot bool) error {
	if guild == "" {
		return nil
	}
	if withoutBot {
		d.hosts.Remove(guild)
		return d.store.NoteVisit(ctx, guild, time.Now().UnixMilli())
	}
	if at, ok := d.hosts.Get(guild); ok && time.Since(at) < visitPause {
		return nil
	}
	d.hosts.Add(guild, time.Now())
	return d.store.EndVisits(ctx, guild)
}
