package discordtest_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/nimbot/nimbot/bot/discordtest"
)

var (
	ada  = discordtest.User{ID: "11", Name: "ada", Nick: "Ada", Locale: "pl"}
	ben  = discordtest.User{ID: "12", Name: "ben"}
	hall = discordtest.Channel{ID: "21", GuildID: "4194304"} // on shard 1 of 2
	dm   = discordtest.Channel{ID: "22"}
)

const (
	quiet = `"allowed_mentions":{"parse":[]}`
	hello = `{"content":"hello",` + quiet + `}`
	shop  = `[{"name":"shop","description":"Shop","description_localizations":{"pl":"Sklep"},"options":[
		{"type":1,"name":"look","description":"Look"},
		{"type":1,"name":"buy","description":"Buy","options":[
			{"type":3,"name":"item","description":"What","required":true,"autocomplete":true,"max_length":5},
			{"type":4,"name":"count","description":"How many","min_value":0,"max_value":9},
			{"type":3,"name":"size","description":"Size","choices":[{"name":"Small","value":"s"}]},
			{"type":5,"name":"wrap","description":"Wrap it"},
			{"type":6,"name":"for","description":"For whom"}]}]},
		{"name":"local","description":"Servers only","contexts":[0]},
		{"name":"admin","description":"Managers only","default_member_permissions":"32"}]`
	controls = `{` + quiet + `,"components":[
		{"type":1,"components":[{"type":2,"style":1,"label":"Go","custom_id":"go"},{"type":2,"style":1,"label":"No","custom_id":"no","disabled":true}]},
		{"type":1,"components":[{"type":3,"custom_id":"menu","options":[{"label":"A","value":"a"}]}]}]}`
	form = `{"custom_id":"form","title":"Form","components":[
		{"type":1,"components":[{"type":4,"custom_id":"text","label":"Text","style":1,"max_length":5}]}]}`
)

// A rig is a server and a real discordgo session, whose answers the test gives.
type rig struct {
	*discordtest.Server
	t      testing.TB
	ctx    context.Context
	bot    *discordgo.Session
	events chan *discordgo.Interaction
}

type redirect struct {
	host string
	*http.Transport
}

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host = "http", r.host
	return r.Transport.RoundTrip(req)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// offline makes a rig that has not connected yet.
func offline(t testing.TB, opts discordtest.Options) *rig {
	opts.AckWindow = time.Minute
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	r := &rig{Server: must(discordtest.Start(opts)), t: t, ctx: ctx, events: make(chan *discordgo.Interaction, 64)}
	t.Cleanup(cancel)
	t.Cleanup(r.Close)
	r.bot = r.session()
	return r
}

func (r *rig) session() *discordgo.Session {
	s := must(discordgo.New("Bot " + r.Token()))
	s.Client = &http.Client{Transport: redirect{strings.TrimPrefix(r.URL(), "http://"), &http.Transport{}}}
	s.Dialer = &websocket.Dialer{}
	s.Identify.Intents, s.LogLevel = 0, -1
	s.ShouldReconnectOnError, s.ShouldRetryOnRateLimit, s.SyncEvents = false, false, true
	s.AddHandler(func(_ *discordgo.Session, e *discordgo.InteractionCreate) { r.events <- e.Interaction })
	return s
}

func online(t testing.TB, opts discordtest.Options) *rig {
	r := offline(t, opts)
	r.ok(r.bot.Open())
	r.ok(r.register(shop))
	r.ok(r.WaitReady(r.ctx))
	return r
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// call sends a JSON body as it is written, with a small file for each name.
func (r *rig) call(method, path, body string, files ...string) error {
	contentType, data := "application/json", []byte(body)
	if len(files) > 0 {
		var parts []*discordgo.File
		for _, name := range files {
			parts = append(parts, &discordgo.File{Name: name, Reader: strings.NewReader("bytes of " + name)})
		}
		var err error
		contentType, data, err = discordgo.MultipartBodyWithJSON(rawJSON(body), parts)
		r.ok(err)
	}
	_, err := r.bot.RequestWithLockedBucket(method, discordgo.EndpointAPI+path, contentType, data,
		discordgo.NewRatelimiter().LockBucket(path), 0)
	return err
}

type rawJSON string

func (j rawJSON) MarshalJSON() ([]byte, error) { return []byte(j), nil }

func (r *rig) register(commands string) error {
	return r.call("PUT", "applications/"+discordtest.AppID+"/commands", commands)
}

// An exchange is one interaction as both sides see it.
type exchange struct {
	*rig
	handle *discordtest.Interaction
	event  *discordgo.Interaction
}

func (r *rig) receive(in *discordtest.Interaction, err error) exchange {
	r.t.Helper()
	r.ok(err)
	select {
	case event := <-r.events:
		return exchange{r, in, event}
	case <-r.ctx.Done():
		r.t.Fatal("the bot received no interaction")
		return exchange{}
	}
}

func (r *rig) look() exchange { return r.receive(r.As(ada, hall).Command("shop look", nil)) }

// post has the bot answer a command with the message.
func (r *rig) post(body string, files ...string) discordtest.Message {
	r.t.Helper()
	x := r.look()
	r.ok(x.answer("4", body, files...))
	return x.outcome().Message
}

func (x exchange) answer(kind, data string, files ...string) error {
	return x.call("POST", "interactions/"+x.event.ID+"/"+x.event.Token+"/callback", `{"type":`+kind+`,"data":`+data+`}`, files...)
}

func (x exchange) webhook() string { return "webhooks/" + discordtest.AppID + "/" + x.event.Token }

func (x exchange) editOriginal(body string) error {
	return x.call("PATCH", x.webhook()+"/messages/@original", body)
}

func (x exchange) outcome() discordtest.Outcome { return must(x.handle.Wait(x.ctx)) }

func path(m discordtest.Message) string { return "channels/" + m.ChannelID + "/messages/" + m.ID }

// want checks Discord's error code, 0 for success, and the one violation, if any.
func (r *rig) want(err error, code int, violation string) {
	r.t.Helper()
	got := 0
	if refused, ok := errors.AsType[*discordgo.RESTError](err); ok {
		got = refused.Message.Code
	} else {
		r.ok(err)
	}
	if got != code {
		r.t.Errorf("code %d (%v), want %d", got, err, code)
	}
	r.wantViolation(violation)
}

func (r *rig) wantViolation(text string) {
	r.t.Helper()
	v := r.Violations()
	if text == "" && len(v) != 0 || text != "" && (len(v) != 1 || !strings.Contains(v[0], text)) {
		r.t.Errorf("violations %q, want %q", v, text)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
