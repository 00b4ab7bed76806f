package bot

import (
	"context"

	"github.com/nimbot/nimbot/bot/present"
)

func (b *Bot) askForget(_ context.Context, r *request) (reply, error) {
	return private(r.voice.AskForget()), nil
}

func (b *Bot) forget(ctx context.Context, r *request) (reply, error) {
	return r.again(r.voice.Notice(present.Forgotten)), b.referee.Forget(ctx, r.player.ID)
}
