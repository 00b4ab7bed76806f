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
		whose = "another application, since most of its latest games were played in servers that this bot is not in"
	}
	return fmt.Sprintf("the token is that of %q (application %s), but the database belongs to %s", e.Token.Name, e.Token.ID, whose)
}

// DemoOwner stands in for an application's id in the databases of the demo.
const DemoOwner = "demo"

// checkOwner returns an [*OwnerError] for a database of another application. The older releases recorded no owner,
// so it goes by the applications that have started on it and, failing that, by where its games were played.
func checkOwner(ctx context.Context, client *rest.Client, token Identity, found hosting.Survey) error {
	known := found.Applications
	if found.Owner != "" {
		known = []string{found.Owner}
	}
	if len(known) > 0 && !slices.Contains(known, token.ID) {
		return &OwnerError{strings.Join(known, " or "), token}
	}
	if len(known) == 1 || len(found.Servers) == 0 {
		return nil
	}
	joined, err := client.Guilds(ctx)
	if errors.Is(err, rest.ErrTemporary) || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	elsewhere := slices.DeleteFunc(slices.Clone(found.Servers), func(server string) bool { return slices.Contains(joined, server) })
	// A bot that is in no server at all may be one whose commands alone were added to them.
	if len(joined) > 0 && 2*len(elsewhere) > len(found.Servers) {
		return &OwnerError{Token: token}
	}
	return nil
}

// openDatabase makes the database this application's. It must have passed checkOwner.
func (b *Bot) openDatabase(ctx context.Context, token Identity) (err error) {
	err = b.whenVacant(ctx, func() (err error) {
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
