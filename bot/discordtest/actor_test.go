package discordtest_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/bot/discordtest/openapi"
)

func TestConversation(t *testing.T) { converse(online(t, discordtest.Options{})) }

func TestConversationFitsTheSchema(t *testing.T) {
	if os.Getenv("NIMBOT_TEST_DATA") == "" {
		t.Skip("NIMBOT_TEST_DATA is not set")
	}
	r := online(t, discordtest.Options{Validate: openapi.Validate})
	converse(r)
	r.want(r.look().answer("4", `{"content":"x","allowed_mentions":{"users":["ada"]}}`), 50035, "jsonschema")
}

// converse uses every kind of interaction and of answer, in discordgo's own types.
func converse(r *rig) {
	t, user, none := r.t, r.As(ada, hall), &discordgo.MessageAllowedMentions{}
	respond := func(x exchange, kind discordgo.InteractionResponseType, data *discordgo.InteractionResponseData) {
		r.ok(r.bot.InteractionRespond(x.event, &discordgo.InteractionResponse{Type: kind, Data: data}))
	}

	x := r.receive(user.Autocomplete("shop buy", "item", discordtest.Args{"item": "te"}))
	equal(t, "focus", x.event.ApplicationCommandData().Options[0].Options[0].Focused, true)
	respond(x, 8, &discordgo.InteractionResponseData{Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: "Tea", Value: "tea"}}})
	equal(t, "choice", x.outcome().Choices[0].Value, "tea")

	board := r.post(controls)
	equal(t, "origin", board.Invoker.Name+" "+board.Command, "ada shop look")
	x = r.receive(user.Pick(board, "menu", "a"))
	equal(t, "pick", x.event.MessageComponentData().Values[0], "a")
	r.ok(x.answer("9", form))

	x = r.receive(user.Submit(*x.outcome().Form, map[string]string{"text": "typed"}))
	input := x.event.ModalSubmitData().Components[0].(*discordgo.ActionsRow).Components[0].(*discordgo.TextInput)
	respond(x, 7, &discordgo.InteractionResponseData{Content: input.Value, Components: []discordgo.MessageComponent{}, AllowedMentions: none})
	o := x.outcome()
	equal(t, "update", fmt.Sprintf("%v %s %d", o.Updated, o.Message.Content, len(o.Message.Rows)), "true typed 0")

	x = r.receive(user.Press(board, "go"))
	equal(t, "message under a stale press", x.event.Message.Content, "typed")
	respond(x, 6, nil)
	equal(t, "callback", must(x.handle.Acknowledged(r.ctx)), discordtest.CallbackDeferUpdate)
	must(r.bot.FollowupMessageCreate(x.event, true, &discordgo.WebhookParams{Content: "too late", Flags: 64, AllowedMentions: none}))
	equal(t, "reader", x.outcome().Message.EphemeralFor, ada.ID)
	equal(t, "messages for ada", len(user.Messages()), 2)
	equal(t, "messages for ben", len(r.As(ben, hall).Messages()), 1)

	x = r.look()
	respond(x, 5, nil)
	must(r.bot.InteractionResponseEdit(x.event, &discordgo.WebhookEdit{Content: new("<@12>"), AllowedMentions: &discordgo.MessageAllowedMentions{Users: []string{"12"}}}))
	m := x.outcome().Message
	equal(t, "filled placeholder", fmt.Sprint(m.Content, m.Loading, m.Pinged), "<@12>false []")

	sent := must(r.bot.ChannelMessageSendComplex(hall.ID, &discordgo.MessageSend{
		Content: "<@11> <@12> @everyone", AllowedMentions: &discordgo.MessageAllowedMentions{Users: []string{"12"}},
	}))
	must(r.bot.ChannelMessageEditComplex(&discordgo.MessageEdit{ID: sent.ID, Channel: hall.ID, Content: new("<@11>"), AllowedMentions: none}))
	m, _ = r.Message(sent.ID)
	equal(t, "edits", m.Edits, 1)
	equal(t, "pinged", fmt.Sprint(m.Pinged), "[12]")
	r.ok(r.bot.ChannelMessageDelete(hall.ID, sent.ID))
	equal(t, "messages left", len(user.Messages()), 3)
	r.wantViolation("")
}

func TestCommandArrivesTyped(t *testing.T) {
	r := online(t, discordtest.Options{})
	r.AddUsers(ben)
	e := r.receive(r.As(ada, hall).Command("/shop buy", discordtest.Args{"item": "tea", "count": "0", "wrap": "false", "for": ben.ID})).event
	data := e.ApplicationCommandData()
	o := data.Options[0].Options
	equal(t, "options", fmt.Sprintf("%s %d %v", o[0].StringValue(), o[1].IntValue(), o[2].BoolValue()), "tea 0 false")
	equal(t, "resolved user", data.Resolved.Users[ben.ID].Username, "ben")
	equal(t, "member", e.Member.Nick+" "+e.Member.User.ID+" "+string(e.Locale), "Ada 11 pl")
	equal(t, "translation", r.Commands("")[0].DescriptionLocalizations["pl"], "Sklep")

	e = r.receive(r.As(ada, dm).Command("shop look", nil)).event
	equal(t, "a DM has a user and no member", e.Member == nil && e.User.ID == ada.ID, true)
	r.receive(r.As(discordtest.User{ID: "13", Permissions: discordtest.ManageGuild}, hall).Command("admin", nil))
}

func TestWhatAClientWouldNotSend(t *testing.T) {
	r := online(t, discordtest.Options{})
	user, board := r.As(ada, hall), r.post(controls)
	private := r.post(`{"flags":64,` + controls[1:])
	failure := func(_ *discordtest.Interaction, err error) error { return err }
	buy := func(name, value string) error {
		return failure(user.Command("shop buy", discordtest.Args{"item": "tea", name: value}))
	}
	for want, err := range map[string]error{
		"subcommand is needed": failure(user.Command("shop", nil)),
		"no subcommand":        failure(user.Command("shop sell", nil)),
		"is required":          failure(user.Command("shop buy", nil)),
		"/local: no such":      failure(r.As(ada, dm).Command("local", nil)),
		"/admin: no such":      failure(user.Command("admin", nil)),
		"no autocomplete":      failure(user.Autocomplete("shop buy", "size", nil)),
		"no enabled":           failure(user.Press(board, "no")),
		`has no option "z"`:    failure(user.Pick(board, "menu", "z")),
		"sees no message":      failure(r.As(ben, hall).Press(private, "go")),
		`no option "price"`:    buy("price", "1"),
		"item is 6":            buy("item", "coffee"),
		"whole number":         buy("count", "1.5"),
		"outside 0 to 9":       buy("count", "10"),
		"not a choice":         buy("size", "xl"),
		"is unknown":           buy("for", "99"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestAttachments(t *testing.T) {
	r := online(t, discordtest.Options{})
	m := r.post(controls, "a.png")
	edit := func(fields, want string, files ...string) {
		t.Helper()
		r.ok(r.call("PATCH", path(m), `{`+fields+quiet+`}`, files...))
		m, _ = r.Message(m.ID)
		var got []string
		for _, f := range m.Files {
			got = append(got, string(f.Data)+"/"+f.Alt)
		}
		equal(t, "files", strings.Join(got, ", "), want)
	}
	edit(``, "bytes of a.png/, bytes of b.png/", "b.png")
	edit(`"attachments":[{"id":"0","filename":"c.png","description":"alt"}],`, "bytes of c.png/alt", "c.png")

	var decoded discordtest.Message
	r.ok(json.Unmarshal(must(json.Marshal(m)), &decoded))
	equal(t, "change by a JSON round trip", cmp.Diff(m, decoded), "")

	edit(`"attachments":[],"components":null,`, "")
	equal(t, "rows after null", len(m.Rows), 2)
}

func TestCallbackWithResponse(t *testing.T) {
	r := online(t, discordtest.Options{})
	x := r.look()
	url := discordgo.EndpointInteractionResponse(x.event.ID, x.event.Token) + "?with_response=true"
	var response struct {
		Resource struct{ Message discordgo.Message }
	}
	r.ok(json.Unmarshal(must(r.bot.Request("POST", url, rawJSON(`{"type":4,"data":`+hello+`}`))), &response))
	equal(t, "message id", response.Resource.Message.ID, x.outcome().Message.ID)
}

func TestFaults(t *testing.T) {
	r := online(t, discordtest.Options{})
	x := r.look()
	answer := func(f discordtest.Fault) error {
		r.SetFault(func(discordtest.Call) discordtest.Fault { return f })
		return x.answer("4", hello)
	}
	r.want(answer(discordtest.Fault{Delay: 1, Status: 403, Code: 50013}), 50013, "")
	limit, ok := errors.AsType[*discordgo.RateLimitError](answer(discordtest.Fault{RetryAfter: 1500e6}))
	equal(t, "limited for 1.5 s", ok && limit.RetryAfter.Seconds() == 1.5, true)
	equal(t, "dropped", answer(discordtest.Fault{Drop: true}) != nil, true)
	equal(t, "messages", len(r.As(ada, hall).Messages()), 0)
	equal(t, "reply lost", answer(discordtest.Fault{LoseReply: true}) != nil, true)
	equal(t, "content", x.outcome().Message.Content, "hello")
	r.want(answer(discordtest.Fault{}), 40060, "")
	equal(t, "calls", r.Stats().Calls[discordtest.RouteCallback], 5)
}

func TestHistoryIsBounded(t *testing.T) {
	r := online(t, discordtest.Options{History: 2})
	first := r.look()
	for range 3 {
		r.post(hello)
	}
	equal(t, "messages", len(r.As(ada, hall).Messages()), 2)
	r.want(first.answer("4", hello), 10062, "unknown")
}

// BenchmarkCommand times a command and its reply, discordgo's share included.
func BenchmarkCommand(b *testing.B) {
	r := online(b, discordtest.Options{})
	for b.Loop() {
		r.post(controls)
	}
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
}
