package gateway

import "encoding/json"

// guild is all that is read of a server, whose events can run to megabytes.
type guild struct {
	ID string `json:"id"`
	// Discord leaves this out when the bot is removed, so any value means an outage.
	Unavailable *bool `json:"unavailable"`
}

// listGuilds reports the list in READY, unless that is missing or has a gap.
func (g *shardState) listGuilds(data []byte) {
	var ready struct{ Guilds []guild }
	if g.handlers.Guilds == nil || json.Unmarshal(data, &ready) != nil || ready.Guilds == nil {
		return
	}
	ids := make([]string, len(ready.Guilds))
	for i, listed := range ready.Guilds {
		if ids[i] = listed.ID; listed.ID == "" {
			return
		}
	}
	g.handlers.Guilds(ids)
}

func (g *shardState) guildCreated(data []byte) {
	var e guild
	if g.handlers.Joined != nil && json.Unmarshal(data, &e) == nil && e.ID != "" {
		g.handlers.Joined(e.ID)
	}
}

func (g *shardState) guildDeleted(data []byte) {
	var e guild
	if g.handlers.Removed != nil && json.Unmarshal(data, &e) == nil && e.ID != "" && e.Unavailable == nil {
		g.handlers.Removed(e.ID)
	}
}

func (g *shardState) channelDeleted(data []byte) {
	var channel struct{ ID string }
	if g.handlers.ChannelGone != nil && json.Unmarshal(data, &channel) == nil && channel.ID != "" {
		g.handlers.ChannelGone(channel.ID)
	}
}
