package bot

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/bot/internal/cards"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
)

// withPlainCard restarts the bot with a kind of card that shows only its version, and stores one in a channel.
func (c channel) withPlainCard(failure referee.CardFailure) {
	c.t.Helper()
	replies := map[ui.Verb]func(id string) serve.Reply{
		"Same": serve.SameCard, "New": serve.NewCard,
		"Private": func(string) serve.Reply { return serve.Private(ui.Message{Text: "for you"}) },
	}
	face := cards.Face{Ping: []string{ada.ID}, Message: ui.Message{CSV: []byte("a,b"), Rows: []ui.Row{{}}}}
	var routes serve.Routes
	for verb, reply := range replies {
		face.Rows[0].Buttons = append(face.Rows[0].Buttons, ui.Button{Label: string(verb), Action: ui.Action{Verb: verb, Match: "card"}})
		routes.Controls = append(routes.Controls, serve.Control{Verb: verb, OnCard: true,
			Handle: func(_ context.Context, r *serve.Request) (serve.Reply, error) { return reply(r.Action.Match), nil }})
	}
	routes.Cards = []serve.Card{{Kind: "plain", Draw: func(_ context.Context, _ words.Voice, card referee.Card) (cards.Face, error) {
		face := face
		face.Text = fmt.Sprint(ui.Mention(ada.ID), " version ", card.Version)
		return face, nil
	}}}
	c.prepare = func(b *Bot) {
		b.server = serve.New(b.discord, b.referee, b.boards, b.monitor.Metrics, b.log, append(features(b.referee, nil, ""), routes)...)
	}
	c.as(ada) // makes the channel, so that the next bot is told of its server
	c.restart()
	place := referee.Place{Guild: c.place.GuildID, Channel: c.place.ID, WithoutBot: c.place.Friends}
	c.exec(`INSERT INTO cards (id, kind, guild_id, lane, channel_id, locale, deadline, drawn_at, failure) VALUES ('card', 'plain', ?, 0, ?, '', ?, 0, ?)`,
		place.TableOwner(), c.place.ID, time.Now().Add(time.Hour).UnixMilli(), failure)
}

func (c channel) plainCard() referee.Card {
	c.t.Helper()
	return must(c.bot.referee.Card(c.t.Context(), "card"))(c.t)
}

func (c channel) hurryPlainCard(also string) {
	c.t.Helper()
	c.exec(`UPDATE cards SET version = version + 1, urgent_version = version + 1` + also)
}

func TestACardIsKeptUpToDate(t *testing.T) {
	t.Parallel()
	c := newChannel(t)
	var calls atomic.Int32
	c.discord.SetFault(func(call discordtest.Call) (f discordtest.Fault) {
		if call.Route == discordtest.RouteEdit && calls.Add(1) == 1 {
			f.Status = 500
		}
		return f
	})
	c.withPlainCard("")
	first := wantText(t, c.wantCards(1)[0], "version 1")
	c.wantPings(ada)
	if len(first.Files) != 1 {
		t.Errorf("the card has %d files, want one", len(first.Files))
	}

	stale := func() bool {
		return len(must(c.store.StaleCards(t.Context(), referee.Shard{Count: 1}, time.Hour))(t)) > 0
	}
	c.exec(`UPDATE cards SET version = 2`)
	if stale() {
		t.Error("a card that has just been drawn does not wait out its pause")
	}
	c.hurryPlainCard("")
	c.wantRedrawn(first, "version 3") // at the second try
	c.awaitCards()

	moved := c.press(ben, first, "New").wantPublic("version 3")
	if only := c.wantCards(1)[0]; only.ID != moved.ID || c.plainCard().Token == "" {
		t.Errorf("the card is message %s, want %s with its token", only.ID, moved.ID)
	}

	// Out of the bot's reach, it waits for a press.
	c.discord.ExpireTokens()
	c.place.Denied = discordtest.ViewChannel
	c.discord.SetChannel(c.place)
	c.hurryPlainCard("")
	c.eventually("the bot gives up", func() bool { return c.plainCard().Failure == referee.CardForbidden })
	pressed := c.press(ben, moved, "Private")
	pressed.wantUpdate("version 4")
	pressed.wantPrivate("for you")
	c.hurryPlainCard(", deadline = NULL")
	c.wantRedrawn(moved, "version 5")
	c.eventually("a card that is over keeps no token", func() bool { return c.plainCard().Token == "" })
}

func TestACardInAFriendsChatLivesOnTokens(t *testing.T) {
	t.Parallel()
	c := newWorldOf(t, discordtest.Options{AckWindow: longestWait, UserInstall: true}).in(discordtest.Channel{ID: "95", Friends: true})
	c.withPlainCard(referee.CardNoToken)
	c.run(ada, "help", nil)
	card := c.wantCards(1)[0]
	if c.press(ben, card, "Private").updated {
		t.Error("a press redrew a card whose token is fresh")
	}
	c.hurryPlainCard(", token = ''")
	c.eventually("the card waits for a press", func() bool { return c.plainCard().Failure == referee.CardNoToken })
	c.press(ben, card, "Private").wantUpdate("version 2")
	c.hurryPlainCard("")
	c.wantRedrawn(card, "version 3")
	c.exec(`UPDATE cards SET version = 4`)
	c.press(ben, card, "Same").wantUpdate("version 4")
	if calls := c.discord.Stats().Calls; calls[discordtest.RouteSend]+calls[discordtest.RouteEdit] > 0 {
		t.Errorf("the bot called the channel: %v", calls)
	}
}
