package live

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
)

// The methods of this file write a match's messages unprompted.

// toPing returns the players that a match's notice is for, but for those who want no pings.
func (bs *Boards) toPing(ctx context.Context, m *referee.Match) (ids []string) {
	for _, player := range m.ToTell() {
		if settings, _ := bs.store.Settings(ctx, player.ID); !settings.Muted { // in doubt, a ping is the lesser harm
			ids = append(ids, player.ID)
		}
	}
	return ids
}

// boardIsNotice reports whether a match has a notice to bring, and brings it as a new board.
func boardIsNotice(m *referee.Match) bool { return m.Notice.Seats != 0 && m.Slow() }

// announce brings a match's notice, if it has one, as a line of news beside its board.
func (bs *Boards) announce(ctx context.Context, m *referee.Match) error {
	if m.Notice.Seats == 0 {
		return nil
	}
	if ping := bs.toPing(ctx, m); len(ping) > 0 {
		if _, err := bs.send(ctx, m, bs.screens.News, ping, nonce(m, "n")); err != nil {
			return err
		}
	}
	return bs.drawn(ctx, m, m.Board, discord.DecodeWebhook(m.Token), true)
}

// repost posts a match's board anew, with its notice if it has one, and retires the old board.
func (bs *Boards) repost(ctx context.Context, m *referee.Match) error {
	posted, err := bs.send(ctx, m, bs.screens.Board, bs.toPing(ctx, m), nonce(m, ""))
	if err != nil {
		return err
	}
	version, old := m.Version, boardAddress(m)
	m.Version = postedVersion(m) // Discord answers a repeat with the first post, which may show no later one
	err = bs.drawn(ctx, m, referee.Message{Channel: m.Board.Channel, ID: posted.ID}, posted.Webhook, m.Notice.Seats != 0)
	if m.Place.TokensOnly() && old.message.ID != "" { // were it deleted, a post by token would be headed "Original message was deleted"
		_ = bs.editBoard(ctx, m, old, bs.screens.Played)
	} else {
		bs.retire(ctx, m, old)
	}
	m.Version = version
	bs.attempt(m)
	return err
}

// takeOver makes a message that shows m its board, and retires the one before.
func (bs *Boards) takeOver(ctx context.Context, m *referee.Match, message referee.Message, hook discord.Webhook, told bool) error {
	old := boardAddress(m)
	err := bs.drawn(ctx, m, message, hook, told && m.Notice.Seats != 0)
	bs.retire(ctx, m, old)
	return err
}

// editBoard draws a screen over a match's board, or a former one.
func (bs *Boards) editBoard(ctx context.Context, m *referee.Match, board address, screen Screen) error {
	return draw(m, screen, nil, withPictureIfTaken(m, func(message discord.Message) error { return bs.edit(ctx, board, message) }))
}

// withPictureIfTaken sends a board as text if the last press showed that the bot may attach no file, or Discord refuses it.
func withPictureIfTaken(m *referee.Match, send func(discord.Message) error) func(discord.Message) error {
	return func(message discord.Message) error {
		if discord.DecodeWebhook(m.Token).NoFiles {
			message = respond.WithoutFile(message, m.Place.Locale)
		}
		return respond.WithFileIfTaken(message, m.Place.Locale, send)
	}
}

// send posts a screen beside a match's board. The channel comes first: only there can a post be repeated without showing twice.
func (bs *Boards) send(ctx context.Context, m *referee.Match, screen Screen, ping []string, nonce string) (posted respond.Posted, err error) {
	channel, hook := referee.Message{Channel: m.Board.Channel}, discord.DecodeWebhook(m.Token)
	err = draw(m, screen, ping, withPictureIfTaken(m, func(message discord.Message) (err error) {
		if m.Place.TokensOnly() {
			posted, err = bs.followUp(ctx, m, message)
			return err
		}
		if err = bs.gone(channel); err == nil {
			message.Nonce = nonce
			post := bs.discord.Send
			if bs.awaitsBoard(m) { // the queue tries again, and no other post waits for that
				post = bs.discord.SendOnce
			}
			posted.ID, err = post(ctx, channel.Channel, message)
		}
		if respond.Unreachable(err) && hook.Alive() {
			posted.Sent, err = bs.discord.FollowUp(ctx, hook, message)
			posted.Webhook, posted.Webhook.Message = hook, posted.ID
		}
		return err
	}))
	if errors.Is(err, rest.ErrChannelGone) && !m.Place.TokensOnly() {
		bs.lost.Add(channel, err)
	}
	return posted, err
}

// retire does away with a message that is no longer the board. If that fails, its buttons still lead to the present board.
func (bs *Boards) retire(ctx context.Context, m *referee.Match, old address) {
	if old.message.ID == "" || old.message == m.Board {
		return
	}
	elsewhere := old.message.Channel != m.Board.Channel
	if !elsewhere {
		if err := bs.delete(ctx, old); err == nil || errors.Is(err, rest.ErrGone) {
			return
		}
	}
	_ = bs.editBoard(ctx, m, old, bs.retired(elsewhere))
}

func (bs *Boards) retired(elsewhere bool) Screen {
	return func(v words.Voice, m *referee.Match) ui.Message { return bs.screens.Retired(v, m, elsewhere) }
}
