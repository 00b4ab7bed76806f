package serve

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/monitor"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/ui"
)

// send delivers a reply. A board that it fails to draw stays stale, and so is repaired later.
func (s *Server) send(ctx context.Context, r *Request, out *respond.Responder, reply Reply) {
	// Each step has its own time, because a board may have waited long for its turn to be drawn.
	step := func(call func(context.Context) error) error {
		ctx, cancel := context.WithTimeout(ctx, respond.Timeout)
		defer cancel()
		return call(ctx)
	}
	whisper := func(m ui.Message) error { return step(func(ctx context.Context) error { return out.Whisper(ctx, m) }) }

	err := step(func(ctx context.Context) error { return s.deliver(ctx, r, out, reply) })
	if errors.Is(err, rest.ErrBlocked) {
		err = whisper(r.Voice.Notice("blocked"))
	}
	gone := reply.inPlace && errors.Is(err, rest.ErrGone) // the pressed message was deleted meanwhile
	switch {
	case reply.aside != nil && (err == nil || gone || errors.Is(err, live.ErrNotLoaded)):
		err = whisper(*reply.aside)
	case gone:
		err = whisper(r.Voice.Notice("done"))
	}
	if reply.changed != "" {
		err = errors.Join(err, step(func(ctx context.Context) error { return s.Boards.CatchUp(ctx, out, reply.changed) }))
	}
	if err == nil && r.Place.TokensOnly() && r.outcome != monitor.Busy && !r.ForcedPrivate && r.Kind != discordgo.InteractionApplicationCommandAutocomplete && reply.form == nil {
		err = step(func(ctx context.Context) error {
			return errors.Join(s.Boards.TellUntold(ctx, out, r.Place), s.Cards.PostWaiting(ctx, out))
		})
	}
	if errors.Is(err, live.ErrNotLoaded) {
		err = errors.Join(err, whisper(s.refusal(r, ErrInternal)))
	}
	if err != nil {
		s.log.Warn("could not answer", "command", r.Subcommand, "action", r.Action.Verb, "err", err)
	}
}

func (s *Server) deliver(ctx context.Context, r *Request, out *respond.Responder, reply Reply) error {
	switch {
	case r.Kind == discordgo.InteractionApplicationCommandAutocomplete:
		return out.Suggest(ctx, reply.choices)
	case reply.form != nil:
		return out.Form(ctx, *reply.form)
	case reply.card != "" && reply.inPlace && r.MessageID != "":
		return s.Cards.Update(ctx, out, reply.card)
	case reply.card != "":
		return s.Cards.Post(ctx, out, reply.card)
	case reply.picking:
		return s.Boards.Pick(ctx, out, reply.board, r.Action)
	case reply.board != nil && reply.aside != nil:
		return s.Boards.Refresh(ctx, out, reply.board)
	case reply.board != nil && reply.inPlace:
		return s.Boards.Update(ctx, out, reply.board)
	case reply.board != nil:
		return s.Boards.Post(ctx, out, reply.board.ID)
	case reply.inPlace:
		return out.Update(ctx, respond.Payload(*reply.message))
	case reply.public:
		posted, err := out.Post(ctx, respond.Payload(*reply.message))
		if err != nil && !posted.InDoubt && reply.undo != nil {
			reply.undo(context.WithoutCancel(ctx))
		}
		return err
	}
	return out.Whisper(ctx, *reply.message)
}
