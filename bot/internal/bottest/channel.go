package bottest

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/referee"
)

type (
	Person  = discordtest.User
	Args    = discordtest.Args
	Message = discordtest.Message
)

var (
	Ada = Person{ID: "71", Name: "Ada"}
	Ben = Person{ID: "72", Name: "Ben"}
	Eve = Person{ID: "73", Name: "Eve"}
)

// A Channel is a place in a world where people act. Each act returns once the bot has dealt with it.
type Channel struct {
	*World
	Place discordtest.Channel
}

// NewChannel returns a server's channel in a new world.
func NewChannel(t *testing.T) Channel {
	t.Helper()
	return NewWorld(t).In(discordtest.Channel{ID: "91", GuildID: "81"})
}

func (w *World) In(place discordtest.Channel) Channel {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tokensOnly = w.tokensOnly || place.NoBot || place.Friends || place.UserInstall || place.Private || place.Denied&(discordtest.ViewChannel|discordtest.SendMessages) != 0
	return Channel{w, place}
}

func (c Channel) As(who Person) discordtest.Actor { return c.Discord.As(who, c.Place) }

// Run runs a subcommand of /nim.
func (c Channel) Run(who Person, command string, options Args) Answer {
	c.T.Helper()
	return c.Act(who, func(a discordtest.Actor) (*discordtest.Interaction, error) { return a.Command("nim "+command, options) })
}

// Press uses the button or menu item with a label. The message may be an old snapshot.
func (c Channel) Press(who Person, m Message, label string) Answer {
	c.T.Helper()
	return c.Act(who, c.Tap(m, label))
}

// Submit fills in the form that an answer opened.
func (c Channel) Submit(who Person, opened Answer, text string) Answer {
	c.T.Helper()
	if opened.Form == nil {
		c.T.Fatalf("no form was opened: %q", opened.Content)
	}
	return c.Act(who, func(a discordtest.Actor) (*discordtest.Interaction, error) {
		return a.Submit(*opened.Form, map[string]string{opened.Form.Inputs[0].CustomID: text})
	})
}

// Start begins a game with the host to move, and returns its board.
func (c Channel) Start(host, guest Person, game string) Message {
	c.T.Helper()
	challenge := c.Run(host, "challenge", Args{"opponent": guest.ID, "game": game, "first": "me"}).WantPublic()
	return c.Press(guest, challenge, "Accept").WantUpdate("Your move")
}

// A UserAction is something that a person does in Discord.
type UserAction func(discordtest.Actor) (*discordtest.Interaction, error)

// plays reports whether a button makes the move that a plain board labels so, such as "A −2".
func plays(button discordtest.Component, label string) bool {
	board, take, isMove := strings.Cut(label, " −")
	return isMove && strings.HasSuffix(button.CustomID, ":"+board+take)
}

func (c Channel) Tap(m Message, label string) UserAction {
	c.T.Helper()
	for _, control := range m.Components() {
		if Visible(control.Label) == Visible(label) || plays(control, label) {
			return func(a discordtest.Actor) (*discordtest.Interaction, error) { return a.Press(m, control.CustomID) }
		}
		for _, item := range control.Options {
			if Visible(item.Label) == Visible(label) || strings.Replace(label, " −", "", 1) == item.Value {
				return func(a discordtest.Actor) (*discordtest.Interaction, error) {
					return a.Pick(m, control.CustomID, item.Value)
				}
			}
		}
	}
	c.T.Fatalf("no %q among %q on:\n%s", label, Labels(m), m.Content)
	return nil
}

func (c Channel) Act(who Person, do UserAction) Answer {
	c.T.Helper()
	actor := c.As(who)
	before := actor.Messages()
	outcome := c.Await(Must(do(actor))(c.T))
	a := Answer{t: c.T, Form: outcome.Form, Choices: outcome.Choices}
	for _, m := range actor.Messages() {
		if !slices.ContainsFunc(before, func(old Message) bool { return old.ID == m.ID }) {
			a.Sent = append(a.Sent, m)
		}
	}
	a.Message, a.Updated = outcome.Message, outcome.Updated
	replies := slices.DeleteFunc(slices.Clone(a.Sent), func(m Message) bool { return m.Invoker.ID != who.ID }) // news may arrive meanwhile
	if len(replies) == 0 {
		replies = a.Sent // the bot has answered through the channel
	}
	if !a.Updated && len(replies) > 0 {
		a.Message = replies[len(replies)-1] // after a deferral, the first is only a placeholder
	}
	return a
}

// Await waits for the answer to an interaction, and for all that the bot does after answering.
func (w *World) Await(in *discordtest.Interaction) discordtest.Outcome {
	w.T.Helper()
	ctx, cancel := context.WithTimeout(w.T.Context(), LongestWait)
	defer cancel()
	outcome := Must(in.Wait(ctx))(w.T)
	w.Eventually("the bot is idle", func() bool { return len(w.Bot.Server.Gate.Serving) == 0 })
	return outcome
}

// WantRedrawn waits until a message holds a text, and returns it as it is then.
func (w *World) WantRedrawn(m Message, text string) Message {
	w.T.Helper()
	w.Eventually("the message says "+text, func() bool {
		m, _ = w.Discord.Message(m.ID)
		return strings.Contains(Visible(m.Content), Visible(text))
	})
	return m
}

// Latest returns the channel's newest match, as it is stored.
func (c Channel) Latest() *referee.Match {
	c.T.Helper()
	var id string
	for m, err := range c.Store.Matches(c.T.Context()) {
		if Must(m, err)(c.T).Channel == c.Place.ID {
			id = m.ID
		}
	}
	return Must(c.Bot.Referee.Match(c.T.Context(), id))(c.T)
}

func (c Channel) WantPosition(want string) {
	c.T.Helper()
	if got := c.Latest().Game().Position.String(); got != want {
		c.T.Fatalf("the position is %q, want %q", got, want)
	}
}

// WantPings checks who has been notified in the channel so far, in order. It waits for as many pings as it wants.
func (c Channel) WantPings(people ...Person) {
	c.T.Helper()
	var got, want []string
	for _, p := range people {
		want = append(want, p.ID)
	}
	c.Eventually(fmt.Sprint(want, " are pinged"), func() bool {
		got = nil
		for _, m := range c.Pinging() {
			if m.ChannelID == c.Place.ID {
				got = append(got, m.Pinged...)
			}
		}
		return len(got) >= len(want)
	})
	if !slices.Equal(got, want) {
		c.T.Fatalf("pinged %q, want %q", got, want)
	}
}

// WantOnly waits until all is told and drawn and the channel holds one public message, and checks its texts.
func (c Channel) WantOnly(texts ...string) Message {
	c.T.Helper()
	var all []Message
	c.Eventually("one message is left", func() bool {
		m := c.Latest()
		all = slices.DeleteFunc(c.As(Person{ID: "70"}).Messages(), func(old Message) bool { // there an old board shrinks to a line
			return m.Place.TokensOnly() && strings.HasPrefix(old.Content, "-# ") && len(old.Rows) == 0
		})
		return len(all) == 1 && all[0].ID == m.Board.ID && m.Notice.Seats == 0
	})
	return WantText(c.T, all[0], texts...)
}

// WantCards waits until no card is due or stale, checks how many public messages the channel holds, and returns them.
func (c Channel) WantCards(n int) []Message {
	c.T.Helper()
	c.AwaitCards()
	all := c.As(Person{ID: "70"}).Messages()
	if len(all) != n {
		c.T.Fatalf("channel %s holds %d cards, want %d", c.Place.ID, len(all), n)
	}
	return all
}

// Lane returns a channel of a server that is in shard n modulo the count.
func (w *World) Lane(n int) Channel {
	return w.In(discordtest.Channel{ID: strconv.Itoa(100 + n), GuildID: strconv.Itoa(n<<22 + 1)})
}
