package main

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
)

type runCmd struct{}

func (runCmd) Run(ctx context.Context, s *settings.Settings, out streams) error {
	if err := errors.Join(s.CheckGuild(), s.CheckPrivacyURL()); err != nil {
		return err
	}
	shardCount, shardIDs, err := s.Shards()
	if err != nil {
		return err
	}
	if s.Token == "" {
		return noTokenError()
	}
	config := bot.Config{
		Token: s.Token, APIURL: s.APIURL, GuildID: s.GuildID, PrivacyURL: s.PrivacyURL, Database: s.Database,
		Log: s.Logger(out.stderr), ShardCount: shardCount, ShardIDs: shardIDs,
	}
	return runBot(ctx, config, s.HTTPAddr)
}

// runBot runs a bot until ctx ends, and its monitor too unless the address is empty.
func runBot(ctx context.Context, config bot.Config, monitorAddress string) (err error) {
	b, err := bot.New(config)
	if err != nil {
		return discordError(err)
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	if monitorAddress != "" {
		stop, err := serveMonitor(ctx, monitorAddress, b.Monitor(), config.Log)
		if err != nil {
			return err
		}
		defer stop()
	}
	if err = b.Start(ctx); err == nil {
		err = b.Run(ctx)
	}
	switch _, database := errors.AsType[bot.DatabaseError](err); {
	case err == nil, errors.Is(err, context.Canceled):
		config.Log.Info("stopped")
		return nil
	case database:
		return databaseError(config.Database, err)
	}
	return discordError(err)
}
