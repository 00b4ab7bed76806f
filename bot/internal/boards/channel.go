package boards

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

// The methods of this file reach a match's messages unprompted, by a token or through the channel.

// edit replaces the text of a match's board. The token comes first: it works where the bot cannot see the channel.
func (bs *Boards) edit(ctx context.Context, m *referee.Match, board referee.Message, hook discord.Webhook, screen Screen) error {
	return draw(m, screen, nil, func(message discord.Message) error {
		return bs.reach(m.Place, board, hook,
			func() error { _, err := bs.discord.EditReply(ctx, hook, message); return err },
			func() error { return bs.discord.Edit(ctx, board.Channel, board.ID, message) })
	})
}

// reach tries a call on a message by its token, and failing that through its channel.
func (bs *Boards) reach(place referee.Place, message referee.Message, hook discord.Webhook, byToken, byChannel func() error) error {
	first := bs.gone(message)
	if place.TokensOnly() {
		if first != nil {
			return first
		}
		return byTokenAlone(hook, byToken)
	}
	if first == nil && hook.Alive() {
		if first = byToken(); first == nil {
			return nil
		}
	}
	if errors.Is(first, rest.ErrGone) || errors.Is(first, rest.ErrBlocked) {
		return first
	}
	err := byChannel()
	if hopeless(err) && errors.Is(first, rest.ErrTemporary) {
		return first
	}
	return err
}

// send posts a screen beside a match's board. The channel comes first: only there can a post be repeated without showing twice.
func (bs *Boards) send(ctx context.Context, m *referee.Match, screen Screen, ping []string, nonce string) (posted respond.Posted, err error) {
	channel, hook := referee.Message{Channel: m.Board.Channel}, discord.DecodeWebhook(m.Token)
	err = draw(m, screen, ping, func(message discord.Message) (err error) {
		if m.Place.TokensOnly() {
			posted, err = bs.followUp(ctx, m, message)
			return err
		}
		if err = bs.gone(channel); err == nil {
			message.Nonce = nonce
			post := bs.discord.Send
			if awaitsBoard(m) { // the queue tries again, and no other post waits for that
				post = bs.discord.SendOnce
			}
			posted.ID, err = post(ctx, channel.Channel, message)
		}
		if respond.Unreachable(err) && hook.Alive() {
			posted.Sent, err = bs.discord.FollowUp(ctx, hook, message)
			posted.Webhook, posted.Webhook.Message = hook, posted.ID
		}
		return err
	})
	if errors.Is(err, rest.ErrChannelGone) && !m.Place.TokensOnly() {
		bs.lost.Add(channel, err)
	}
	return posted, err
}

// retire does away with a message that is no longer the board. If that fails, its buttons still lead to the present board.
func (bs *Boards) retire(ctx context.Context, m *referee.Match, old referee.Message, hook discord.Webhook) {
	if old.ID == "" || old == m.Board {
		return
	}
	elsewhere := old.Channel != m.Board.Channel
	if m.Slow() && !elsewhere { // else the chat would gain a line with every move
		err := bs.reach(m.Place, old, hook,
			func() error { return bs.discord.DeleteReply(ctx, hook) },
			func() error { return bs.discord.Delete(ctx, old.Channel, old.ID) })
		if err == nil || errors.Is(err, rest.ErrGone) {
			return
		}
	}
	_ = bs.edit(ctx, m, old, hook, bs.retired(elsewhere))
}

func (bs *Boards) retired(elsewhere bool) Screen {
	return func(v words.Voice, m *referee.Match) ui.Message { return bs.screens.Retired(v, m, elsewhere) }
}

// hopeless reports whether trying the same call again cannot help.
func hopeless(err error) bool { return errors.Is(err, errNoToken) || rest.Permanent(err) }
