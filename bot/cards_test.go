package bot_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
)

// withPlainCard restarts the bot with a kind of card that shows only its version, and stores one in a channel.
func withPlainCard(c Channel, failure referee.CardFailure) {
	c.T.Helper()
	replies := map[ui.Verb]func(id string) serve.Reply{
		"Same": serve.SameCard, "New": serve.NewCard,
		"Private": func(string) serve.Reply { return serve.Private(ui.Message{Text: "for you"}) },
	}
	face := live.Face{Ping: []string{Ada.ID}, Message: ui.Message{CSV: []byte("a,b"), Rows: []ui.Row{{}}}}
	var routes serve.Routes
	for verb, reply := range replies {
		face.Rows[0].Buttons = append(face.Rows[0].Buttons, ui.Button{Label: string(verb), Action: ui.Action{Verb: verb, Match: "card"}})
		routes.Controls = append(routes.Controls, serve.Control{Verb: verb, OnCard: true,
			Handle: func(_ context.Context, r *serve.Request) (serve.Reply, error) { return reply(r.Action.Match), nil }})
	}
	routes.Cards = []live.CardKind{{Kind: "plain", Draw: func(_ context.Context, _ words.Voice, card referee.Card) (live.Face, error) {
		face := face
		face.Text = fmt.Sprint(ui.Mention(Ada.ID), " version ", card.Version)
		return face, nil
	}}}
	c.Prepare = func(b *bot.Bot) { b.AddFeature(routes) }
	c.As(Ada) // makes the channel, so that the next bot is told of its server
	c.Restart()
	place := referee.Place{Guild: c.Place.GuildID, Channel: c.Place.ID, WithoutBot: c.Place.Friends}
	c.Exec(`INSERT INTO cards (id, kind, guild_id, lane, channel_id, locale, deadline, drawn_at, failure) VALUES ('card', 'plain', ?, 0, ?, '', ?, 0, ?)`,
		place.TableOwner(), c.Place.ID, time.Now().Add(time.Hour).UnixMilli(), failure)
}

func plainCard(c Channel) referee.Card {
	c.T.Helper()
	return Must(c.Bot.Referee.Card(c.T.Context(), "card"))(c.T)
}

func hurryPlainCard(c Channel, also string) {
	c.T.Helper()
	c.Exec(`UPDATE cards SET version = version + 1, urgent_version = version + 1` + also)
}

func TestACardIsKeptUpToDate(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	var calls atomic.Int32
	c.Discord.SetFault(func(call discordtest.Call) (f discordtest.Fault) {
		if call.Route == discordtest.RouteEdit && calls.Add(1) == 1 {
			f.Status = 500
		}
		return f
	})
	withPlainCard(c, "")
	first := WantText(t, c.WantCards(1)[0], "version 1")
	c.WantPings(Ada)
	if len(first.Files) != 1 {
		t.Errorf("the card has %d files, want one", len(first.Files))
	}

	stale := func() bool {
		return len(Must(c.Store.StaleCards(t.Context(), referee.Shard{Count: 1}, time.Hour))(t)) > 0
	}
	c.Exec(`UPDATE cards SET version = 2`)
	if stale() {
		t.Error("a card that has just been drawn does not wait out its pause")
	}
	hurryPlainCard(c, "")
	c.WantRedrawn(first, "version 3") // at the second try
	c.AwaitCards()

	moved := c.Press(Ben, first, "New").WantPublic("version 3")
	if only := c.WantCards(1)[0]; only.ID != moved.ID || plainCard(c).Token == "" {
		t.Errorf("the card is message %s, want %s with its token", only.ID, moved.ID)
	}

	// Out of the bot's reach, it waits for a press.
	c.Discord.ExpireTokens()
	c.Place.Denied = discordtest.ViewChannel
	c.Discord.SetChannel(c.Place)
	hurryPlainCard(c, "")
	c.Eventually("the bot gives up", func() bool { return plainCard(c).Failure == referee.CardForbidden })
	pressed := c.Press(Ben, moved, "Private")
	pressed.WantUpdate("version 4")
	pressed.WantPrivate("for you")
	hurryPlainCard(c, ", deadline = NULL")
	c.WantRedrawn(moved, "version 5")
	c.Eventually("a card that is over keeps no token", func() bool { return plainCard(c).Token == "" })
}

func TestACardInAFriendsChatLivesOnTokens(t *testing.T) {
	t.Parallel()
	c := NewWorldOf(t, discordtest.Options{AckWindow: LongestWait, UserInstall: true}).In(discordtest.Channel{ID: "95", Friends: true})
	withPlainCard(c, referee.CardNoToken)
	c.Run(Ada, "help", nil)
	card := c.WantCards(1)[0]
	if c.Press(Ben, card, "Private").Updated {
		t.Error("a press redrew a card whose token is fresh")
	}
	hurryPlainCard(c, ", token = ''")
	c.Eventually("the card waits for a press", func() bool { return plainCard(c).Failure == referee.CardNoToken })
	c.Press(Ben, card, "Private").WantUpdate("version 2")
	hurryPlainCard(c, "")
	c.WantRedrawn(card, "version 3")
	c.Exec(`UPDATE cards SET version = 4`)
	c.Press(Ben, card, "Same").WantUpdate("version 4")
	if calls := c.Discord.Stats().Calls; calls[discordtest.RouteSend]+calls[discordtest.RouteEdit] > 0 {
		t.Errorf("the bot called the channel: %v", calls)
	}
}
