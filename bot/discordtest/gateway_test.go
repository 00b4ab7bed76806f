package discordtest_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/nimbot/nimbot/bot/discordtest"
)

func TestRefusedLogins(t *testing.T) {
	for name, c := range map[string]struct {
		code      int
		violation string
		spoil     func(*rig)
	}{
		"token":   {4004, "", func(r *rig) { r.bot.Identify.Token = "Bot wrong" }},
		"intents": {4014, "privileged", func(r *rig) { r.bot.Identify.Intents = discordgo.IntentMessageContent }},
		"shard":   {4010, "shard", func(r *rig) { r.bot.Identify.Shard = &[2]int{2, 2} }},
		"fault": {4011, "", func(r *rig) {
			r.SetHandshake(func(int) discordtest.Handshake { return discordtest.Handshake{CloseCode: 4011} })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := offline(t, discordtest.Options{})
			c.spoil(r)
			if err := r.bot.Open(); !websocket.IsCloseError(err, c.code) {
				t.Errorf("Open: %v, want close code %d", err, c.code)
			}
			r.wantViolation(c.violation)
		})
	}
}

func TestLookups(t *testing.T) {
	r := offline(t, discordtest.Options{Shards: 3})
	equal(t, "shards", must(r.bot.GatewayBot()).Shards, 3)
	equal(t, "application", must(r.bot.Application("@me")).ID, discordtest.AppID)
	equal(t, "user", must(r.bot.User("@me")).Username, r.Bot().Name)
	r.bot.Token = "Bot wrong"
	_, err := r.bot.User("@me")
	refused, ok := errors.AsType[*discordgo.RESTError](err)
	equal(t, "unauthorized", ok && refused.Response.StatusCode == http.StatusUnauthorized, true)
}

func TestShardsGetTheirOwnGuilds(t *testing.T) {
	r := offline(t, discordtest.Options{})
	r.bot.ShardID, r.bot.ShardCount = 1, 2
	r.ok(r.bot.Open())
	r.ok(r.register(shop))
	x := r.look()
	equal(t, "repeated event", r.receive(nil, x.handle.Redeliver()).event.ID, x.event.ID)
	_, err := r.As(ada, dm).Command("shop look", nil)
	equal(t, "a DM without shard 0", err, discordtest.ErrOffline)

	first := r.session()
	first.ShardCount = 2
	r.ok(first.Open())
	r.ok(r.WaitReady(r.ctx))
	equal(t, "channel", r.receive(r.As(ada, dm).Command("shop look", nil)).event.ChannelID, dm.ID)
}

func TestResumeReplaysMissedEvents(t *testing.T) {
	t.Parallel()
	r := offline(t, discordtest.Options{})
	r.bot.SyncEvents = false
	gone := make(chan struct{}, 2) // AddHandlerOnce has a data race
	r.bot.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { gone <- struct{}{} })
	r.ok(r.bot.Open())
	r.ok(r.register(shop))
	r.Disconnect(4000)
	missed := must(r.As(ada, hall).Command("shop look", nil))
	<-gone
	r.ok(r.bot.Open())
	x := r.receive(missed, nil)
	r.ok(x.answer("4", hello))
	equal(t, "content", x.outcome().Message.Content, "hello")
	stats := r.Stats()
	equal(t, "identifies, resumes", [2]int{stats.Identifies, stats.Resumes}, [2]int{1, 1})
}

func TestNormalCloseEndsTheSession(t *testing.T) {
	t.Parallel()
	r := online(t, discordtest.Options{})
	r.ok(r.bot.Close())
	r.ok(r.WaitUntil(r.ctx, func() bool { return r.Stats().Online == 0 }))
	_, err := r.As(ada, hall).Command("shop look", nil)
	equal(t, "error", err, discordtest.ErrOffline)

	r.ok(r.bot.Open()) // resumes, is told opcode 9, and identifies
	r.ok(r.WaitReady(r.ctx))
	equal(t, "identifies", r.Stats().Identifies, 2)
}

func TestIdentifiesAreLimitedByBucket(t *testing.T) {
	r := offline(t, discordtest.Options{MaxConcurrency: 2})
	identify := func(shard string) (op int) {
		ws, response, err := new(websocket.Dialer).Dial(strings.Replace(r.URL(), "http", "ws", 1)+"/ws/", nil)
		r.ok(err)
		defer response.Body.Close()
		defer ws.Close()
		r.ok(ws.WriteJSON(rawJSON(`{"op":2,"d":{"token":"` + r.Token() + `","intents":0,"shard":[` + shard + `,4]}}`)))
		var got struct{ Op int }
		r.ok(errors.Join(ws.ReadJSON(&got), ws.ReadJSON(&got))) // the first is Hello
		return got.Op
	}
	equal(t, "opcodes", [3]int{identify("0"), identify("1"), identify("2")}, [3]int{0, 0, 9})
	r.Advance(5 * time.Second)
	equal(t, "opcode after the gap", identify("2"), 0)
	r.wantViolation("one bucket")
}

// A bare socket stands in for discordgo here, which deadlocks on some of these.
func TestMisbehavingGateway(t *testing.T) {
	const hangUp = -1
	for name, c := range map[string]struct {
		handshake discordtest.Handshake
		then      func(*discordtest.Server)
		ops       []int
	}{
		"before hello": {handshake: discordtest.Handshake{ReconnectBeforeHello: true}, ops: []int{7}},
		"drop":         {then: func(s *discordtest.Server) { s.Disconnect(0) }, ops: []int{10, 0, hangUp}},
		"closed":       {then: (*discordtest.Server).Close, ops: []int{10, 0, hangUp}},
		"reconnect":    {then: (*discordtest.Server).RequestReconnect, ops: []int{10, 0, 7}},
		"invalid":      {then: func(s *discordtest.Server) { s.InvalidateSessions(false) }, ops: []int{10, 0, 9}},
	} {
		t.Run(name, func(t *testing.T) {
			r := offline(t, discordtest.Options{})
			r.SetHandshake(func(int) discordtest.Handshake { return c.handshake })
			ws, response, err := new(websocket.Dialer).Dial(strings.Replace(r.URL(), "http", "ws", 1)+"/ws/", nil)
			r.ok(err)
			defer response.Body.Close()
			r.ok(ws.WriteJSON(rawJSON(`{"op":2,"d":{"token":"` + r.Token() + `","intents":0}}`)))
			for i, want := range c.ops {
				if c.then != nil && i == len(c.ops)-1 {
					c.then(r.Server)
				}
				var got struct{ Op int }
				if ws.ReadJSON(&got) != nil {
					got.Op = hangUp
				}
				equal(t, "opcode", got.Op, want)
			}
		})
	}
}
