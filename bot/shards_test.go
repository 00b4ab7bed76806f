package bot

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/referee"
)

// lane returns a channel of a server that is in shard n modulo the count.
func (w *world) lane(n int) channel {
	return w.in(discordtest.Channel{ID: strconv.Itoa(100 + n), GuildID: strconv.Itoa(n<<22 + 1)})
}

// reshard restarts the bot with some of count shards, or all, and waits until their clocks run.
func (w *world) reshard(count int, ids ...int) {
	w.t.Helper()
	w.shardCount, w.shardIDs = count, ids
	w.restart()
	w.eventually("every shard's clocks run", func() bool {
		swept := 0
		for _, s := range must(w.store.Sightings(w.t.Context()))(w.t) {
			if s.Shard.Count == count {
				swept++
			}
		}
		return swept > 0 && swept == len(w.bot.shards)
	})
}

func TestChangingTheShardCountLosesNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var boards [6]message
	for n := range boards {
		boards[n] = w.lane(n).start(ada, ben, "7 8")
	}
	for turn, count := range []int{2, 3} {
		var promised [len(boards)]time.Time
		for n := range boards {
			promised[n] = w.lane(n).latest().Deadline
		}
		w.stop()
		w.exec("UPDATE matches SET deadline = deadline - 3600000")
		w.exec("UPDATE shards SET seen_at = seen_at - 3600000")
		w.reshard(count)
		for n := range boards {
			c := w.lane(n)
			c.wantDeadlineShown(boards[n], promised[n])
			if left := time.Until(c.latest().Deadline); left > 2*time.Minute {
				t.Errorf("%d shards: %v is left of a 2m clock", count, left)
			}
			boards[n] = c.press([]person{ada, ben}[turn], boards[n], "A −1").wantUpdate("took 1")
			c.wantPosition(fmt.Sprint(6-turn, 8))
		}
	}
}

func TestProcessLooksAfterItsOwnServersOnly(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	own, foreign, dm := w.lane(1), w.lane(2), w.in(discordtest.Channel{ID: "99"})
	board := own.start(ada, ben, "3 4")
	foreign.start(ada, ben, "3 4")
	dm.run(ada, "play", args{"game": "3 4"})
	w.stop()
	w.exec("UPDATE matches SET version = version + 1")
	w.reshard(2, 1)
	w.runOutOfTime()
	w.wantRedrawn(board, "Ada ran out of time")
	for _, c := range []channel{foreign, dm} {
		if m := c.latest(); m.Over() || m.Shown != m.Version-1 {
			t.Errorf("channel %s: the match is %v, and its board shows version %d of %d", c.place.ID, m.Status, m.Shown, m.Version)
		}
	}
	if n := w.discord.Stats().Calls[discordtest.RouteCommands]; n != 1 {
		t.Errorf("commands were registered %d times, want only by the process with shard 0", n)
	}
}

func TestOutageOfOneShardStopsOnlyItsClocks(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.reshard(2)
	sound, cut := w.lane(0), w.lane(1)
	board := sound.start(ada, ben, "3 4")
	waiting := cut.start(ada, ben, "3 4")
	w.discord.SetHandshake(func(int) discordtest.Handshake { return discordtest.Handshake{ReconnectBeforeHello: true} })
	w.discord.DisconnectShard(1)
	w.wantServed("/healthz", 503, `{"gateway":"down","database":"ok"}`)
	w.wantServed("/metrics", 200, `nimbot_gateway_connected{shard="0"} 1`, `nimbot_gateway_connected{shard="1"} 0`)
	w.exec("UPDATE matches SET deadline = ? WHERE channel_id = ?", time.Now().UnixMilli()+1, sound.place.ID)
	promised := cut.latest().Deadline
	w.wantRedrawn(board, "Ada ran out of time")

	w.discord.SetHandshake(nil)
	w.eventually("the time is given back", func() bool { return cut.latest().Deadline.After(promised.Add(3 * time.Second)) })
	cut.press(ada, waiting, "A −1").wantUpdate("Ada took 1")
	w.wantServed("/healthz", 200)
	w.wantServed("/metrics", 200, `nimbot_gateway_reconnects_total{shard="0"} 0`, `nimbot_gateway_reconnects_total{shard="1"} 1`)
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
		if got := merged(Config{ShardIDs: c.ids}.shards(6)); !slices.Equal(got, c.want) {
			t.Errorf("shards %v of 6: got %v, want %v", c.ids, got, c.want)
		}
	}
}
