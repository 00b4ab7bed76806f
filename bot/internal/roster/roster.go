// Package roster finds out who has left a server, so that its tables stop listing them.
//
// No event tells the bot, so it asks Discord about the people on each [Page] that it has shown. Hand pages to
// [Roster.Check], which never waits, and keep [Roster.Run] running. The directory limits how often one person is looked up.
package roster

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/nimbot/nimbot/bot/internal/contain"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/people"
)

const (
	workers     = 2 // few, to leave Discord's rate limit to boards and pings
	mostWaiting = 256
	pageTimeout = time.Minute
)

// A Page is a list of people that the bot has shown.
type Page struct {
	Guild  string
	People []string
	// Redraw shows the page again after someone on it has left, and returns who is on it then.
	Redraw func(context.Context) (people []string, err error)
}

// A Roster looks people up in the background.
type Roster struct {
	discord *rest.Client
	people  *people.Directory
	log     *slog.Logger
	waiting chan Page
}

// New returns a roster that does nothing until it runs.
func New(client *rest.Client, directory *people.Directory, log *slog.Logger) *Roster {
	return &Roster{client, directory, log, make(chan Page, mostWaiting)}
}

// Check has a page's people looked up. If too many pages wait it drops this one, which its next showing makes up for.
func (r *Roster) Check(p Page) {
	select {
	case r.waiting <- p:
	default:
	}
}

// Run checks pages until ctx ends.
func (r *Roster) Run(ctx context.Context) {
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case p := <-r.waiting:
					if err := contain.Panics(r.log, func() error { return r.check(ctx, p) }); err != nil && ctx.Err() == nil {
						r.log.Debug("could not check who has left", "err", err)
					}
				}
			}
		})
	}
	running.Wait()
}

// check goes on while people leave the page, since others move up into their places.
func (r *Roster) check(ctx context.Context, p Page) error {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	for {
		anyLeft, err := r.lookUpAll(ctx, p)
		if !anyLeft {
			return err
		}
		var redrawErr error
		if p.People, redrawErr = p.Redraw(ctx); err != nil || redrawErr != nil {
			return errors.Join(err, redrawErr)
		}
	}
}

func (r *Roster) lookUpAll(ctx context.Context, p Page) (anyLeft bool, err error) {
	for _, id := range p.People {
		left, failure := r.lookUp(ctx, p.Guild, id)
		anyLeft, err = anyLeft || left, errors.Join(err, failure)
		// The others would fail alike, and then not be looked up for an hour.
		refusal, _ := errors.AsType[*rest.Error](failure)
		if errors.Is(failure, rest.ErrGone) || refusal != nil && refusal.Status == http.StatusForbidden || ctx.Err() != nil {
			break
		}
	}
	return anyLeft, err
}

func (r *Roster) lookUp(ctx context.Context, guild, id string) (left bool, err error) {
	if due, err := r.people.ClaimLookUp(ctx, guild, id); !due {
		return false, err
	}
	user, err := r.discord.Member(ctx, guild, id)
	switch {
	case errors.Is(err, rest.ErrNotMember):
		return true, r.people.NoteDeparture(ctx, guild, id)
	case err != nil:
		return false, err
	}
	return false, r.people.NoteNames(ctx, guild, people.Person{Player: match.Player{ID: id, Name: user.Name}, Username: user.Username})
}
