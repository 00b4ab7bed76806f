package removal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nimbot/nimbot/storage"
)

// grace is how long a server has to add the bot or use the app again.
const grace = 30 * 24 * time.Hour

// eraseDue erases the servers whose time is up. One that fails does not hold up the others.
func (w *Watch) eraseDue(ctx context.Context, applicationID string) error {
	removals, err := w.store.Removals(ctx)
	for _, r := range removals {
		if ctx.Err() == nil && w.hears(r.Guild) && (r.Erasing || time.Since(time.UnixMilli(r.At)) >= grace) {
			if failure := w.erase(ctx, applicationID, r); failure != nil {
				err = errors.Join(err, fmt.Errorf("server %s: %w", r.Guild, failure))
			}
		}
	}
	return err
}

func (w *Watch) hears(guild string) bool {
	for shard := range w.shards {
		if shard.Has(guild) {
			return true
		}
	}
	return false
}

func (w *Watch) erase(ctx context.Context, applicationID string, r storage.Removal) error {
	if !r.Erasing {
		if waited, err := w.store.RemovalWait(ctx, r, time.Now().UnixMilli()); waited < grace || err != nil {
			return err
		}
		if gone, err := w.confirm(ctx, applicationID, r.Guild); !gone || err != nil {
			return err
		}
	}
	if err := w.save(ctx); err != nil { // the latest news may call it off
		return err
	}
	err := w.store.EraseGuild(ctx, r)
	if errors.Is(err, storage.ErrConflict) {
		return nil
	}
	if err == nil {
		w.log.Info("erased the data of a server that removed the bot", "server", r.Guild)
	}
	return err
}

// confirm asks Discord whether the app is wholly gone from a server, and corrects the record if not.
func (w *Watch) confirm(ctx context.Context, applicationID, guild string) (gone bool, err error) {
	member, err := w.discord.InGuild(ctx, guild)
	if err != nil {
		return false, err
	}
	if member {
		return false, w.store.CancelRemoval(ctx, guild)
	}
	_, installed, err := w.discord.Registered(ctx, applicationID, guild)
	if installed { // without its bot user, so no event will say when it goes: ask again after as long
		return false, w.store.NoteRemoval(ctx, guild, time.Now().UnixMilli())
	}
	return err == nil, err
}
