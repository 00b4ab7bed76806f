package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/storage"
)

type checkCmd struct{}

func (checkCmd) Run(ctx context.Context, s *settings, out streams) error {
	_, _, errShards := s.shards()
	return errors.Join(checkDatabase(ctx, s, out.stdout), checkToken(ctx, s, out.stdout), s.checkGuild(), errShards, s.checkHTTPAddr())
}

func checkDatabase(ctx context.Context, s *settings, w io.Writer) error {
	exists, err := storage.Check(ctx, s.database)
	if err != nil {
		fmt.Fprintln(w, "Database: failed")
		return databaseError(s.database, err)
	}
	state := "will be created at the first start"
	if exists {
		state = "can be read and written"
	}
	_, err = fmt.Fprintf(w, "Database: ok, %s %s\n", s.databaseName, state)
	return err
}

func checkToken(ctx context.Context, s *settings, w io.Writer) error {
	if s.token == "" {
		fmt.Fprintln(w, "Token:    missing")
		return noTokenError()
	}
	identity, err := bot.Identify(ctx, bot.Config{Token: s.token, APIURL: s.apiURL})
	if err != nil {
		verdict := "could not be tested"
		if errors.Is(err, bot.ErrBadToken) {
			verdict = "failed"
		}
		fmt.Fprintln(w, "Token:   ", verdict)
		return discordError(err)
	}
	_, err = fmt.Fprintf(w, "Token:    ok, belongs to %q\nInvite:   %s\n", identity.Name, identity.Invite)
	if identity.HasEndpoint {
		return bot.ErrHasEndpoint
	}
	return err
}
