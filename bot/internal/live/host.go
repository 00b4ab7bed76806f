package live

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/sleep"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

// A Host is an ability that starts matches by itself. Their boards answer nobody, so they wait in queues.
type Host struct {
	// Queue names the queue of a match's board, or returns "" for a match that is not this host's.
	Queue func(*referee.Match) string
	// Channel chooses where a board goes. That is stored before the post, since a nonce finds an earlier one only in the same channel.
	Channel func(context.Context, *referee.Match) string
	// Refused is told that Discord will never take a board there. It returns another channel, or "" to give up until the match changes.
	Refused func(ctx context.Context, m *referee.Match, refusal error) (instead string, err error)
	// Lost is told that a running match's board is out of reach for good. If it drops the board, a new one is posted.
	Lost func(context.Context, *referee.Match) error
}

// errAwaitsBoard leaves a board to its queue.
var errAwaitsBoard = errors.New("the match waits for a board")

// leeway is by how much the deadline on a new board may be early before that is worth an edit.
const leeway = 2 * time.Second

// hostOf returns the host of a match, or nil.
func (bs *Boards) hostOf(m *referee.Match) *Host {
	for i, host := range bs.hosts {
		if host.Queue(m) != "" {
			return &bs.hosts[i]
		}
	}
	return nil
}

func (bs *Boards) awaitsBoard(m *referee.Match) bool { return m.Board.ID == "" && bs.hostOf(m) != nil }

// postInTurn posts a board after those ahead of it in its queue. However long that takes, it holds no match's lock
// meanwhile. The queue is only in memory: a match stays stale until it has a board, so whatever fails joins it again.
func (bs *Boards) postInTurn(ctx context.Context, m *referee.Match) {
	turn, err := bs.queues.Lock(ctx, bs.hostOf(m).Queue(m))
	if err != nil {
		return
	}
	defer turn.Unlock()
	if bs.postQueued(ctx, m.ID) != nil {
		_ = sleep.For(ctx, time.Second) // the next would most likely fail too
	}
}

// postQueued posts a match's board. It waits for the rate limits before it takes the match's lock and reads its clock.
func (bs *Boards) postQueued(ctx context.Context, id string) error {
	m, err := bs.load(ctx, id)
	if err != nil || !bs.awaitsBoard(m) || m.Shown == m.Version {
		return err
	}
	if m.Over() && m.Board.Channel == "" { // nobody can have seen it, and its host tells how it ended
		return bs.ifAwaitingBoard(ctx, id, func(ctx context.Context, m *referee.Match) error {
			return bs.drawn(ctx, m, m.Board, discord.Webhook{}, true)
		})
	}
	if err := bs.discord.AwaitSpare(ctx); err != nil {
		return err
	}
	channel := m.Board.Channel
	if channel == "" {
		channel = bs.hostOf(m).Channel(ctx, m)
		if err := bs.ifAwaitingBoard(ctx, id, func(ctx context.Context, m *referee.Match) error { return bs.storeChannel(ctx, m, channel) }); err != nil {
			return err
		}
		bs.addQuietly(ctx, m, channel)
	}
	if err := bs.discord.AwaitRoom(ctx, channel); err != nil {
		return err
	}
	return bs.ifAwaitingBoard(ctx, id, bs.postAndStartClock)
}

// addQuietly adds to a new thread the players whom the board will not ping. A mention does that, even a silent one.
func (bs *Boards) addQuietly(ctx context.Context, m *referee.Match, thread string) {
	pinged := bs.toPing(ctx, m)
	quiet := slices.DeleteFunc(m.People(), func(id string) bool { return slices.Contains(pinged, id) })
	if len(quiet) > 0 && thread != m.Place.Channel { // if it fails, the card still links to the board
		_, _ = bs.discord.SendOnce(ctx, thread, discord.Message{Content: calling(quiet, ""), Ping: quiet, Silent: true})
	}
}

// ifAwaitingBoard works on a match under its lock, unless it has got a board meanwhile.
func (bs *Boards) ifAwaitingBoard(ctx context.Context, id string, work func(context.Context, *referee.Match) error) error {
	return bs.locked(ctx, id, func(ctx context.Context) error {
		m, err := bs.load(ctx, id)
		if err != nil || !bs.awaitsBoard(m) {
			return err
		}
		return work(ctx, m)
	})
}

// storeChannel stores in which channel a match's board is to be posted.
func (bs *Boards) storeChannel(ctx context.Context, m *referee.Match, channel string) error {
	return bs.record(ctx, m, storage.Drawing{Match: m.ID, Message: referee.Message{Channel: channel}, Version: m.Shown})
}

// postAndStartClock posts a match's board, which starts its clock.
func (bs *Boards) postAndStartClock(ctx context.Context, m *referee.Match) error {
	began := time.Now()
	bs.attempt(m)
	posted, err := bs.send(ctx, m, bs.screens.Board, bs.toPing(ctx, m), nonce(m, ""))
	switch {
	case permanent(err):
		return bs.refused(ctx, m, err)
	case err != nil:
		return err
	}
	d := storage.Drawing{Match: m.ID, Message: referee.Message{Channel: m.Board.Channel, ID: posted.ID}, Version: postedVersion(m), Told: m.Notice.Version}
	// Discord may have been slow, or have answered a repeat with an earlier post. Then the board needs an edit.
	if time.Since(began) > leeway || time.Since(discord.Created(posted.ID)) > leeway {
		d.Version--
	}
	return bs.record(ctx, m, d)
}

// refused lets a match's host deal with a board that Discord refuses.
func (bs *Boards) refused(ctx context.Context, m *referee.Match, refusal error) error {
	host := bs.hostOf(m)
	switch instead, err := host.Refused(ctx, m, refusal); {
	case err != nil:
		return err
	case instead != "":
		return bs.storeChannel(ctx, m, instead) // it stays stale, and so has another turn
	}
	if seen, _ := bs.lost.ContainsOrAdd(m.Board, refusal); !seen {
		bs.log.Warn("cannot post a board; its match waits", "match", m.ID, "queue", host.Queue(m), "err", refusal)
	}
	return bs.recordInPlace(ctx, m, m.Version, "")
}
