package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy"
)

const tokenSteps = `  1. Open https://discord.com/developers/applications and choose or create an application
  2. Under Bot, press Reset Token and copy it
  3. Put the line DISCORD_TOKEN=your-token into a file named .env in this folder, then run the bot again`

var errNoToken = errors.New("DISCORD_TOKEN is not set. To get one:\n" + tokenSteps)

type runCmd struct{}

func (runCmd) Run(ctx context.Context, s *settings, out streams) (err error) {
	if s.token == "" {
		return errNoToken
	}
	store, err := storage.Open(ctx, s.database)
	if err != nil {
		return databaseError(err)
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	log, engine := s.logger(out.stderr), strategy.New()
	config := bot.Config{Token: s.token, APIURL: s.apiURL, GuildID: s.guildID, Log: log}
	b, err := bot.New(config, referee.New(store, engine, log), engine)
	if err != nil && !errors.Is(err, bot.ErrBadToken) {
		return fmt.Errorf("DISCORD_API_URL: %w", err)
	}
	if err == nil {
		err = b.Run(ctx)
	}
	if errors.Is(err, bot.ErrBadToken) {
		return fmt.Errorf("DISCORD_TOKEN: %w. To get a new one:\n%s", bot.ErrBadToken, tokenSteps)
	}
	if err == nil {
		log.Info("stopped")
	}
	return err
}

func databaseError(err error) error {
	return fmt.Errorf("%w\nSet DATABASE_URL to use another file", err)
}
