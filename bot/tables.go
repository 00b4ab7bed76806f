package bot

import "context"

func (b *Bot) leaderboard(ctx context.Context, r *request) (reply, error) {
	lines, err := b.referee.Leaderboard(ctx, r.GuildID, r.player.ID)
	if err != nil {
		return reply{}, err
	}
	return public(r.voice.Leaderboard(lines, r.player.ID)), nil
}
