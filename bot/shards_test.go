package bot_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee"
)

// reshard restarts the bot with some of count shards, or all, and waits until their clocks run.
func reshard(w *World, count int, ids ...int) {
	w.T.Helper()
	w.ShardCount, w.ShardIDs = count, ids
	w.Restart()
	w.Eventually("every shard's clocks run", func() bool {
		swept := 0
		for _, s := range Must(w.Store.Sightings(w.T.Context()))(w.T) {
			if s.Shard.Count == count {
				swept++
			}
		}
		return swept > 0 && swept == cmp.Or(len(ids), count)
	})
}

func TestChangingTheShardCountLosesNothing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	var boards [6]Message
	for n := range boards {
		boards[n] = w.Lane(n).Start(Ada, Ben, "7 8")
	}
	for turn, count := range []int{2, 3} {
		var promised [len(boards)]time.Time
		for n := range boards {
			promised[n] = w.Lane(n).Latest().Deadline
		}
		w.Stop()
		w.Exec("UPDATE matches SET deadline = deadline - 3600000")
		w.Exec("UPDATE shards SET seen_at = seen_at - 3600000")
		reshard(w, count)
		for n := range boards {
			c := w.Lane(n)
			wantDeadlineShown(c, boards[n], promised[n])
			if left := time.Until(c.Latest().Deadline); left > 2*time.Minute {
				t.Errorf("%d shards: %v is left of a 2m clock", count, left)
			}
			boards[n] = c.Press([]Person{Ada, Ben}[turn], boards[n], "A −1").WantUpdate("took 1")
			c.WantPosition(fmt.Sprint(6-turn, 8))
		}
	}
}

func TestProcessLooksAfterItsOwnServersOnly(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	own, foreign, dm := w.Lane(1), w.Lane(2), w.In(discordtest.Channel{ID: "99"})
	board := own.Start(Ada, Ben, "3 4")
	foreign.Start(Ada, Ben, "3 4")
	dm.Run(Ada, "play", Args{"game": "3 4"})
	w.Stop()
	w.Exec("UPDATE matches SET version = version + 1")
	reshard(w, 2, 1)
	w.RunOutOfTime()
	w.WantRedrawn(board, "Ada ran out of time")
	for _, c := range []Channel{foreign, dm} {
		if m := c.Latest(); m.Over() || m.Shown != m.Version-1 {
			t.Errorf("channel %s: the match is %v, and its board shows version %d of %d", c.Place.ID, m.Status, m.Shown, m.Version)
		}
	}
	if n := w.Discord.Stats().Calls[discordtest.RouteCommands]; n != 1 {
		t.Errorf("commands were registered %d times, want only by the process with shard 0", n)
	}
}

func TestOutageOfOneShardStopsOnlyItsClocks(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	reshard(w, 2)
	sound, cut := w.Lane(0), w.Lane(1)
	board := sound.Start(Ada, Ben, "3 4")
	waiting := cut.Start(Ada, Ben, "3 4")
	w.Discord.SetHandshake(func(int) discordtest.Handshake { return discordtest.Handshake{ReconnectBeforeHello: true} })
	w.Discord.DisconnectShard(1)
	wantServed(w, "/healthz", 503, `{"gateway":"down","database":"ok"}`)
	wantServed(w, "/metrics", 200, `nimbot_gateway_connected{shard="0"} 1`, `nimbot_gateway_connected{shard="1"} 0`)
	w.Exec("UPDATE matches SET deadline = ? WHERE channel_id = ?", time.Now().UnixMilli()+1, sound.Place.ID)
	promised := cut.Latest().Deadline
	w.WantRedrawn(board, "Ada ran out of time")

	w.Discord.SetHandshake(nil)
	w.Eventually("the time is given back", func() bool { return cut.Latest().Deadline.After(promised.Add(3 * time.Second)) })
	cut.Press(Ada, waiting, "A −1").WantUpdate("Ada took 1")
	wantServed(w, "/healthz", 200)
	wantServed(w, "/metrics", 200, `nimbot_gateway_reconnects_total{shard="0"} 0`, `nimbot_gateway_reconnects_total{shard="1"} 1`)
}

func TestShardsAreMerged(t *testing.T) {
	part := func(id, count int) referee.Shard { return referee.Shard{ID: id, Count: count} }
	for _, c := range []struct {
		ids  []int
		want []referee.Shard
	}{
		{[]int{0, 1, 2, 3, 4, 5}, []referee.Shard{part(0, 1)}},
		{[]int{0, 1, 3, 5}, []referee.Shard{part(1, 2), part(0, 6)}},
		{[]int{1, 2, 4}, []referee.Shard{part(1, 3), part(2, 6)}},
	} {
		if got := bot.Merged(bot.Shards(bot.Config{ShardIDs: c.ids}, 6)); !slices.Equal(got, c.want) {
			t.Errorf("shards %v of 6: got %v, want %v", c.ids, got, c.want)
		}
	}
}
