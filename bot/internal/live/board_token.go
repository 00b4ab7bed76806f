package live

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// This file is for places where the bot is no member, and has only the token of the latest press or command.

// mostPosts leaves two of a token's follow-ups to the rest of its interaction's answer.
const mostPosts = discord.MostFollowUps - 2

// followUp posts a message by a match's token. A try that fails is counted too, since it may have arrived.
func (bs *Boards) followUp(ctx context.Context, m *referee.Match, message discord.Message) (posted respond.Posted, err error) {
	hook := discord.DecodeWebhook(m.Token)
	if !hook.Alive() || hook.FollowUps >= mostPosts {
		return posted, errNoToken
	}
	hook.FollowUps++
	posted.Sent, err = bs.discord.FollowUp(ctx, hook, message)
	posted.Webhook, posted.Webhook.Message = hook, posted.ID
	if posted.Private { // it must not take the place of a board that both players see
		_ = bs.discord.DeleteReply(ctx, posted.Webhook)
		hook.FollowUps, err = mostPosts, errNoToken
	}
	if err != nil {
		return posted, errors.Join(noOtherWay(err), bs.recordInPlace(ctx, m, m.Shown, hook.Encode()))
	}
	m.Token = hook.Encode()
	return posted, nil
}

// beingAnswered reports whether the process that took a player's last action may still be drawing it.
// That may be any process, and a post by token cannot be repeated without showing twice.
func beingAnswered(m *referee.Match) bool {
	at := m.Created
	if len(m.Log) > 0 {
		last := m.LastEvent()
		if last.Kind == match.Timeout {
			return false
		}
		at = last.At
	}
	return time.Since(at).Abs() < respond.Timeout
}

// takeBack deals with a board between people that Discord has shown to one of them alone.
// The reason takes its place, and a challenge that nobody else has seen is withdrawn.
func (bs *Boards) takeBack(ctx context.Context, out *respond.Responder, m *referee.Match, posted respond.Posted) (err error) {
	reason := "places.board_stays"
	if m.Status == match.Pending && m.Board.ID == "" {
		reason = "refusal.forced_private"
		_, err = bs.referee.Withdraw(ctx, m.ID, m.Players[match.Host].ID)
	}
	_, editing := bs.discord.EditReply(ctx, posted.Webhook, discord.Message{Content: words.In(out.Locale()).Say(reason, nil)})
	return errors.Join(err, editing)
}

// TellUntold follows an answer with the board of a match there that ended while no token was alive, if there is one.
func (bs *Boards) TellUntold(ctx context.Context, out *respond.Responder, place referee.Place) error {
	id, err := bs.referee.UntoldMatch(ctx, place)
	if errors.Is(err, referee.ErrNoMatch) {
		return nil
	}
	if err != nil {
		return err
	}
	return bs.postIf(ctx, out, id, func(m *referee.Match) bool { return m.Notice.Seats != 0 }) // another answer may have told it
}
