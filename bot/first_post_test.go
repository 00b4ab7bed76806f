package bot_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestAFirstPostOfUnknownFateLeavesOneBoard(t *testing.T) {
	t.Parallel()
	for name, first := range map[string]discordtest.Fault{"arrived": {LoseReply: true}, "lost": {Drop: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := NewChannel(t)
			var tries atomic.Int64
			c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
				switch {
				case call.Route != discordtest.RouteCallback:
					return discordtest.Fault{}
				case tries.Add(1) == 1:
					return first
				}
				return discordtest.Fault{Status: http.StatusBadGateway}
			})
			Must(c.As(Ada).Command("nim challenge", Args{"opponent": Ben.ID}))(t)
			c.Eventually("the post is tried", func() bool { return tries.Load() > 0 })
			c.Eventually("the match has a board", func() bool { m := c.Latest(); return m.Board.ID != "" && m.Shown == m.Version })
			c.WantOnly("challenges you")
			c.WantPings(Ben)
		})
	}
}
