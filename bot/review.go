package bot

import (
	"cmp"
	"context"
	"strconv"

	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
)

func (b *Bot) review(ctx context.Context, r *request) (reply, error) {
	review, err := b.referee.Review(ctx, cmp.Or(r.action.Match, r.Options.String("match")), r.player.ID, r.place)
	if err != nil {
		return reply{}, err
	}
	focus := r.action.Turn
	if len(r.Values) > 0 {
		focus.Move, _ = strconv.Atoi(r.Values[0]) // else 0, the default
	}
	return r.again(r.voice.Review(review, focus, r.player.ID)), nil
}

// retry starts a bot game from a turn of a reviewed game: at that game's level, else against perfect play.
func (b *Bot) retry(ctx context.Context, r *request) (reply, error) {
	review, err := b.referee.Review(ctx, r.action.Match, r.player.ID, r.place)
	if err != nil {
		return reply{}, err
	}
	position, ok := review.Before(r.action.Turn)
	if !ok {
		return reply{}, present.ErrOutdated
	}
	level, isBot := review.Match.Players[match.Guest].Level()
	if !isBot {
		level = strategy.Perfect
	}
	return b.playFrom(ctx, r, position, level)
}
