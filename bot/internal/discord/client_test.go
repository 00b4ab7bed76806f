package discord_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/bot/discordtest/openapi"
	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/gateway"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
)

var (
	ada     = discordtest.User{ID: "101", Name: "ada", Nick: "Ada", Locale: "pl", Permissions: discordtest.ManageGuild}
	ben     = discordtest.User{ID: "102", Name: "ben", GlobalName: "Ben"}
	channel = discordtest.Channel{ID: "201", GuildID: "301"}

	commands = []discord.Command{
		{ApplicationCommand: discordgo.ApplicationCommand{
			Name: "shop", Description: "Shop", DescriptionLocalizations: &map[discordgo.Locale]string{"pl": "Sklep"},
			Options: []*discordgo.ApplicationCommandOption{{Type: discordgo.ApplicationCommandOptionSubCommand, Name: "buy", Description: "Buy", Options: []*discordgo.ApplicationCommandOption{
				{Type: discordgo.ApplicationCommandOptionString, Name: "item", Description: "What", Autocomplete: true, MaxLength: 50},
				{Type: discordgo.ApplicationCommandOptionString, Name: "size", Description: "Size", Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: "Big", Value: "big"}}},
				{Type: discordgo.ApplicationCommandOptionUser, Name: "for", Description: "Whom"},
				{Type: discordgo.ApplicationCommandOptionBoolean, Name: "wrap", Description: "Wrap"},
			}}},
		}},
		{ApplicationCommand: discordgo.ApplicationCommand{Name: "stock", Description: "Stock", DefaultMemberPermissions: new(int64(discord.ManageGuild))}, GuildOnly: true},
	}

	full = discord.Message{
		Content: "<@101> <@102> @everyone",
		Ping:    []string{ben.ID, ben.ID},
		Files: []discord.File{
			{Name: "picture.png", ContentType: "image/png", Data: []byte("\x89PNG"), Alt: "a shelf"},
			{Name: "table.csv", ContentType: "text/csv", Data: []byte("a,b")},
		},
		Rows: []discord.Component{
			discord.Row(
				discord.Component{Type: discordgo.ButtonComponent, CustomID: "yes", Label: "Yes", Style: int(discordgo.SuccessButton)},
				discord.Component{Type: discordgo.ButtonComponent, CustomID: "no", Label: "No", Style: int(discordgo.SecondaryButton), Disabled: true}),
			discord.Row(),
			discord.Row(discord.Component{Type: discordgo.SelectMenuComponent, CustomID: "menu", Options: []discord.MenuItem{{Label: "One", Value: "1"}}}),
		},
	}
	bare = discord.Message{Content: "done"}
)

// rig is a client that listens to a strict Discord on loopback.
type rig struct {
	*testing.T
	ctx      context.Context
	server   *discordtest.Server
	client   *rest.Client
	ada      discordtest.Actor
	received chan *discord.Interaction
	statuses chan gateway.Status
}

func start(t *testing.T) *rig {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	r := &rig{T: t, ctx: ctx, received: make(chan *discord.Interaction, 8), statuses: make(chan gateway.Status, 8)}
	var err error
	r.server, err = discordtest.Start(discordtest.Options{AckWindow: time.Minute, Validate: openapi.Validate})
	r.ok(err)
	r.server.AddUsers(ben)
	r.ada = r.server.As(ada, channel)
	r.client, err = rest.New(rest.Config{Token: r.server.Token(), APIURL: r.server.URL()})
	r.ok(err)

	ended := make(chan error)
	go func() {
		ended <- gateway.New(r.client, slog.New(slog.DiscardHandler)).Listen(ctx, map[gateway.Shard]gateway.Handlers{{Count: 1}: {
			Interaction: func(in *discord.Interaction) { r.received <- in },
			Status:      func(s gateway.Status) { r.statuses <- s },
		}})
	}()
	t.Cleanup(func() {
		cancel()
		if err, violations := <-ended, r.server.Violations(); err != nil || len(violations) > 0 {
			t.Errorf("Listen() = %v, with violations %v", err, violations)
		}
		r.client.Close()
		r.server.Close()
	})

	app, err := r.client.Application(ctx)
	r.ok(err)
	r.ok(r.client.Register(ctx, app, "", commands))
	next(r, r.statuses)
	return r
}

func (r *rig) ok(err error) {
	r.Helper()
	r.want(err, nil)
}

func (r *rig) want(err, want error) {
	r.Helper()
	if !errors.Is(err, want) {
		r.Fatalf("got error %v, want %v", err, want)
	}
}

func next[T any](r *rig, from <-chan T) (v T) {
	r.Helper()
	select {
	case v = <-from:
	case <-r.ctx.Done():
		r.Fatalf("no %T arrived", v)
	}
	return v
}

// do returns what a user did as the client received it, and a wait for the answer.
func (r *rig) do(sent *discordtest.Interaction, err error) (*discord.Interaction, func() discordtest.Outcome) {
	r.Helper()
	r.ok(err)
	return next(r, r.received), func() discordtest.Outcome {
		outcome, err := sent.Wait(r.ctx)
		r.ok(err)
		return outcome
	}
}

// shows checks that a message has exactly the text, rows and files of want.
func (r *rig) shows(id string, want discord.Message) discordtest.Message {
	r.Helper()
	got, _ := r.server.Message(id)
	rows := 0
	if want.Files != nil {
		rows = 2
	}
	same := func(got discordtest.File, want discord.File) bool {
		return got.Name == want.Name && got.Alt == want.Alt && slices.Equal(got.Data, want.Data)
	}
	if got.Content != want.Content || len(got.Rows) != rows || !slices.EqualFunc(got.Files, want.Files, same) {
		r.Fatalf("message is %+v, want %+v", got, want)
	}
	return got
}

func TestRegister(t *testing.T) {
	r := start(t)
	got := r.server.Commands("")
	shop, stock := got[0], got[1]
	if !slices.Equal(shop.Contexts, []int{0, 1}) || !slices.Equal(shop.IntegrationTypes, []int{0}) ||
		shop.DefaultMemberPermissions != nil || shop.DescriptionLocalizations["pl"] != "Sklep" {
		t.Errorf("shop = %+v", shop)
	}
	if !slices.Equal(stock.Contexts, []int{0}) || *stock.DefaultMemberPermissions != discordtest.ManageGuild {
		t.Errorf("stock = %+v", stock)
	}
	r.ok(r.client.Register(r.ctx, rest.Application{ID: discordtest.AppID}, channel.GuildID, commands))
	r.ok(r.client.Register(r.ctx, rest.Application{ID: discordtest.AppID}, "", nil))
	if len(r.server.Commands("")) != 0 || len(r.server.Commands(channel.GuildID)) != 2 {
		t.Error("want the commands in the one server only")
	}
}

func TestCommandPressAndForm(t *testing.T) {
	r := start(t)
	in, _ := r.do(r.ada.Command("shop buy", discordtest.Args{"item": "tea", "for": ben.ID, "wrap": "true"}))
	if u, _ := in.Options.User("for"); u.Name != "Ben" || in.User.Name != "Ada" || in.Subcommand != "buy" || !in.Options.Bool("wrap") {
		t.Errorf("command = %+v", in)
	}
	sent, err := r.client.Reply(r.ctx, in, full)
	r.ok(err)
	m := r.shows(sent.ID, full)
	if !slices.Equal(m.Pinged, []string{ben.ID}) {
		t.Errorf("pinged %v, want only Ben", m.Pinged)
	}

	in, _ = r.do(r.ada.Pick(m, "menu", "1"))
	r.ok(r.client.Update(r.ctx, in, full))
	r.shows(in.MessageID, full)

	in, outcome := r.do(r.ada.Press(m, "yes"))
	field := discord.Component{Type: discordgo.TextInputComponent, CustomID: "text", Style: int(discordgo.TextInputShort), Label: "Item", MaxLength: 20}
	r.ok(r.client.Form(r.ctx, in, discord.Form{ID: "form", Title: "Order", Rows: []discord.Component{discord.Row(field)}}))
	form := outcome().Form
	in, _ = r.do(r.ada.Submit(*form, map[string]string{form.Inputs[0].CustomID: "jam"}))
	r.ok(r.client.Update(r.ctx, in, discord.Message{Content: in.CustomID + " " + in.FormValue}))
	r.shows(m.ID, discord.Message{Content: "form jam"})
}

func TestDeferredAnswers(t *testing.T) {
	r := start(t)
	in, _ := r.do(r.ada.Command("stock", nil))
	r.ok(r.client.Defer(r.ctx, in, true))
	id, err := r.client.EditReply(r.ctx, in.Webhook(), full)
	r.ok(err)

	in, _ = r.do(r.ada.Press(r.shows(id, full), "yes"))
	if !in.MessagePrivate {
		t.Error("the deferred message is public")
	}
	r.ok(r.client.DeferUpdate(r.ctx, in))
	_, err = r.client.EditReply(r.ctx, in.Webhook(), bare)
	r.ok(err)
	r.shows(id, bare)

	private := discord.Message{Content: "psst", Private: true}
	sent, err := r.client.FollowUp(r.ctx, in.Webhook(), private)
	r.ok(err)
	if r.shows(sent.ID, private).EphemeralFor != ada.ID {
		t.Error("the follow-up is public")
	}
}

func TestSuggest(t *testing.T) {
	r := start(t)
	for _, choices := range [][]discordgo.ApplicationCommandOptionChoice{nil, {{Name: "Tea", Value: "tea"}}} {
		in, outcome := r.do(r.ada.Autocomplete("shop buy", "item", discordtest.Args{"item": "t"}))
		r.ok(r.client.Suggest(r.ctx, in, choices))
		if got := outcome().Choices; in.Options.String(in.Focused) != "t" || len(got) != len(choices) {
			t.Errorf("%+v was offered %v", in, got)
		}
	}
}

func TestChannelMessages(t *testing.T) {
	r := start(t)
	first, err := r.client.Send(r.ctx, channel.ID, full)
	r.ok(err)
	r.shows(first, full)
	r.ok(r.client.Edit(r.ctx, channel.ID, first, bare))
	r.shows(first, bare)
	second, err := r.client.Send(r.ctx, channel.ID, bare)
	r.ok(err)

	r.server.DeleteMessage(first)
	r.want(r.client.Edit(r.ctx, channel.ID, first, bare), rest.ErrGone)

	hidden := channel
	hidden.Denied = discordtest.ViewChannel
	r.server.SetChannel(hidden)
	r.want(r.client.Edit(r.ctx, channel.ID, second, bare), rest.ErrNoAccess)
}

func TestACommandDuringABreakArrivesOnResume(t *testing.T) {
	r := start(t)
	r.server.RequestReconnect()
	next(r, r.statuses)
	in, _ := r.do(r.ada.Command("stock", nil))
	_, err := r.client.Reply(r.ctx, in, bare)
	r.ok(err)
	if stats := r.server.Stats(); !next(r, r.statuses).Connected || stats.Identifies != 1 || stats.Resumes != 1 {
		t.Errorf("stats = %+v, want one resume", stats)
	}
}

func TestWrongToken(t *testing.T) {
	r := start(t)
	client, err := rest.New(rest.Config{Token: "wrong", APIURL: r.server.URL()})
	r.ok(err)
	defer client.Close()
	_, err = client.Application(r.ctx)
	r.want(err, rest.ErrBadToken)
	r.want(gateway.New(client, slog.New(slog.DiscardHandler)).Listen(r.ctx, map[gateway.Shard]gateway.Handlers{{Count: 1}: {}}), rest.ErrBadToken)
}
