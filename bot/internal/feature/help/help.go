// Package help is /nim help: the game and every command on one screen, with buttons that start a game or the course.
// A screen for each topic says what its commands do.
package help

import (
	"context"
	"embed"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

const doTopic ui.Verb = "help" // the topic is a menu's value, or else the first

func topics() []string { return []string{"play", "games", "learn", "compete", "organise"} }

// Routes returns the feature's command and control. It links the privacy policy, if that has an address.
func Routes(privacyURL string) serve.Routes {
	help := func(_ context.Context, r *serve.Request) (serve.Reply, error) {
		screen := Screen(r.Voice, r.Place.HasCompany())
		if privacyURL != "" {
			screen.Text += " " + r.Voice.Say("privacy.link", words.With{"URL": privacyURL})
		}
		return serve.Private(screen), nil
	}
	topic := func(_ context.Context, r *serve.Request) (serve.Reply, error) {
		return r.Again(topicScreen(r.Voice, r.Chosen())), nil
	}
	return serve.Routes{
		Book:     book,
		Commands: []serve.Command{{Name: "help", Handle: help}},
		Controls: []serve.Control{{Verb: doTopic, Handle: topic}},
	}
}

// Screen tells the game and the commands.
func Screen(v words.Voice, company bool) ui.Message {
	row := ui.Buttons(v.Button("another_game", ui.Quiet, ui.Action{Verb: ui.AnotherGame}))
	if company {
		row.Buttons = append(row.Buttons, v.Button("challenge", ui.Quiet, ui.Action{Verb: ui.OpenChallenge}))
	}
	row.Buttons = append(row.Buttons, v.Button("more_help", ui.Quiet, ui.Action{Verb: doTopic}))
	return ui.Message{Text: v.Say("help.text", nil), Rows: []ui.Row{starters(v), row}}
}

func starters(v words.Voice) ui.Row {
	return ui.Buttons(v.Button("play", ui.Main, ui.Action{Verb: ui.Play}), v.Button("course", ui.Yes, ui.Action{Verb: ui.Lesson}))
}

func topicScreen(v words.Voice, shown string) ui.Message {
	if !slices.Contains(topics(), shown) {
		shown = topics()[0]
	}
	title := func(topic string) string { return v.Say("help."+topic+".title", nil) }
	menu := &ui.Menu{Placeholder: v.Say("help.menu", nil), Action: ui.Action{Verb: doTopic}}
	for _, topic := range topics() {
		menu.Items = append(menu.Items, ui.Item{Label: title(topic), Value: topic})
	}
	return ui.Message{Text: "**" + title(shown) + "**\n" + v.Say("help."+shown+".text", nil), Rows: []ui.Row{{Menu: menu}, starters(v)}}
}
