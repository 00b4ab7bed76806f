// Package tournament is /nim tournament: the card on which people join, and which then keeps the standings.
//
// The referee runs the tournament, and package live posts its sets and keeps its card up to date.
// This package takes the organiser's and the players' presses, and says what is shown.
//
// The card is the same for everyone, so it holds only what fits. The whole standings and every round's pairings
// are on private pages, which each reader turns for themselves. The end is a second card, with a picture and a spreadsheet.
package tournament

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/referee/tournament"
	"github.com/nimbot/nimbot/strategy/notation"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

// Each of these has a tournament as its Match.
const (
	doJoin         ui.Verb = "t-join"
	doLeave        ui.Verb = "t-leave"
	doLeaveAnyway  ui.Verb = "t-leave!"
	doStart        ui.Verb = "t-start"
	doResume       ui.Verb = "t-resume"
	doCancel       ui.Verb = "t-cancel"
	doCancelAnyway ui.Verb = "t-cancel!"
	doRemove       ui.Verb = "t-remove"
	doRemoveAnyway ui.Verb = "t-remove!" // the Arg is the player
	doMyGame       ui.Verb = "t-mine"
	doStandings    ui.Verb = "t-table" // the move is the page, from 0
	doPairings     ui.Verb = "t-pairs" // the same, and the game is the round, or 0 for the latest

	errCannotPost serve.Refusal = "tournament_cannot_post"
)

type feature struct {
	referee     *referee.Referee
	tournaments *tournament.Rules
	tables      *tables.Rules
}

// Routes returns the feature's command, controls and card.
func Routes(ref *referee.Referee, tournaments *tournament.Rules, t *tables.Rules) serve.Routes {
	f := feature{ref, tournaments, t}
	return serve.Routes{
		Book: book,
		Commands: []serve.Command{{Name: "tournament", Handle: f.command, Cost: serve.Costly, Options: []serve.Option{
			serve.Choice("format", tournament.RoundRobin, tournament.Swiss, tournament.Knockout), serve.Notation("game"),
			serve.Choice("clock", "30s", "2m", "10m", "1d"), serve.YesOrNo("rated"),
		}}},
		Controls: []serve.Control{
			{Verb: doJoin, Handle: f.join, Cost: serve.Costly, OnCard: true},
			{Verb: doLeave, Handle: f.leave, Cost: serve.Costly, OnCard: true},
			{Verb: doLeaveAnyway, Handle: f.leave},
			{Verb: doStart, Handle: f.start, OnCard: true},
			{Verb: doResume, Handle: f.resume, Cost: serve.Costly, OnCard: true},
			{Verb: doCancel, Handle: f.cancel, OnCard: true},
			{Verb: doCancelAnyway, Handle: f.cancel},
			{Verb: doRemove, Handle: f.remove, Cost: serve.Costly, OnCard: true},
			{Verb: doRemoveAnyway, Handle: f.remove},
			{Verb: ui.Tournament, Handle: f.show(screen.overview), Cost: serve.Costly},
			{Verb: doMyGame, Handle: f.show(screen.overview), Cost: serve.Costly, OnCard: true},
			{Verb: doStandings, Handle: f.show(screen.standingsPage), Cost: serve.Costly, OnCard: true},
			{Verb: doPairings, Handle: f.show(screen.pairingsPage), Cost: serve.Costly, OnCard: true},
		},
		Cards: []live.CardKind{{Kind: tournament.CardKind, Draw: f.draw(screen.card)}, {Kind: tournament.ResultCardKind, Draw: f.draw(screen.result)}},
		Host:  f.host,
	}
}

// command opens a tournament, unless there is one to show.
func (f feature) command(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	if !r.Place.HasRoster() {
		return serve.Reply{}, tournament.ErrNeedsBot
	}
	if reply, err := f.showLive(ctx, r); !errors.Is(err, tournament.ErrNone) {
		return reply, err
	}
	setup, err := notation.ParseSetup(position.Chosen(r.Options.String("game")))
	switch {
	case err != nil:
		return serve.Reply{}, err
	case !r.BotMayPost():
		return serve.Reply{}, errCannotPost
	}
	terms := tournament.Terms{
		Format: tournament.Format(r.Options.String("format")), Setup: setup,
		Clock: serve.Duration(r.Option("clock", "2m")), Rated: r.Options.Bool("rated"),
	}
	t, err := f.tournaments.Open(ctx, r.Player, r.Place, terms)
	switch {
	case errors.Is(err, tournament.ErrOneHere): // someone else was a moment quicker
		return f.showLive(ctx, r)
	case err != nil:
		return serve.Reply{}, err
	}
	return serve.NewCard(t.Card.ID), nil
}

// showLive brings the channel's card to the bottom of the chat. In one of the channel's threads it answers
// privately instead, so that the card stays where everyone looks for it.
func (f feature) showLive(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	t, err := f.tournaments.InChannel(ctx, r.Place)
	if errors.Is(err, tournament.ErrNone) && r.ParentID != "" {
		parent := r.Place
		parent.Channel = r.ParentID
		if t, err = f.tournaments.InChannel(ctx, parent); err == nil {
			return f.page(ctx, r, t, screen.overview)
		}
	}
	if err != nil {
		return serve.Reply{}, err
	}
	reply := serve.NewCard(t.Card.ID)
	if slices.ContainsFunc([]string{"format", "game", "clock", "rated"}, r.Options.Has) {
		reply = reply.Aside(ui.Message{Text: r.Voice.Say("tournament.one_a_channel", nil)})
	}
	return reply, nil
}

// A page draws one of the private pages.
type page func(s screen, who reader, pressed ui.Action) ui.Message

func (f feature) page(ctx context.Context, r *serve.Request, t *tournament.Tournament, draw page) (serve.Reply, error) {
	excluded, err := f.tables.Excluded(ctx, t.Card.Place.Guild, r.Player.ID)
	return r.Again(draw(newScreen(r.Voice, t), reader{id: r.Player.ID, admin: r.IsAdmin(), excluded: excluded}, r.Action)), err
}

// show returns a handler that answers with a private page.
func (f feature) show(draw page) serve.Handler {
	return func(ctx context.Context, r *serve.Request) (serve.Reply, error) {
		t, err := f.tournaments.Tournament(ctx, cmp.Or(r.Action.Match, r.Chosen()))
		if err != nil {
			return serve.Reply{}, err
		}
		return f.page(ctx, r, t, draw)
	}
}
