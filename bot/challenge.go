package bot

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

func (b *Bot) play(ctx context.Context, r *request) (reply, error) {
	level, err := strategy.ParseLevel(r.option("level", "medium"))
	if err != nil {
		return reply{}, present.ErrOutdated
	}
	return b.offer(ctx, r, match.Bot(level), "me")
}

func (b *Bot) challenge(ctx context.Context, r *request) (reply, error) {
	opponent, _ := r.Options.User("opponent") // none is an open challenge
	switch {
	case opponent.ID == b.app.BotUserID:
		return b.offer(ctx, r, match.Bot(strategy.Medium), "random")
	case opponent.Bot:
		return reply{}, present.ErrOtherBot
	}
	return b.offer(ctx, r, asPlayer(opponent), "random")
}

func (b *Bot) offer(ctx context.Context, r *request, guest match.Player, defaultFirst string) (reply, error) {
	setup, err := game.ParseSetup(present.Chosen(r.Options.String("game")))
	if err != nil {
		return reply{}, err
	}
	first, knownFirst := map[string]match.Seat{
		"me": match.Host, "opponent": match.Guest, "bot": match.Guest, "random": match.Nobody,
	}[r.option("first", defaultFirst)]
	clock, knownClock := map[string]time.Duration{
		"30s": 30 * time.Second, "2m": 2 * time.Minute, "10m": 10 * time.Minute, "1d": 24 * time.Hour,
	}[r.option("clock", "2m")]
	if !knownFirst || !knownClock {
		return reply{}, present.ErrOutdated
	}
	terms := match.Terms{Setup: setup, First: first, Clock: clock, Rated: r.Options.Bool("rated")}
	return r.newBoard(b.referee.Challenge(ctx, r.player, guest, r.place, terms))
}

func (b *Bot) rematch(ctx context.Context, r *request) (reply, error) {
	return r.newBoard(b.referee.Rematch(ctx, r.action.Match, r.player, r.place))
}

func (b *Bot) accept(ctx context.Context, r *request) (reply, error) {
	return r.sameBoard(b.referee.Accept(ctx, r.action.Match, r.player))
}

func (b *Bot) decline(ctx context.Context, r *request) (reply, error) {
	return r.sameBoard(b.referee.Decline(ctx, r.action.Match, r.player.ID))
}

func (b *Bot) withdraw(ctx context.Context, r *request) (reply, error) {
	return r.sameBoard(b.referee.Withdraw(ctx, r.action.Match, r.player.ID))
}
