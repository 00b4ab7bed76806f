package main

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy"
)

type runCmd struct{}

func (runCmd) Run(ctx context.Context, s *settings, out streams) (err error) {
	if err := s.checkGuild(); err != nil {
		return err
	}
	shardCount, shardIDs, err := s.shards()
	if err != nil {
		return err
	}
	if s.token == "" {
		return noTokenError()
	}
	store, err := storage.Open(ctx, s.database)
	if err != nil {
		return databaseError(s.database, err)
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	log, engine := s.logger(out.stderr), strategy.New()
	config := bot.Config{Token: s.token, APIURL: s.apiURL, GuildID: s.guildID, Log: log, ShardCount: shardCount, ShardIDs: shardIDs}
	b, err := bot.New(config, referee.New(store, engine, log), engine)
	if err != nil {
		return discordError(err)
	}
	if s.httpAddr != "" {
		stop, err := serveMonitor(ctx, s.httpAddr, b.Monitor(), log)
		if err != nil {
			return err
		}
		defer stop()
	}
	if err := b.Run(ctx); err != nil {
		return discordError(err)
	}
	log.Info("stopped")
	return nil
}
