package account

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/storage"
)

const doChoose ui.Verb = "setting"

// The values of the options pings and board. A button carries one, so that a second press changes nothing.
const (
	pingsOn     = "on"
	pingsOff    = "off"
	boardColour = "colour"
	boardPlain  = "plain"
)

// settings serves both the command and its buttons.
func (f feature) settings(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	for _, value := range []string{r.Options.String("pings"), r.Options.String("board"), r.Action.Arg} {
		if err := f.choose(ctx, r.Player.ID, value); err != nil {
			return serve.Reply{}, err
		}
	}
	settings, err := f.store.Settings(ctx, r.Player.ID)
	return r.Again(settingsScreen(r.Voice, settings)), err
}

func (f feature) choose(ctx context.Context, player, value string) error {
	switch value {
	case "":
		return nil
	case pingsOn, pingsOff:
		return f.store.SetMuted(ctx, player, value == pingsOff)
	case boardColour, boardPlain:
		return f.store.SetPlain(ctx, player, value == boardPlain)
	}
	return serve.ErrOutdated
}

// settingsScreen states each choice, with a button for its opposite.
func settingsScreen(v words.Voice, s storage.Settings) ui.Message {
	text, row := "### "+v.Say("settings.title", nil), ui.Buttons()
	add := func(usual, other string, changed bool) {
		if changed {
			usual, other = other, usual
		}
		text += "\n" + v.Say("settings."+usual, nil)
		row.Buttons = append(row.Buttons, v.Button("setting_"+other, ui.Quiet, ui.Action{Verb: doChoose, Arg: other}))
	}
	add(pingsOn, pingsOff, s.Muted)
	add(boardColour, boardPlain, s.Plain)
	return ui.Message{Text: text + "\n" + ui.Small(v.Say("settings.everywhere", nil)), Rows: []ui.Row{row}}
}
