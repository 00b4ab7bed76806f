// Package roster finds out who has left a server, so that its tables stop listing them, and its tournaments pairing them.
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

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/bot/internal/contain"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/sleep"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/people"
)

const (
	workers     = 2 // few, to leave Discord's rate limit to boards and pings
	mostWaiting = 256
	pageTimeout = time.Minute
	longestCall = 5 * time.Second // for which a round waits; the look-ups go on
)

// A Page is a list of people that the bot has shown.
type Page struct {
	Guild  string
	People []string
	// Redraw shows the page again after someone on it has left, and returns who is on it then.
	Redraw func(context.Context) (people []string, err error)

	called func() // if set, it is a roll call: all are looked up afresh, and then this is told
}

// A Roster looks people up in the background.
type Roster struct {
	discord *rest.Client
	people  *people.Directory
	log     *slog.Logger
	waiting chan Page
	calls   *lru.Cache[string, context.Context] // by round; each ends when its wait is over
}

// New returns a roster that does nothing until it runs.
func New(client *rest.Client, directory *people.Directory, log *slog.Logger) *Roster {
	calls, _ := lru.New[string, context.Context](mostWaiting) // fails only if the size is not positive
	return &Roster{client, directory, log, make(chan Page, mostWaiting), calls}
}

// Check has a page's people looked up. If too many pages wait it drops this one, which its next showing makes up for.
func (r *Roster) Check(p Page) {
	select {
	case r.waiting <- p:
	default:
	}
}

// CallRoll has the players of a round looked up, and reports whether that is done or has taken too long. Ask again until it is.
func (r *Roster) CallRoll(round, guild string, players []string) bool {
	call, begun := r.calls.Get(round)
	if !begun {
		var called func()
		call, called = context.WithTimeout(context.Background(), longestCall)
		r.calls.Add(round, call)
		r.Check(Page{Guild: guild, People: players, called: called})
		_ = sleep.For(call, 50*time.Millisecond) // a few are looked up by then, and need not wait for the next sweep
	}
	return call.Err() != nil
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
	if p.called != nil {
		defer p.called()
	}
	for {
		anyLeft, err := r.lookUpAll(ctx, p)
		if !anyLeft || p.Redraw == nil {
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
		left, failure := r.lookUp(ctx, p.Guild, id, p.called != nil)
		anyLeft, err = anyLeft || left, errors.Join(err, failure)
		// The others would fail alike, and then not be looked up for an hour.
		refusal, _ := errors.AsType[*rest.Error](failure)
		if errors.Is(failure, rest.ErrGone) || refusal != nil && refusal.Status == http.StatusForbidden || ctx.Err() != nil {
			break
		}
	}
	return anyLeft, err
}

func (r *Roster) lookUp(ctx context.Context, guild, id string, afresh bool) (left bool, err error) {
	if !afresh {
		if due, err := r.people.ClaimLookUp(ctx, guild, id); !due {
			return false, err
		}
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
