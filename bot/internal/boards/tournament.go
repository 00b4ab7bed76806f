package boards

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
)

// This file posts the board of a tournament's set that has none: its first, or one in place of a lost one.
// Where it goes is stored before it is posted, since a nonce finds an earlier post only in the same channel.

// errAwaitsBoard leaves a board to the queue.
var errAwaitsBoard = errors.New("the set waits for a board")

// leeway is by how much the deadline on a new board may be early before that is worth an edit.
const leeway = 2 * time.Second

func awaitsBoard(m *referee.Match) bool { return m.Tournament != "" && m.Board.ID == "" }

// postQueued posts a set's board. It waits for the rate limits before it takes the match's lock and reads its clock.
func (bs *Boards) postQueued(ctx context.Context, id string) error {
	m, err := bs.load(ctx, id)
	if err != nil || !awaitsBoard(m) || m.Shown == m.Version {
		return err
	}
	if m.Over() && m.Board.Channel == "" { // nobody can have seen it, and the card tells how it ended
		return bs.ifAwaitingBoard(ctx, id, func(ctx context.Context, m *referee.Match) error {
			return bs.drawn(ctx, m, m.Board, discord.Webhook{}, true)
		})
	}
	if err := bs.discord.AwaitSpare(ctx); err != nil {
		return err
	}
	channel := m.Board.Channel
	if channel == "" {
		channel = bs.threadOrChannel(ctx, m)
		if err := bs.ifAwaitingBoard(ctx, id, func(ctx context.Context, m *referee.Match) error { return bs.storeChannel(ctx, m, channel) }); err != nil {
			return err
		}
	}
	if err := bs.discord.AwaitRoom(ctx, channel); err != nil {
		return err
	}
	return bs.ifAwaitingBoard(ctx, id, bs.postAndStartClock)
}

// ifAwaitingBoard works on a set under its lock, unless it has got a board meanwhile.
func (bs *Boards) ifAwaitingBoard(ctx context.Context, id string, work func(context.Context, *referee.Match) error) error {
	return bs.locked(ctx, id, func(ctx context.Context) error {
		m, err := bs.load(ctx, id)
		if err != nil || !awaitsBoard(m) {
			return err
		}
		return work(ctx, m)
	})
}

// threadOrChannel returns a new thread for a set or, after any failure, the tournament's channel.
// A second try might make a second thread, and Discord's limit on new ones can last for minutes.
func (bs *Boards) threadOrChannel(ctx context.Context, m *referee.Match) string {
	if m.Place.TokensOnly() || bs.threadless.Contains(m.Tournament) {
		return m.Place.Channel
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), respond.Timeout)
	defer cancel()
	thread, err := bs.discord.StartThread(ctx, m.Place.Channel, bs.screens.Thread(words.In(m.Place.Locale), m), m.Terms.Clock)
	if err != nil {
		bs.noteThreadless(m, err)
		return m.Place.Channel
	}
	return thread
}

// noteThreadless remembers a refusal that the tournament's other threads would meet too.
func (bs *Boards) noteThreadless(m *referee.Match, err error) {
	if hopeless(err) && !errors.Is(err, rest.ErrBlocked) && !errors.Is(err, rest.ErrGone) {
		bs.log.Info("a tournament's boards go without threads", "tournament", m.Tournament, "err", err)
		bs.threadless.Add(m.Tournament, struct{}{})
	}
}

// storeChannel stores in which channel a set's board is to be posted.
func (bs *Boards) storeChannel(ctx context.Context, m *referee.Match, channel string) error {
	return bs.record(ctx, m, referee.Drawing{Match: m.ID, Message: referee.Message{Channel: channel}, Version: m.Shown})
}

// postAndStartClock posts a set's board, which starts its clock.
func (bs *Boards) postAndStartClock(ctx context.Context, m *referee.Match) error {
	began := time.Now()
	bs.attempt(m)
	posted, err := bs.send(ctx, m, bs.screens.Board, bs.toPing(ctx, m), nonce(m, ""))
	switch {
	case hopeless(err) && m.Board.Channel != m.Place.Channel:
		bs.noteThreadless(m, err)
		return bs.storeChannel(ctx, m, m.Place.Channel) // it stays stale, and so has another turn
	case hopeless(err):
		return bs.giveUp(ctx, m, err)
	case err != nil:
		return err
	}
	d := referee.Drawing{Match: m.ID, Message: referee.Message{Channel: m.Board.Channel, ID: posted.ID}, Version: postedVersion(m), Told: m.Notice.Version}
	// Discord may have been slow, or have answered a repeat with an earlier post. Then the board needs an edit.
	if time.Since(began) > leeway || time.Since(discord.Created(posted.ID)) > leeway {
		d.Version--
	}
	return bs.record(ctx, m, d)
}

// giveUp pauses the tournament of a set whose board Discord refuses. The referee says when to try again.
func (bs *Boards) giveUp(ctx context.Context, m *referee.Match, refusal error) error {
	reason := referee.CardRefused
	switch {
	case errors.Is(refusal, rest.ErrChannelGone):
		reason = referee.CardGone
	case errors.Is(refusal, rest.ErrNoAccess), errors.Is(refusal, errNoToken):
		reason = referee.CardForbidden
	}
	if seen, _ := bs.lost.ContainsOrAdd(m.Board, refusal); !seen {
		bs.log.Warn("cannot post a tournament's board; it pauses", "tournament", m.Tournament, "err", refusal)
	}
	if err := bs.referee.PauseTournament(ctx, m, reason); err != nil {
		return err
	}
	return bs.record(ctx, m, referee.Drawing{Match: m.ID, Message: m.Board, Version: m.Version})
}
