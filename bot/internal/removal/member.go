package removal

import (
	"context"
	"maps"
	"time"

	"github.com/nimbot/nimbot/storage"
)

const (
	// askTimeout leaves most of Discord's three seconds to the answer that waits.
	askTimeout = time.Second
	// askAgainAfter is how long a server is taken to be without the bot, if the gateway says nothing.
	askAgainAfter = 5 * time.Minute
)

// Listed takes all the servers of a shard. Any other with data has removed the bot while that was away,
// unless it has been played in without the bot all along.
func (w *Watch) Listed(shard storage.Shard, guilds []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.members, func(guild string, _ bool) bool { return shard.Has(guild) })
	for _, guild := range guilds {
		w.members[guild] = true
	}
	w.add(news{shard: shard, all: guilds})
}

// Joined notes that the bot is in a server.
func (w *Watch) Joined(guild string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.setMember(guild, true)
}

// Removed notes that the bot has been removed from a server.
func (w *Watch) Removed(guild string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.setMember(guild, false)
}

// HasBot reports whether the bot user is in a server that has the app. The gateway's list says so, but the news of
// an arrival can be late or lost, so Discord is asked about a server that is not on it. One without the bot
// counts as having removed it, because no event will tell when the app goes too.
func (w *Watch) HasBot(ctx context.Context, guild string) bool {
	w.mu.Lock()
	member, known := w.recall(guild)
	w.mu.Unlock()
	if known {
		return member
	}
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	answer, _ := w.discord.InGuild(ctx, guild) // without an answer, the list stands

	w.mu.Lock()
	defer w.mu.Unlock()
	if member, known := w.recall(guild); known { // what the gateway has said meanwhile may be newer
		return member
	}
	w.setMember(guild, answer)
	return answer
}

func (w *Watch) isMember(guild string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.members[guild]
}

// The methods below need the lock.

func (w *Watch) recall(guild string) (member, known bool) {
	if w.members[guild] {
		return true, true
	}
	since, ok := w.absent.Get(guild)
	return false, ok && time.Since(since) < askAgainAfter
}

func (w *Watch) setMember(guild string, member bool) {
	if member {
		w.members[guild] = true
	} else {
		delete(w.members, guild)
		w.absent.Add(guild, time.Now())
	}
	w.add(news{guild: guild, removed: !member})
}

func (w *Watch) add(n news) {
	n.at = time.Now()
	w.news = append(w.news, n)
	select {
	case w.wake <- struct{}{}:
	default:
	}
}
