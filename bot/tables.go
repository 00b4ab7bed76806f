package bot

import (
	"context"

	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee/match"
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
		player = match.Player{ID: user.ID, Name: user.Name}
	}
	stats, err := b.referee.Stats(ctx, r.GuildID, player.ID, r.player.ID)
	if err != nil {
		return reply{}, err
	}
	return private(r.permitted(r.voice, r.voice.Stats(stats, player, r.player))), nil
}

func (b *Bot) askForget(_ context.Context, r *request) (reply, error) {
	return private(r.voice.AskForget()), nil
}

func (b *Bot) forget(ctx context.Context, r *request) (reply, error) {
	return r.again(r.voice.Notice(present.Forgotten)), b.referee.Forget(ctx, r.player.ID)
}

// sharedVoice returns the language of messages that everyone in the channel sees.
func (b *Bot) sharedVoice(ctx context.Context, r *request) (present.Voice, error) {
	locale, err := b.referee.Locale(ctx, r.place)
	return present.In(locale), err
}
