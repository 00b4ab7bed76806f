package bot

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// send delivers a reply. A board that it fails to draw stays stale, and so is repaired later.
func (b *Bot) send(ctx context.Context, r *request, out *responder, answer reply) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var err error
	switch {
	case r.Kind == discord.KindAutocomplete:
		err = out.suggest(ctx, answer.choices)
	case answer.form != nil:
		err = out.form(ctx, *answer.form)
	case answer.board != nil && answer.inPlace:
		err = b.updateBoard(ctx, r, out, answer)
	case answer.board != nil:
		err = b.postBoard(ctx, r, out, answer.board.ID, answer.ping)
	case answer.inPlace:
		err = out.update(ctx, payload(*answer.message))
	case answer.public:
		_, err = out.post(ctx, payload(*answer.message))
	default:
		err = out.whisper(ctx, *answer.message)
	}
	if err == nil && answer.aside != nil {
		err = out.whisper(ctx, *answer.aside)
	}
	if answer.changed != "" {
		err = errors.Join(err, b.catchUp(ctx, r, out, answer))
	}
	if err != nil {
		b.log.Warn("could not answer", "command", r.Subcommand, "action", r.action.Verb, "err", err)
	}
}

// updateBoard draws a match over the message whose control was used.
func (b *Bot) updateBoard(ctx context.Context, r *request, out *responder, answer reply) error {
	defer b.boards.lock(answer.board.ID)()
	m, err := b.boards.newest(ctx, answer.board)
	if err == nil {
		err = out.update(ctx, drawing(m))
	}
	if err == nil {
		err = b.boards.drawn(ctx, m, referee.Message{Channel: r.ChannelID, ID: r.MessageID})
	}
	if err == nil && awaits(m, answer.ping) {
		// As a follow-up, the reminder needs no permission.
		if _, err := out.post(ctx, reminder(m, answer.ping)); err == nil {
			return nil
		}
	}
	return errors.Join(err, b.remind(ctx, m, answer.ping))
}

// postBoard draws a match as a new message, which takes over from any earlier one.
func (b *Bot) postBoard(ctx context.Context, r *request, out *responder, id, ping string) error {
	defer b.boards.lock(id)()
	m, err := b.referee.Match(ctx, id) // it may have changed before the lock was held
	if err != nil {
		return errors.Join(err, out.whisper(ctx, *b.refusal(r, present.ErrInternal).message))
	}
	message := drawing(m)
	if ping != "" {
		message.Ping = []string{ping}
	}
	messageID, err := out.post(ctx, message)
	if err != nil {
		return errors.Join(err, b.remind(ctx, m, ping))
	}
	return b.boards.drawn(ctx, m, referee.Message{Channel: r.ChannelID, ID: messageID})
}

// catchUp redraws a board that the reply did not touch. If the bot cannot edit it, a new one follows the reply.
func (b *Bot) catchUp(ctx context.Context, r *request, out *responder, answer reply) error {
	m, err := b.boards.redraw(ctx, answer.changed)
	switch {
	case m == nil:
		return err
	case hopeless(err) && m.Board.Channel == r.ChannelID:
		return b.postBoard(ctx, r, out, m.ID, answer.ping)
	}
	return b.remind(ctx, m, answer.ping) // the repair loop sees to other failures
}

// remind pings a player through the board's channel if it is still their move. An edit never notifies.
func (b *Bot) remind(ctx context.Context, m *referee.Match, player string) (err error) {
	if awaits(m, player) {
		_, err = b.discord.Send(ctx, m.Board.Channel, "", reminder(m, player))
	}
	return err
}

func awaits(m *referee.Match, player string) bool {
	return m.Status == match.Live && m.Seat(player) == m.Game().ToMove()
}

func reminder(m *referee.Match, player string) discord.Message {
	message := payload(present.In(m.Place.Locale).Reminder(m))
	message.Ping = []string{player}
	return message
}
