package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
	"github.com/nimbot/nimbot/storage/hosting"
)

type checkCmd struct{}

func (checkCmd) Run(ctx context.Context, s *settings.Settings, out streams) error {
	_, _, errShards := s.Shards()
	found, errDatabase := checkDatabase(ctx, s, out.stdout)
	return errors.Join(errDatabase, checkToken(ctx, s, found, out.stdout), checkPrivacy(s, out.stdout),
		s.CheckGuild(), errShards, s.CheckHTTPAddr())
}

// checkPrivacy does not fail without an address, because the bot runs without one.
func checkPrivacy(s *settings.Settings, w io.Writer) error {
	verdict, err := "ok, /nim help links it", s.CheckPrivacyURL()
	if err != nil {
		verdict = "failed"
	} else if s.PrivacyURL == "" {
		verdict = "not set. Discord's terms ask for a privacy policy: publish one and set PRIVACY_URL"
	}
	fmt.Fprintln(w, "Privacy: ", verdict)
	return err
}

func checkDatabase(ctx context.Context, s *settings.Settings, w io.Writer) (hosting.Survey, error) {
	found, err := hosting.Check(ctx, s.Database)
	if err != nil {
		fmt.Fprintln(w, "Database: failed")
		return hosting.Survey{}, databaseError(s.Database, err)
	}
	state := "will be created at the first start"
	if found.Exists {
		state = "can be read and written"
	}
	_, err = fmt.Fprintf(w, "Database: ok, %s %s\n", s.DatabaseName, state)
	return found, err
}

func checkToken(ctx context.Context, s *settings.Settings, found hosting.Survey, w io.Writer) error {
	if s.Token == "" {
		fmt.Fprintln(w, "Token:    missing")
		return noTokenError()
	}
	identity, err := bot.Identify(ctx, bot.Config{Token: s.Token, APIURL: s.APIURL, GuildID: s.GuildID}, found)
	if err != nil {
		verdict := "could not be tested"
		if _, foreign := errors.AsType[*bot.OwnerError](err); foreign || errors.Is(err, bot.ErrBadToken) {
			verdict = "failed"
		}
		fmt.Fprintln(w, "Token:   ", verdict)
		return discordError(err)
	}
	install := identity.Install()
	if s.GuildID != "" {
		install = "off, because DISCORD_GUILD_ID keeps the commands in one server"
	} else if !identity.UserInstall {
		install = "off. To play in any chat, tick User Install under Installation in the Developer Portal"
	}
	_, err = fmt.Fprintf(w, "Token:    ok, belongs to %q\nInvite:   %s\nAny chat: %s\n", identity.Name, identity.Invite(), install)
	if identity.HasEndpoint {
		return bot.ErrHasEndpoint
	}
	return err
}
