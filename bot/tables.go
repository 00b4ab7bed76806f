package bot

import (
	"context"

	"github.com/nimbot/nimbot/bot/present"
)

// leaderboard posts a table. Its controls turn the same message for everyone, showing the rank of whoever used them.
func (b *Bot) leaderboard(ctx context.Context, r *request) (reply, error) {
	spot, ok := present.ParseSpot(r.option("board", r.chosen()))
	if !ok {
		return reply{}, present.ErrOutdated
	}
	board, err := b.referee.Leaderboard(ctx, r.GuildID, r.player.ID, spot)
	if err != nil {
		return reply{}, err
	}
	voice, err := b.sharedVoice(ctx, r)
	answer := public(voice.Leaderboard(board, r.player))
	answer.inPlace = r.MessageID != ""
	return answer, err
}

func (b *Bot) stats(ctx context.Context, r *request) (reply, error) {
	player := r.player
	if user, ok := r.Options.User("user"); ok {
		if user.Bot {
			return reply{}, present.ErrNotAPlayer
		}
		player = asPlayer(user)
	}
	stats, err := b.referee.Stats(ctx, r.GuildID, player.ID, r.player.ID)
	if err != nil {
		return reply{}, err
	}
	return private(r.permitted(r.voice, r.voice.Stats(stats, player, r.player))), nil
}
