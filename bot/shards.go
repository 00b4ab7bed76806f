package bot

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/gateway"
	"github.com/nimbot/nimbot/bot/internal/removal"
	"github.com/nimbot/nimbot/referee"
)

// shards returns those of count shards that the process runs, in order.
func (c Config) shards(count int) (own []referee.Shard) {
	for id := range count {
		if len(c.ShardIDs) == 0 || slices.Contains(c.ShardIDs, id) {
			own = append(own, referee.Shard{ID: id, Count: count})
		}
	}
	return own
}

// listeners connects each shard to its timekeeper, and all of them to the watch and to admit.
func listeners(keepers []*referee.Timekeeper, watch *removal.Watch, channelGone func(id string), admit func(*discord.Interaction)) map[gateway.Shard]gateway.Handlers {
	all := make(map[gateway.Shard]gateway.Handlers)
	for _, k := range keepers {
		all[gateway.Shard(k.Shard())] = gateway.Handlers{
			Interaction: admit,
			Guilds:      func(ids []string) { watch.Listed(k.Shard(), ids) },
			Joined:      watch.Joined, Removed: watch.Removed, ChannelGone: channelGone,
			Heard: k.Alive, Probe: k.Probe(),
			Status: func(s gateway.Status) { k.SetConnected(s.Connected, s.LastGood) },
		}
	}
	return all
}

// merged names the servers of some shards by as few shards as it can, since each costs a query.
// Shards 0, 2, 4 and 6 of 8 are shard 0 of 2, and all the shards are shard 0 of 1.
func merged(shards []referee.Shard) (parts []referee.Shard) {
	count := shards[0].Count
	left := make([]bool, count)
	for _, shard := range shards {
		left[shard.ID] = true
	}
	for step := 1; step <= count; step++ {
		for first := 0; count%step == 0 && first < step; first++ {
			whole := true
			for id := first; id < count && whole; id += step {
				whole = left[id]
			}
			if whole {
				parts = append(parts, referee.Shard{ID: first, Count: step})
				for id := first; id < count; id += step {
					left[id] = false
				}
			}
		}
	}
	return parts
}
