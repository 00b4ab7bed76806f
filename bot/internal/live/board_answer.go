package live

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/referee"
)

// Update draws a match over the message whose control was used, and brings its notice.
func (bs *Boards) Update(ctx context.Context, out *respond.Responder, m *referee.Match) error {
	return bs.update(ctx, out, m, m.Board)
}

// Refresh is [Boards.Update] for a press that changed nothing. In a slow game that brings no old board back.
func (bs *Boards) Refresh(ctx context.Context, out *respond.Responder, m *referee.Match) error {
	return bs.update(ctx, out, m, pressed(out))
}

// update answers a press. In a slow game the pressed message gives way unless expected is still the board.
func (bs *Boards) update(ctx context.Context, out *respond.Responder, m *referee.Match, expected referee.Message) error {
	return bs.locked(ctx, m.ID, func(ctx context.Context) error {
		m, err := bs.newest(ctx, m)
		if err != nil {
			return err
		}
		m.Place.WithoutBot = out.Place().WithoutBot    // a press knows best
		if m.Board.Channel == "" && m.Board.ID != "" { // erased with a player who was forgotten
			m.Board.Channel = out.Channel()
		}
		show := func(screen Screen) error {
			return draw(m, screen, nil, func(message discord.Message) error { return out.Update(ctx, message) })
		}
		screen := bs.screens.Board
		switch {
		case boardIsNotice(m):
			screen = bs.screens.Moving
		case (m.Slow() || m.Place.TokensOnly()) && m.Board.ID != "" && m.Board != expected && m.Board != pressed(out) && !bs.lost.Contains(m.Board):
			return show(bs.retired(m.Board.Channel != out.Channel()))
		}
		if err := show(screen); err != nil {
			return err
		}
		err = bs.takeOver(ctx, m, pressed(out), out.Webhook(), false)
		if !boardIsNotice(m) {
			return errors.Join(err, bs.announce(ctx, m))
		}
		if err = bs.repost(ctx, m); permanent(err) {
			return errors.Join(err, show(bs.screens.Board))
		}
		return err
	})
}

// Post draws a match as a new message, which takes over from any earlier one and brings the notice.
func (bs *Boards) Post(ctx context.Context, out *respond.Responder, id string) error {
	return bs.postIf(ctx, out, id, func(*referee.Match) bool { return true })
}

func (bs *Boards) postIf(ctx context.Context, out *respond.Responder, id string, wanted func(*referee.Match) bool) error {
	return bs.locked(ctx, id, func(ctx context.Context) error {
		m, err := bs.load(ctx, id) // it may have changed before the lock was held
		if err != nil || !wanted(m) {
			return err
		}
		m.Place.WithoutBot = out.Place().WithoutBot
		bs.attempt(m)
		var posted respond.Posted
		err = draw(m, bs.screens.Board, bs.toPing(ctx, m), func(message discord.Message) (err error) {
			if m.Board.ID == "" {
				message.Nonce = nonce(m, "") // as the repair loop would repeat it
			}
			posted, err = out.Post(ctx, message)
			return err
		})
		if posted.InDoubt && m.Board.ID == "" { // the repair asks by this token before it posts
			return errors.Join(err, bs.recordInPlace(ctx, m, m.Shown, posted.Webhook.Encode()))
		}
		if err != nil {
			return err
		}
		if posted.Private && !m.AgainstBot() {
			return bs.takeBack(ctx, out, m, posted)
		}
		return bs.takeOver(ctx, m, referee.Message{Channel: out.Channel(), ID: posted.ID}, posted.Webhook, true)
	})
}

// CatchUp redraws a board that the answer did not touch. If the bot cannot reach it, a new one follows the answer.
func (bs *Boards) CatchUp(ctx context.Context, out *respond.Responder, id string) error {
	if out.Place().TokensOnly() { // a running clock needs the newest token
		if m, err := bs.load(ctx, id); err == nil && !m.Over() && m.Terms.Clock > 0 && m.Board.Channel == out.Channel() {
			return bs.Post(ctx, out, id)
		}
	}
	m, err := bs.redraw(ctx, id, false)
	switch {
	case m == nil:
		return err
	case errors.Is(err, errNoToken):
		return bs.Post(ctx, out, id)
	case bs.lost.Contains(m.Board) && m.Board.Channel == out.Channel(): // the repair loop may have found that out first
		return bs.Post(ctx, out, id)
	}
	return nil // the repair loop sees to other failures
}
