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

// tell gives a handler, if it is set, the id of the server or channel that an event is about.
func tell(handler func(id string), f frame) {
	var e guild
	if handler != nil && json.Unmarshal(f.Data, &e) == nil && e.ID != "" && (f.Event != "GUILD_DELETE" || e.Unavailable == nil) {
		handler(e.ID)
	}
}
