// Package removal knows which servers have the bot, and erases a server's data 30 days after it has removed
// the bot or, if later, last used the app, as Discord's terms ask.
//
// The gateway tells a [Watch] which servers the bot is in. Those calls only note the news in memory.
// [Watch.Run] stores it, and erases what is due in its own shards. The referee stores each use.
//
// Nothing is erased on doubt. Discord must say, just before, that neither the bot user nor the app is in the server.
package removal

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/storage"
)

const (
	storeEvery  = 10 * time.Second
	eraseEvery  = time.Hour
	lastStoring = 2 * time.Second // at shutdown
)

// A Watch follows the servers of one process. It is safe for concurrent use.
type Watch struct {
	discord *rest.Client
	store   *storage.Store
	log     *slog.Logger
	wake    chan struct{}

	mu      sync.Mutex
	news    []news                        // not stored yet, oldest first
	members map[string]bool               // the servers that have the bot
	absent  *lru.Cache[string, time.Time] // when some others were found to be without it

	shards []storage.Shard // whose list of servers has been stored; only Run uses it
}

// news is a change in one server or, without one, the list of all that a shard has.
type news struct {
	at      time.Time
	guild   string
	removed bool
	shard   storage.Shard
	all     []string
}

// New returns a watch that does nothing until it runs.
func New(client *rest.Client, store *storage.Store, log *slog.Logger) *Watch {
	absent, _ := lru.New[string, time.Time](4096) // fails only if the size is not positive
	return &Watch{discord: client, store: store, log: log, wake: make(chan struct{}, 1), members: map[string]bool{}, absent: absent}
}

// Run works until ctx ends.
func (w *Watch) Run(ctx context.Context, applicationID string) {
	var erased time.Time
	for shards := 0; ctx.Err() == nil; {
		err := w.save(ctx)
		if err == nil && (len(w.shards) > shards || time.Since(erased) >= eraseEvery) {
			shards, erased = len(w.shards), time.Now()
			err = w.eraseDue(ctx, applicationID)
		}
		if err != nil && ctx.Err() == nil {
			w.log.Warn("cannot keep track of the servers that removed the bot; will try again", "err", err)
		}
		select {
		case <-w.wake:
		case <-time.After(storeEvery):
		case <-ctx.Done():
		}
	}
}

// Flush stores what is left once Run has returned and the gateway is closed.
func (w *Watch) Flush(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lastStoring)
	defer cancel()
	if err := w.save(ctx); err != nil {
		w.log.Warn("cannot store which servers have the bot", "err", err)
	}
}

// save writes the news to the database. After an error it is all kept for the next try.
func (w *Watch) save(ctx context.Context) error {
	w.mu.Lock()
	taken := slices.Clone(w.news)
	w.mu.Unlock()
	if len(taken) == 0 {
		return nil
	}
	stored, err := w.store.Removals(ctx)
	if err != nil {
		return err
	}
	removed := make(map[string]bool) // so that only news about a removed server costs a write
	for _, r := range stored {
		removed[r.Guild] = true
	}
	if err := w.noteJoins(ctx, taken); err != nil {
		return err
	}
	for _, n := range taken {
		if err := w.apply(ctx, n, removed); err != nil {
			return err
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.news = slices.Delete(w.news, 0, len(taken))
	return nil
}

// noteJoins records the bot's arrival in servers that were played in without it.
func (w *Watch) noteJoins(ctx context.Context, taken []news) error {
	joined := make(map[string]bool)
	for _, n := range taken {
		joined[n.guild] = !n.removed
		for _, guild := range n.all {
			joined[guild] = true
		}
	}
	visited, err := w.store.VisitedGuilds(ctx)
	for _, guild := range visited {
		if joined[guild] {
			if err := w.store.EndVisits(ctx, guild); err != nil {
				return err
			}
		}
	}
	return err
}

func (w *Watch) apply(ctx context.Context, n news, removed map[string]bool) error {
	switch {
	case n.guild == "":
		return w.compare(ctx, n, removed)
	case n.removed:
		removed[n.guild] = true
		return w.store.NoteRemoval(ctx, n.guild, n.at.UnixMilli())
	case removed[n.guild]:
		delete(removed, n.guild)
		return w.store.CancelRemoval(ctx, n.guild)
	}
	return nil
}

// compare holds a shard's list of servers against the database.
func (w *Watch) compare(ctx context.Context, list news, removed map[string]bool) error {
	present := make(map[string]bool, len(list.all))
	for _, guild := range list.all {
		present[guild] = true
		if err := w.apply(ctx, news{guild: guild}, removed); err != nil {
			return err
		}
	}
	known, err := w.store.Guilds(ctx)
	if err != nil {
		return err
	}
	visited, err := w.store.VisitedGuilds(ctx) // read last, since a visit is stored before its data
	if err != nil {
		return err
	}
	for _, guild := range visited {
		present[guild] = true
	}
	for _, guild := range known {
		if list.shard.Has(guild) && !present[guild] && !removed[guild] && !w.isMember(guild) {
			if err := w.apply(ctx, news{guild: guild, removed: true, at: list.at}, removed); err != nil {
				return err
			}
		}
	}
	if !slices.Contains(w.shards, list.shard) {
		w.shards = append(w.shards, list.shard)
	}
	return nil
}

// grace is how long a server has to add the bot or use the app again.
const grace = 30 * 24 * time.Hour

// eraseDue erases the servers whose time is up. One that fails does not hold up the others.
func (w *Watch) eraseDue(ctx context.Context, applicationID string) error {
	removals, err := w.store.Removals(ctx)
	for _, r := range removals {
		heard := slices.ContainsFunc(w.shards, func(s storage.Shard) bool { return s.Has(r.Guild) })
		if ctx.Err() == nil && heard && (r.Erasing || time.Since(time.UnixMilli(r.At)) >= grace) {
			if failure := w.erase(ctx, applicationID, r); failure != nil {
				err = errors.Join(err, fmt.Errorf("server %s: %w", r.Guild, failure))
			}
		}
	}
	return err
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
