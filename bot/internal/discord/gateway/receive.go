package gateway

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// receive acts on one message from Discord.
func (c *connection) receive(f frame) error {
	switch {
	case f.Op == opReconnect, f.Op == opInvalidSession && string(f.Data) == "true":
		return errReconnect
	case f.Op == opInvalidSession:
		return errInvalidSession
	case c.heartbeat == 0:
		return c.hello(f)
	case f.Op == opHeartbeatAck && c.opened.Load(): // any earlier, it would deadlock Open
		c.lastGood = time.Now()
		return c.forward(f)
	case f.Op == opHeartbeat:
		c.opened.Store(true)
		return c.forward(f)
	case f.Op == opDispatch && f.Event != "":
		c.opened.Store(true)
		c.lastGood = time.Now()
		return c.dispatch(f)
	}
	return nil
}

func (c *connection) hello(f frame) error {
	var hello struct {
		Interval int32 `json:"heartbeat_interval"`
	}
	if f.Op != opHello || json.Unmarshal(f.Data, &hello) != nil || hello.Interval <= 0 {
		return errors.New("the gateway did not begin with a valid Hello")
	}
	c.heartbeat, c.lastGood = time.Duration(hello.Interval)*time.Millisecond, time.Now()
	defer close(c.greeted)
	return c.forward(f)
}

// dispatch handles an event. Of all but READY, discordgo is told only the
// sequence number, which spares it decoding a whole message at every press.
func (c *connection) dispatch(f frame) error {
	switch f.Event {
	case "INTERACTION_CREATE":
		c.shard.deliver(f.Data, c.lastGood)
	case "RESUMED":
		c.established()
	case "GUILD_CREATE":
		tell(c.shard.handlers.Joined, f)
	case "GUILD_DELETE":
		tell(c.shard.handlers.Removed, f)
	case "THREAD_DELETE", "CHANNEL_DELETE":
		tell(c.shard.handlers.ChannelGone, f)
	case "READY":
		c.shard.listGuilds(f.Data)
		return c.ready(f)
	}
	return c.forward(frame{Op: opDispatch, Sequence: f.Sequence})
}

func (c *connection) ready(f frame) error {
	var ready struct {
		SessionID string `json:"session_id"`
		ResumeURL string `json:"resume_gateway_url"`
	}
	err := json.Unmarshal(f.Data, &ready)
	if err == nil {
		f.Data, err = json.Marshal(ready) // without the lists of servers
	}
	if err != nil {
		return fmt.Errorf("read READY: %w", err)
	}
	c.session.address = cmp.Or(ready.ResumeURL, c.session.address)
	c.established()
	return c.forward(f)
}

func (c *connection) established() {
	if c.since.IsZero() {
		c.since = c.lastGood
		close(c.up)
		c.login.use()
		c.shard.handlers.Status(Status{Connected: true, LastGood: c.lastGood})
	}
}
