package play

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

func (f feature) play(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	level, err := strategy.ParseLevel(r.Option("level", "medium"))
	if err != nil {
		return serve.Reply{}, serve.ErrOutdated
	}
	return f.offer(ctx, r, match.Bot(level), "me")
}

func (f feature) challenge(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	opponent, named := r.Options.User("opponent") // none is an open challenge
	if !named {
		opponent, _ = r.Options.User(discord.Target)
	}
	switch {
	case r.IsThisBot(opponent):
		return f.offer(ctx, r, match.Bot(strategy.Medium), "random")
	case opponent.Bot:
		return serve.Reply{}, serve.ErrOtherBot
	}
	return f.offer(ctx, r, serve.AsPlayer(opponent), "random")
}

func (f feature) offer(ctx context.Context, r *serve.Request, guest match.Player, defaultFirst string) (serve.Reply, error) {
	setup, err := notation.ParseSetup(position.Chosen(r.Options.String("game")))
	if err != nil {
		return serve.Reply{}, err
	}
	first := map[string]match.Seat{
		"me": match.Host, "opponent": match.Guest, "bot": match.Guest, "random": match.Nobody,
	}[r.Option("first", defaultFirst)]
	clock := serve.Duration(r.Option("clock", defaultClock(r.Place)))
	terms := match.Terms{Setup: setup, First: first, Clock: clock, Rated: r.Options.Bool("rated")}
	switch level, isBot := guest.Level(); {
	case isBot && !terms.Rated:
		return choose.PlayBot(ctx, f.referee, r, doPlayAnyway, level, terms)
	case !isBot && r.ForcedPrivate:
		return serve.Reply{}, serve.ErrForcedPrivate
	}
	return r.NewBoard(f.referee.Challenge(ctx, r.Player, guest, r.Place, terms))
}

// defaultClock is the time for a move if none is chosen. There is none where the bot might be unable to show a timeout.
func defaultClock(place referee.Place) string {
	if place.TokensOnly() {
		return "none"
	}
	return "2m"
}

func (f feature) pressRematch(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	rematch := func(ctx context.Context, r *serve.Request) (serve.Reply, error) {
		return r.NewBoard(f.referee.Rematch(ctx, r.Action.Match, r.Player, r.Place))
	}
	old, err := f.referee.Match(ctx, r.Action.Match)
	if err != nil {
		return serve.Reply{}, err
	}
	if !old.AgainstBot() && r.ForcedPrivate {
		return serve.Reply{}, serve.ErrForcedPrivate
	}
	if !old.AgainstBot() || old.Seat(r.Player.ID) == match.Nobody {
		return rematch(ctx, r)
	}
	if live, err := f.referee.BotGame(ctx, r.Player.ID, r.Place); err == nil && live.RematchOf == old.ID {
		return serve.Reply{}, referee.ErrRematchBegun
	}
	return choose.BeforeReplacing(ctx, f.referee, r, doRematchAnyway, old.ID, rematch)
}

func (f feature) rematchAnyway(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return r.NewBoard(f.referee.Rematch(ctx, r.Action.Arg, r.Player, r.Place))
}

func (f feature) accept(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return r.SameBoard(f.referee.Accept(ctx, r.Action.Match, r.Player))
}

func (f feature) ready(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return r.SameBoard(f.referee.Ready(ctx, r.Action.Match, r.Player.ID))
}

func (f feature) decline(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return r.SameBoard(f.referee.Decline(ctx, r.Action.Match, r.Player.ID))
}

func (f feature) withdraw(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return r.SameBoard(f.referee.Withdraw(ctx, r.Action.Match, r.Player.ID))
}
