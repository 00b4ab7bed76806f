package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sethvargo/go-retry"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/monitor"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/hosting"
)

// A DatabaseError is a failure to open [Config.Database].
type DatabaseError struct{ error }

// Unwrap returns the error of package storage.
func (e DatabaseError) Unwrap() error { return e.error }

// An OwnerError is the refusal of a database that belongs to another application. Its players could
// not reach this one, so they would lose on time, and its servers would be erased as having removed the bot.
type OwnerError struct {
	Owner string // empty if the database is too old to say
	Token Identity
}

func (e *OwnerError) Error() string {
	whose := "application " + e.Owner
	switch e.Owner {
	case DemoOwner:
		whose = "the demo"
	case "":
		whose = "another, to judge by when and where its games were played"
	}
	return fmt.Sprintf("the token is that of %q (application %s), but the database belongs to %s", e.Token.Name, e.Token.ID, whose)
}

// DemoOwner stands in for an application's id in the databases of the demo.
const DemoOwner = "demo"

// checkOwner returns an [*OwnerError] for a database of another application. The older releases recorded no owner,
// so it goes by the applications that have started on it and, failing that, by its games.
func (b *Bot) checkOwner(ctx context.Context, found hosting.Survey) error {
	token, known := b.owner(), found.Applications
	if found.Owner != "" {
		known = []string{found.Owner}
	}
	if len(known) > 0 && !slices.Contains(known, token.ID) {
		return &OwnerError{strings.Join(known, " or "), token}
	}
	if len(known) == 1 || found.LastMatch.IsZero() {
		return nil
	}
	if made := discord.Created(token.ID); made.After(found.LastMatch) && made.Before(time.Now()) {
		return &OwnerError{Token: token}
	}
	plausible, err := b.couldHavePlayed(ctx, found.Servers)
	switch {
	case errors.Is(err, rest.ErrGone): // the host of Config.APIURL lacks a call that the first release never made
		return nil
	case err == nil && !plausible:
		return &OwnerError{Token: token}
	}
	return err
}

// couldHavePlayed reports whether an application's bot is in most of the servers. One that is in no server at all
// may have had only its commands added to them, and then it has commands.
func (b *Bot) couldHavePlayed(ctx context.Context, servers []string) (bool, error) {
	joined, err := b.discord.Guilds(ctx)
	if err != nil || len(joined) > 0 {
		elsewhere := slices.DeleteFunc(slices.Clone(servers), func(server string) bool { return slices.Contains(joined, server) })
		return 2*len(elsewhere) <= len(servers), err
	}
	commands, _, err := b.discord.Registered(ctx, b.owner().ID, b.config.GuildID)
	return len(commands) > 0, err
}

// openDatabase makes the database this application's. It must have passed checkOwner.
func (b *Bot) openDatabase(ctx context.Context) error {
	token := b.owner()
	err := b.whenVacant(ctx, func() (err error) {
		b.Store, err = abilities.Open(ctx, b.config.Database, b.log)
		return err
	})
	if err != nil {
		return err
	}
	switch owner, err := hosting.New(b.Store).Claim(ctx, token.ID); {
	case err != nil:
		return DatabaseError{err}
	case owner != token.ID: // another process came first
		return &OwnerError{owner, token}
	}
	return nil
}

// whenVacant tries again for as long as another process keeps the database from being upgraded.
func (b *Bot) whenVacant(ctx context.Context, try func() error) error {
	warned := false
	// By chance, two new processes that wait for each other fall out of step.
	err := retry.Do(ctx, retry.WithFullJitter(retry.NewConstant(time.Second)), func(context.Context) error {
		err := try()
		b.monitor.Update(func(s *monitor.State) { s.Standby = errors.Is(err, storage.ErrInUse) })
		if !errors.Is(err, storage.ErrInUse) {
			return err
		}
		if !warned {
			warned = true
			b.log.Warn("waiting to upgrade the database until no other process uses it. "+
				"Stop the old bot, and any program that keeps the file open", "err", err)
		}
		return retry.RetryableError(err)
	})
	if err != nil {
		return cmp.Or[error](ctx.Err(), DatabaseError{err})
	}
	return nil
}
