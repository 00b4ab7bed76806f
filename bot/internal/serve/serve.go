// Package serve takes each interaction to the feature that handles it, and gives it exactly one answer.
//
// A feature lists what it offers as [Routes]. Its handlers take a [Request], call the referee, and
// return a [Reply] or an error. Limits on load, the admin check, deferring, the wording of refusals
// and the delivery of the reply all happen here, so that no feature repeats them.
package serve

import (
	"context"
	"errors"
	"log/slog"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/bot/internal/contain"
	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/monitor"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/roster"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// A Server serves the routes of all features. Its fields must not change once it admits interactions.
type Server struct {
	Commands  []Command
	Controls  []Control
	Boards    *live.Boards
	Cards     *live.Cards
	Gate      *Gate
	Roster    *roster.Roster
	BotUserID string
	HasBot    func(ctx context.Context, guild string) bool // whether the bot user is in a server that has the app

	listings *lru.Cache[string, string] // by channel, the interaction that last showed a list of people

	discord *rest.Client
	referee *referee.Referee
	store   *storage.Store
	metrics *monitor.Metrics
	log     *slog.Logger
}

// New returns a server of the given features. Their commands are registered in that order.
func New(client *rest.Client, ref *referee.Referee, store *storage.Store, screens live.Screens, metrics *monitor.Metrics, log *slog.Logger, features ...Routes) *Server {
	s := &Server{Gate: newGate(), discord: client, referee: ref, store: store, metrics: metrics, log: log}
	s.Roster = roster.New(client, ref.People, log)
	s.listings, _ = lru.New[string, string](1024) // fails only if the size is not positive
	s.Controls = []Control{{Verb: ui.Nothing, Handle: Say("unchanged")}}
	var kinds []live.CardKind
	var hosts []live.Host
	for _, f := range features {
		for _, c := range f.Commands {
			c.book = f.Book
			s.Commands = append(s.Commands, c)
		}
		for _, c := range f.Controls {
			c.book = f.Book
			s.Controls = append(s.Controls, c)
		}
		kinds = append(kinds, f.Cards...)
		if f.Host != nil {
			hosts = append(hosts, f.Host(client, log))
		}
	}
	s.Boards, s.Cards = live.NewBoards(client, ref, store, log, screens, hosts...), live.NewCards(client, ref, store, log, kinds...)
	return s
}

// Admit serves an interaction in the background. It returns at once, because the gateway calls it.
// Once ctx has ended, users are told of the restart instead.
func (s *Server) Admit(ctx context.Context, in *discord.Interaction) {
	serve := func(route func(*Request) Control) func() {
		return func() {
			_ = contain.Panics(s.log, func() error { // even the apology for a panic may panic
				if in.Where == discord.InServer && !s.HasBot(context.WithoutCancel(ctx), in.GuildID) {
					in.Where = discord.InServerWithoutBot
				}
				r := s.request(in)
				s.serve(context.WithoutCancel(ctx), r, route(r)) // a shutdown waits for it
				return nil
			})
		}
	}
	why := ErrBusy
	if ctx.Err() != nil {
		why = ErrRestarting
	} else if s.Gate.start(s.Gate.Serving, serve(s.route)) {
		return
	}
	if !s.Gate.start(s.Gate.Refusing, serve(func(*Request) Control { return refuse(why) })) {
		s.metrics.Count(monitor.Unanswered)
		s.log.Warn("overloaded: an interaction goes unanswered")
	}
}

// serve gives a request exactly one answer, whatever its handler does.
func (s *Server) serve(ctx context.Context, r *Request, route Control) {
	r.Voice = route.book.For(r.Voice)
	out := respond.To(ctx, s.discord, r.Interaction, s.log)
	defer func() { s.metrics.Observe(r.outcome, r.Received, out.Close()) }()
	if contain.Panics(s.log, func() error { s.answer(ctx, r, out, route); return nil }) != nil {
		s.send(ctx, r, out, s.turnDown(ctx, r, ErrInternal))
	}
}

func (s *Server) answer(ctx context.Context, r *Request, out *respond.Responder, route Control) {
	switch {
	case route.Admin && !r.IsAdmin():
		route = refuse(ErrNotAdmin)
	case route.Cost == Free:
	case !s.Gate.allows(r.Player.ID):
		route = refuse(ErrSlowDown)
	case take(s.Gate.Costly):
		defer func() { <-s.Gate.Costly }()
	default:
		route = refuse(ErrBusy)
	}
	if route.Cost == Heavy {
		route.Handle = s.Gate.queued(route.Handle)
	}
	// The action comes before any wait for Discord, so that a slow call cannot make a move late.
	working, cancel := context.WithTimeout(ctx, respond.Timeout)
	defer cancel()
	if !route.refuses { // turning someone away must cost nothing, and wait for nothing
		s.meet(working, r)
	}
	reply, err := route.Handle(working, r)
	if err != nil {
		reply = s.turnDown(ctx, r, err)
		if route.OnBoard && r.MessageID != "" && (len(r.Values) > 0 || outOfDate(err)) {
			reply = s.withBoard(working, r, reply)
		}
	}
	if reply.message != nil && !reply.public && !reply.inPlace && s.onLeftoverBoard(working, r) {
		reply = s.withBoard(working, r, reply)
	}
	if reply.message != nil && !reply.public && !reply.inPlace && route.OnCard && r.outcome != monitor.Busy &&
		s.Cards.NeedsPress(working, out, r.Action.Match) {
		reply = Reply{card: r.Action.Match, inPlace: true, aside: reply.message}
	}
	s.send(ctx, r, out, reply)
	if reply.listed != nil {
		s.Roster.Check(*reply.listed)
	}
}

// onLeftoverBoard reports whether a press is on an old board that only this press can shrink.
func (s *Server) onLeftoverBoard(ctx context.Context, r *Request) bool {
	if !r.Place.TokensOnly() || r.MessagePrivate || r.Action.Match == "" || r.outcome == monitor.Busy {
		return false
	}
	m, err := s.referee.Match(ctx, r.Action.Match)
	return err == nil && !m.Over() && m.Board.ID != "" && m.Board.ID != r.MessageID
}

// outOfDate reports whether a refusal shows that the user saw an old drawing.
func outOfDate(err error) bool {
	return errors.Is(err, referee.ErrStale) || errors.Is(err, referee.ErrTooLate) ||
		errors.Is(err, match.ErrOver) || errors.Is(err, match.ErrStarted)
}

// withBoard redraws the board before a refusal. That frees a board which the bot may not edit by
// itself, and clears a menu, which would not send the same pick twice.
func (s *Server) withBoard(ctx context.Context, r *Request, refusal Reply) Reply {
	m, err := s.referee.Match(ctx, r.Action.Match)
	if err != nil {
		return refusal
	}
	if m.Board.ID != r.MessageID && m.Board.ID != "" && m.Seat(r.Player.ID) == match.Nobody {
		return refusal // a stranger must not pull the game into an old copy
	}
	return Reply{board: m, inPlace: true, aside: refusal.message}
}
