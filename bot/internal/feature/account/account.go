// Package account is a player's say over how the bot treats them: /nim settings shows and sets their choices,
// and /nim forget erases what the bot keeps about them, after asking.
package account

import (
	"context"
	"embed"
	"time"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

const doForget ui.Verb = "forget"

// patience is how long the answer waits for the last of a player's past games to be erased.
const patience = 3 * time.Second

type feature struct {
	referee *referee.Referee
	store   *storage.Store // no rule of play applies to settings
}

// Routes returns the feature's commands and controls.
func Routes(ref *referee.Referee, store *storage.Store) serve.Routes {
	f := feature{ref, store}
	return serve.Routes{
		Book: book,
		Commands: []serve.Command{
			{Name: "settings", Handle: f.settings, Cost: serve.Costly, Options: []serve.Option{
				serve.Choice("pings", pingsOn, pingsOff), serve.Choice("board", boardColour, boardPlain),
			}},
			{Name: "forget", Handle: askForget},
		},
		Controls: []serve.Control{
			{Verb: doChoose, Handle: f.settings, Cost: serve.Costly},
			{Verb: doForget, Handle: f.forget, Cost: serve.Costly},
		},
	}
}

func askForget(_ context.Context, r *serve.Request) (serve.Reply, error) {
	return serve.Private(r.Voice.Confirm(r.Voice.Say("notice.ask_forget", nil), "forget", ui.Action{Verb: doForget})), nil
}

func (f feature) forget(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	if err := f.referee.BeginForgetting(ctx, r.Player.ID); err != nil {
		return serve.Reply{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	notice := "forgotten"
	if f.store.FinishForgetting(ctx, r.Player.ID) != nil { // the bot takes it up again, and logs what fails then
		notice = "forgetting"
	}
	return r.Again(r.Voice.Notice(notice)), nil
}
