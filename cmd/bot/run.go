package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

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

// serveMonitor serves health and metrics at address until stop is called.
func serveMonitor(ctx context.Context, address string, handler http.Handler, log *slog.Logger) (stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if cause, ok := errors.AsType[*os.SyscallError](err); ok {
		return nil, fmt.Errorf("HTTP_ADDR: cannot listen on %s: %w\nChoose another address, or leave HTTP_ADDR empty", address, cause.Err)
	}
	if err != nil {
		return nil, settings.ErrHTTPAddr
	}
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10,
	}
	log.Info("serving /healthz and /metrics", "address", listener.Addr())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("no longer serving /healthz and /metrics", "err", err)
		}
	}()
	return func() { server.Close(); <-done }, nil
}
