package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/cmd/bot/internal/playground"
	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
	"github.com/nimbot/nimbot/storage/locate"
)

type demoCmd struct {
	Addr     string `default:"127.0.0.1:0" placeholder:"HOST:PORT" help:"Where to serve the page. Default: a free port on 127.0.0.1."`
	Database string `placeholder:"FILE" help:"Keep the games in this file. Default: they are forgotten."`
}

func (c *demoCmd) Run(ctx context.Context, out streams) (err error) {
	level, err := settings.LogLevel() // the only setting that is read, so that the demo cannot reach the real Discord or database
	if err != nil {
		return err
	}
	if level == slog.LevelInfo {
		level = slog.LevelWarn // the notes on signing in would only mislead here
	}
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("--addr: %w\nGive a free address, such as 127.0.0.1:8080", err)
	}
	defer listener.Close()
	discord, err := discordtest.Start(discordtest.Options{
		BotName: "nimbot", UserInstall: true,
		AckWindow: time.Minute, // a busy laptop should lose no click
	})
	if err != nil {
		return err
	}
	defer discord.Close()
	world := demoWorld()
	page := playground.New(discord, world) // makes the rooms, which the bot may post in at once

	config := bot.Config{Token: discord.Token(), APIURL: discord.URL(), Database: c.Database, Demo: true, Log: settings.NewLogger(out.stderr, level)}
	storageNote := "Games are forgotten when it stops. To keep them, add --database FILE."
	var requests []request
	if c.Database == "" {
		var dir string
		if dir, err = os.MkdirTemp("", "nimbot-demo-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		config.Database = filepath.Join(dir, "demo.db")
	} else {
		if requests, err = resumeDemo(ctx, c.Database, discord, world); err != nil {
			return fmt.Errorf("--database: %w\nGive the name of a new file, such as demo.db", err)
		}
		name, _ := locate.Name(c.Database) // it has been opened by that name
		storageNote = "Games are kept in " + name + "."
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return runBot(ctx, config, "") })
	if discord.WaitReady(ctx) == nil {
		group.Go(func() error { return askFor(ctx, discord, requests) })
		group.Go(func() error { return servePage(ctx, listener, page) })
		announce(out, listener.Addr().(*net.TCPAddr).AddrPort(), storageNote)
	}
	return group.Wait()
}

func announce(out streams, addr netip.AddrPort, storageNote string) {
	if !addr.Addr().IsLoopback() {
		fmt.Fprintln(out.stderr, "The page has no login: anyone who can reach this address can use it.")
	}
	if addr.Addr().IsUnspecified() {
		addr = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), addr.Port())
	}
	fmt.Fprintf(out.stdout, "Open http://%s in a browser to play.\n", netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port()))
	fmt.Fprintln(out.stderr, "This is a local stand-in, not Discord. Ctrl+C stops it.", storageNote)
}

func servePage(ctx context.Context, listener net.Listener, page http.Handler) error {
	server := &http.Server{Handler: page, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
