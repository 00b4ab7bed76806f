package discordtest_test

import (
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/discordtest"
)

func TestOnlyTokensReachSomeChannels(t *testing.T) {
	r := online(t, discordtest.Options{})
	for _, c := range []discordtest.Channel{{ID: "31", GuildID: "5", NoBot: true}, {ID: "32", GuildID: "6", Private: true}} {
		x := r.receive(r.As(ada, c).Command("shop look", nil))
		r.ok(x.answer("4", hello, "a.png"))
		r.ok(x.editOriginal(hello))
		r.want(r.call("PATCH", path(x.outcome().Message), hello), 50001, "")
		r.want(r.call("POST", "channels/"+c.ID+"/messages", hello), 50001, "")
	}
	r.want(r.call("GET", "guilds/5/members/11", ""), 10004, "")
}

func TestAMemberLeavesAndReturns(t *testing.T) {
	r := online(t, discordtest.Options{})
	member := "guilds/" + hall.GuildID + "/members/" + ada.ID
	r.RemoveMember(hall.GuildID, ada.ID)
	r.want(r.call("GET", member, ""), 10007, "")
	r.look()
	equal(t, "nick", must(r.bot.GuildMember(hall.GuildID, ada.ID)).Nick, "Ada")
	equal(t, "calls", r.Stats().Calls[discordtest.RouteMember], 2)
}

func TestACallbackWithoutContent(t *testing.T) {
	r := online(t, discordtest.Options{})
	r.SetFault(func(discordtest.Call) discordtest.Fault { return discordtest.Fault{NoContent: true} })
	x := r.look()
	url := discordgo.EndpointInteractionResponse(x.event.ID, x.event.Token) + "?with_response=true"
	equal(t, "answer", string(must(r.bot.Request("POST", url, rawJSON(`{"type":4,"data":`+hello+`}`)))), "")
	equal(t, "content", x.outcome().Message.Content, "hello")
}

func TestRepliesAndMentionsAreRecorded(t *testing.T) {
	r := online(t, discordtest.Options{})
	private := r.post(`{"flags":64,` + controls[1:])
	x := r.receive(r.As(ada, hall).Press(private, "go"))
	r.ok(x.answer("4", `{"content":"<@11> <@12>","allowed_mentions":{"users":["11"]}}`))
	m := x.outcome().Message
	equal(t, "reply to", m.ReplyTo, private.ID)
	equal(t, "replies to private", m.RepliesToPrivate, true)
	equal(t, "mentions", strings.Join(m.Mentions, " "), "11")
	r.ok(x.editOriginal(`{"allowed_mentions":{"users":["12"]}}`))
	m, _ = r.Message(m.ID)
	equal(t, "mentions after the edit", strings.Join(m.Mentions, " "), "12")
	equal(t, "pinged", strings.Join(m.Pinged, " "), "11")
}
