package discordtest_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// list makes a JSON array of n items, numbering each at its "#".
func list(n int, item string) string {
	var items []string
	for i := range n {
		items = append(items, strings.ReplaceAll(item, "#", strconv.Itoa(i)))
	}
	return "[" + strings.Join(items, ",") + "]"
}

func text(n int) string { return `"` + strings.Repeat("x", n) + `"` }

func TestBadCallbackBodies(t *testing.T) {
	const (
		button = `{"type":2,"style":1,"label":"B","custom_id":"b#"}`
		menu   = `{"type":3,"custom_id":"m","options":[{"label":"A","value":"a"}]`
		input  = `{"type":1,"components":[{"type":4,"custom_id":"i#","label":"L","style":1}]}`
	)
	row := func(items string) string { return `"components":[{"type":1,"components":` + items + `}]` }
	for _, c := range []struct{ kind, fields, violation string }{
		{"4", `"content":"` + strings.Repeat("😀", 1001) + `"`, "content is 2002"},
		{"4", `"contnet":"x"`, "contnet"},
		{"4", `"content":"x","embeds":[{"title":"T"}]`, "embeds are not served"},
		{"4", `"content":"x","attachments":[{"id":"0"}]`, "not uploaded"},
		{"4", `"components":` + list(6, `{"type":1,"components":[`+button+`]}`), "rows is 6"},
		{"4", row(list(6, button)), "in a row is 6"},
		{"4", row(`[` + button + `,` + button + `]`), "duplicate custom_id"},
		{"4", row(`[` + button + `,` + menu + `}]`), "shares its row"},
		{"4", row(`[` + menu + `,"max_values":2}]`), "max_values"},
		{"4", row(`[{"type":3,"custom_id":"m","options":` + list(2, `{"label":"#","value":"a"}`) + `}]`), "duplicate option value"},
		{"4", row(`[{"type":2,"style":1,"label":"B"}]`), "custom_id is 0"},
		{"4", row(`[{"type":2,"style":1,"custom_id":"b"}]`), "no label"},
		{"4", row(`[{"type":2,"style":5,"label":"B","custom_id":"b"}]`), "button style"},
		{"4", row(`[{"type":2,"style":1,"label":"B","custom_id":"b","emoji":{}}]`), "emoji"},
		{"4", `"content":"x","allowed_mentions":{"parse":["users"],"users":["1"]}`, "may only list users"},
		{"4", `"content":"x","allowed_mentions":{"parse":["everyone"]}`, "parses the text"},
		{"5", `"flags":4`, "no flag but ephemeral"},
		{"7", `"content":"x"`, "cannot answer"},
		{"8", `"choices":[]`, "cannot answer"},
		{"8", `"choices":[{"name":"n","value":` + text(101) + `}]`, "choice value"},
		{"8", `"choices":` + list(26, `{"name":"#","value":"#"}`), "choices is 26"},
		{"9", `"custom_id":"f","title":"T","components":` + list(6, input), "form rows is 6"},
		{"9", `"custom_id":"f","title":` + text(46) + `,"components":` + list(1, input), "form title"},
	} {
		t.Run(c.violation, func(t *testing.T) {
			r := online(t, discordtest.Options{})
			r.want(r.look().answer(c.kind, "{"+c.fields+"}"), 50035, c.violation)
		})
	}
}

func TestBadCommands(t *testing.T) {
	const a, b = `{"type":3,"name":"a","description":"A"`, `{"type":3,"name":"b","description":"B"`
	options := func(o string) string { return `"name":"c","description":"C","options":[` + o + `]` }
	for violation, fields := range map[string]string{
		"lower-case":            `"name":"Shop","description":"S"`,
		"description of shop":   `"name":"shop"`,
		`locale "cz"`:           `"name":"shop","description":"S","name_localizations":{"cz":"obchod"}`,
		"follows an optional":   options(a + `},` + b + `,"required":true}`),
		"duplicate option name": options(a + `},` + a + `}`),
		"clashes":               options(a + `},` + b + `,"name_localizations":{"pl":"a"}}`),
		"wrongly nested":        options(a + `},{"type":1,"name":"s","description":"S"}`),
		"choices and auto":      options(a + `,"autocomplete":true,"choices":[{"name":"x","value":"x"}]}`),
		"wrong type":            options(`{"type":4,"name":"a","description":"A","choices":[{"name":"x","value":"1"}]}`),
		"JSON number":           options(a + `,"choices":[{"name":"x","value":1}]}`),
		"length of command": `"name":"c","description":"C","options":` +
			list(2, `{"type":3,"name":"o#","description":"O","choices":`+list(25, `{"name":`+text(100)+`,"value":`+text(100)+`}`)+`}`),
	} {
		t.Run(violation, func(t *testing.T) {
			r := offline(t, discordtest.Options{})
			r.want(r.register("[{"+fields+"}]"), 50035, violation)
		})
	}
}

func TestRefusals(t *testing.T) {
	const private = `{"content":"psst","flags":64,` + quiet + `}`
	editAfter := func(change func(*rig, discordtest.Message)) func(*rig) error {
		return func(r *rig) error {
			m := r.post(hello)
			change(r, m)
			return r.call("PATCH", path(m), hello)
		}
	}
	for name, c := range map[string]struct {
		code      int
		violation string
		do        func(*rig) error
	}{
		"empty":            {50006, "empty", func(r *rig) error { return r.look().answer("4", `{"content":" "}`) }},
		"eleven files":     {30015, "over 10", func(r *rig) error { return r.look().answer("4", hello, strings.Fields("a b c d e f g h i j k")...) }},
		"default mentions": {0, "allowed_mentions", func(r *rig) error { return r.look().answer("4", `{"content":"x"}`) }},
		"early edit":       {10015, "not acknowledged", func(r *rig) error { return r.look().editOriginal(hello) }},
		"private by route": {10008, "ephemeral", func(r *rig) error { return r.call("PATCH", path(r.post(private)), hello) }},
		"private send":     {50035, "ephemeral", func(r *rig) error { r.SetChannel(hall); return r.call("POST", "channels/21/messages", private) }},
		"twice": {40060, "twice", func(r *rig) error {
			x := r.look()
			r.ok(x.answer("4", hello))
			return x.answer("4", hello)
		}},
		"late": {10062, "later than", func(r *rig) error {
			x := r.look()
			go r.Advance(time.Minute)
			_, err := x.handle.Wait(r.ctx)
			equal(r.t, "the wait's error", err, discordtest.ErrNoAnswer)
			return x.answer("4", hello)
		}},
		"expired token": {50027, "expired", func(r *rig) error {
			x := r.look()
			r.ok(x.answer("4", hello))
			r.Advance(10 * time.Minute)
			r.ok(x.editOriginal(hello))
			r.Advance(5 * time.Minute)
			return x.editOriginal(hello)
		}},
		"private after a public defer": {0, "cannot become ephemeral", func(r *rig) error {
			x := r.look()
			r.ok(x.answer("5", "null"))
			r.ok(x.call("POST", x.webhook(), private))
			equal(r.t, "the only reader", x.outcome().Message.EphemeralFor, "")
			return nil
		}},
		"form after form": {50035, "cannot answer", func(r *rig) error {
			x := r.look()
			r.ok(x.answer("9", form))
			return r.receive(r.As(ada, hall).Submit(*x.outcome().Form, map[string]string{"text": "x"})).answer("9", form)
		}},
		"file without permission": {50013, "Attach Files", func(r *rig) error {
			muted := discordtest.Channel{ID: "23", GuildID: "1", Denied: discordtest.SendMessages}
			return r.receive(r.As(ada, muted).Command("local", nil)).answer("4", hello, "a.png")
		}},
		"deleted message": {10008, "", editAfter(func(r *rig, m discordtest.Message) { r.DeleteMessage(m.ID) })},
		"deleted channel": {10003, "", editAfter(func(r *rig, m discordtest.Message) { r.DeleteChannel(m.ChannelID) })},
		"hidden channel": {50001, "", editAfter(func(r *rig, m discordtest.Message) {
			r.SetChannel(discordtest.Channel{ID: m.ChannelID, Denied: discordtest.ViewChannel})
		})},
		"archived thread": {50083, "", editAfter(func(r *rig, m discordtest.Message) {
			r.SetChannel(discordtest.Channel{ID: m.ChannelID, Thread: true, Archived: true})
		})},
	} {
		t.Run(name, func(t *testing.T) {
			r := online(t, discordtest.Options{})
			r.want(c.do(r), c.code, c.violation)
		})
	}
}

func TestValidateHookCanRefuse(t *testing.T) {
	r := offline(t, discordtest.Options{Validate: func(schema string, _ []byte) error { return errors.New("not a " + schema) }})
	r.want(r.register(shop), 50035, "not a ApplicationCommandUpdateRequest")
}
