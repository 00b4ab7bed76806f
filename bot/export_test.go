package bot

import (
	"log/slog"

	"github.com/nimbot/nimbot/bot/internal/feature/play"
	"github.com/nimbot/nimbot/bot/internal/serve"
)

// AddFeature gives a bot that has started, but does not run yet, one more feature.
func (b *Bot) AddFeature(routes serve.Routes) {
	b.Server = serve.New(b.discord, b.Referee, b.Store, play.Screens(), b.monitor.Metrics, b.log, append(features(b.Club, b.Store, nil, ""), routes)...)
}

// Log returns the logger that every part of the bot shares.
func (b *Bot) Log() *slog.Logger { return b.log }

var Merged, Shards = merged, Config.shards
