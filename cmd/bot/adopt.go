package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/hosting"
)

type adoptCmd struct{}

const adoption = `  - The token that has used it so far is refused, until you run bot adopt with that one.
  - Leaderboards, ratings and unfinished games stay. The old bot's messages can no longer be edited,
    so players need /nim board to go on, and their clocks run once the bot starts.
  - A server that does not add this bot counts as having removed it, and is erased 30 days after the start.`

// Help is called by kong.
func (adoptCmd) Help() string { return "From then on:\n\n" + adoption }

func (adoptCmd) Run(ctx context.Context, s *settings.Settings, out streams) (err error) {
	if s.Token == "" {
		return noTokenError()
	}
	found, err := hosting.Look(ctx, s.Database)
	if err == nil && !found.Exists {
		err = fmt.Errorf("database %s: %w", s.DatabaseName, storage.ErrMissing)
	}
	if err != nil {
		return databaseError(s.Database, err)
	}
	token, err := bot.Identify(ctx, bot.Config{Token: s.Token, APIURL: s.APIURL}, hosting.Survey{})
	if err != nil {
		return discordError(err)
	}
	if found.Owner == token.ID {
		_, err = fmt.Fprintf(out.stdout, "%s already belongs to %q.\n", s.DatabaseName, token.Name)
		return err
	}
	if err := hosting.CheckVacant(ctx, s.Database); err != nil {
		return databaseError(s.Database, err)
	}
	fmt.Fprintf(out.stdout, "Handing %s to %q (application %s). From now on:\n%s\n", s.DatabaseName, token.Name, token.ID, adoption)
	store, err := abilities.Open(ctx, s.Database, s.Logger(out.stderr))
	if err == nil {
		err = errors.Join(hosting.New(store).Adopt(ctx, token.ID), store.Close())
	}
	if err != nil {
		return databaseError(s.Database, err)
	}
	_, err = fmt.Fprintf(out.stdout, "Done. Add the bot to your servers, and start it: %s\n", token.Invite)
	return err
}
