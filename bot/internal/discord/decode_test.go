package discord

import (
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const (
	commandEvent = `{"id":"1","token":"t","type":2,"guild_id":"2","channel_id":"3","locale":"pl","guild_locale":"cs",
		"app_permissions":"32768","member":{"nick":null,"permissions":"32","user":{"id":"4","username":"ada","global_name":"Ada"}},
		"data":{"name":"nim","options":[{"type":1,"name":"challenge","options":[
			{"type":6,"name":"opponent","value":"5"},{"type":3,"name":"position","value":"3 \"2\""},{"type":5,"name":"rated","value":true}]}],
		"resolved":{"users":{"5":{"id":"5","username":"ben","global_name":null,"bot":true}},"members":{"5":{"nick":"Benek"}}}}}`
	direct = `"id":"1","token":"t","channel":{"id":"3"},"user":{"id":"4","username":"ada"}`
)

func TestDecodeCommand(t *testing.T) {
	in, err := DecodeInteraction([]byte(commandEvent), time.Unix(1, 0))
	if err != nil {
		t.Fatal(err)
	}
	want := &Interaction{
		ID: "1", Kind: discordgo.InteractionApplicationCommand, Received: time.Unix(1, 0), GuildID: "2", ChannelID: "3", User: User{ID: "4", Name: "Ada", Username: "ada"},
		Permissions: ManageGuild, AppPermissions: AttachFiles, Locale: "pl", GuildLocale: "cs", Command: "nim", Subcommand: "challenge",
	}
	if diff := cmp.Diff(want, in, cmpopts.IgnoreUnexported(Interaction{}, Options{})); diff != "" {
		t.Error(diff)
	}
	o := in.Options
	if u, _ := o.User("opponent"); u != (User{ID: "5", Name: "Benek", Username: "ben", Bot: true}) {
		t.Errorf("opponent = %+v", u)
	}
	if _, ok := o.User("level"); ok || o.Has("level") || !o.Has("rated") || !o.Bool("rated") || o.String("position") != `3 "2"` {
		t.Errorf("options = %+v", o)
	}
}

func TestDecodeOtherKinds(t *testing.T) {
	for event, want := range map[string]Interaction{
		`"type":4,"data":{"name":"nim","options":[{"type":4,"name":"size","value":"","focused":true}]}`: {
			Kind: discordgo.InteractionApplicationCommandAutocomplete, Command: "nim", Focused: "size"},
		`"type":3,"message":{"id":"6","flags":64,"components":[{"type":99}]},"data":{"custom_id":"m","values":["A1"]}`: {
			Kind: discordgo.InteractionMessageComponent, MessageID: "6", MessagePrivate: true, CustomID: "m", Values: []string{"A1"}},
		`"type":5,"data":{"custom_id":"f","components":[{"type":1,"components":[{"type":4,"value":"C3"}]}]}`: {
			Kind: discordgo.InteractionModalSubmit, CustomID: "f", FormValue: "C3"},
		`"type":5,"data":{"custom_id":"f","components":[{"type":18,"component":{"type":4,"value":"C3"}}]}`: {
			Kind: discordgo.InteractionModalSubmit, CustomID: "f", FormValue: "C3"},
	} {
		want.Where = InBotDM
		want.ID, want.ChannelID, want.User = "1", "3", User{ID: "4", Name: "ada", Username: "ada"}
		in, err := DecodeInteraction([]byte("{"+direct+","+event+"}"), time.Time{})
		if diff := cmp.Diff(&want, in, cmpopts.IgnoreUnexported(Interaction{}, Options{})); diff != "" {
			t.Errorf("%s: %v\n%s", event, err, diff)
		}
	}
}

func TestDecodeWhere(t *testing.T) {
	const (
		owners = `"authorizing_integration_owners":`
		server = `"context":0,"guild_id":"2",` + owners
	)
	for _, c := range []struct {
		event  string
		where  Where
		forced bool
	}{
		{server + `{"0":"2"}`, InServer, false},
		{server + `{"0":"2","1":"4"}`, InServer, false},
		{server + `{"1":"4"},"member":{"permissions":"1125899906844672"}`, InServerWithoutBot, false},
		{server + `{"1":"4"},"member":{"permissions":"1125899906842624"}`, InServerWithoutBot, true}, // may not send
		{server + `{"1":"4"},"member":{"permissions":"1125899906844672"},"channel":{"type":11}`, InServerWithoutBot, true},
		{server + `{"1":"4"},"member":{"permissions":"1126174784749568"},"channel":{"type":11}`, InServerWithoutBot, false},
		{server + `{"1":"4"},"member":{"permissions":"8"}`, InServerWithoutBot, false},
		{server + `{"1":"4"},"member":{"permissions":"2048"}`, InServerWithoutBot, true},
		{`"context":1,` + owners + `{"0":"0"}`, InBotDM, false},
		{`"context":1,` + owners + `{"1":"4"}`, InBotDM, false},
		{`"context":2,` + owners + `{"1":"5"}`, InFriendsChat, false},
	} {
		in, err := DecodeInteraction([]byte(`{"type":2,`+direct+","+c.event+"}"), time.Time{})
		if err != nil || in.Where != c.where || in.ForcedPrivate != c.forced {
			t.Errorf("%s: got %+v, %v", c.event, in, err)
		}
	}
}

func TestAdministratorHasEveryPermission(t *testing.T) {
	const administrator Permissions = 8
	if !administrator.Has(ManageGuild) || !ManageGuild.Has(ManageGuild) || ManageGuild.Has(ManageGuild|AttachFiles) {
		t.Error("want all of the permissions asked for, or administrator")
	}
}

func FuzzDecodeInteraction(f *testing.F) {
	for _, seed := range []string{commandEvent, `null`, `{}`, `{` + direct + `,"type":9}`, `{` + direct + `,"type":2,"data":{"options":[null]}}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		in, err := DecodeInteraction(data, time.Time{})
		if err == nil && (in.token == "" || in.User.ID == "" || in.Kind < discordgo.InteractionApplicationCommand || in.Kind > discordgo.InteractionModalSubmit) {
			t.Errorf("accepted %+v, which cannot be answered", in)
		}
	})
}
