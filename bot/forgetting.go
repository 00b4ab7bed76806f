package bot

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/bot/internal/sleep"
)

// forgettingPause is how long an erasure may lie unfinished.
const forgettingPause = 10 * time.Second

// finishForgetting takes up the erasures that were cut short, here or in another process, until ctx ends.
func (b *Bot) finishForgetting(ctx context.Context) {
	for ctx.Err() == nil {
		if err := b.Store.FinishForgetting(ctx); err != nil && ctx.Err() == nil {
			b.log.Warn("could not finish erasing a player; will try again", "err", err)
		}
		_ = sleep.For(ctx, forgettingPause)
	}
}
