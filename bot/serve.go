package bot

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// admit serves an interaction in the background. It returns at once, because the gateway calls it.
func (b *Bot) admit(ctx context.Context, in *discord.Interaction) {
	serve := func(route func(*request) route) func() {
		return func() {
			_ = contain(b.log, func() error { // even the apology for a panic may panic
				r := newRequest(in)
				b.serve(context.WithoutCancel(ctx), r, route(r)) // a shutdown waits for it
				return nil
			})
		}
	}
	why := present.ErrBusy
	if ctx.Err() != nil {
		why = present.ErrRestarting
	} else if b.gate.start(b.gate.serving, serve(b.route)) {
		return
	}
	if !b.gate.start(b.gate.refusing, serve(func(*request) route { return refuse(why) })) {
		b.metrics.count(outcomeUnanswered)
		b.log.Warn("overloaded: an interaction goes unanswered")
	}
}

// serve gives a request exactly one answer, whatever its handler does.
func (b *Bot) serve(ctx context.Context, r *request, route route) {
	out := newResponder(ctx, b.discord, r.Interaction, b.log)
	defer out.stop()
	defer func() { b.metrics.observe(r, out.answered) }()
	if contain(b.log, func() error { b.answer(ctx, r, out, route); return nil }) != nil {
		b.send(ctx, r, out, b.refusal(r, present.ErrInternal))
	}
}

func (b *Bot) answer(ctx context.Context, r *request, out *responder, route route) {
	if route.admin && !r.isAdmin() {
		route = refuse(present.ErrNotAdmin)
	}
	switch {
	case !route.costly:
	case !b.gate.allows(r.player.ID):
		route = refuse(present.ErrSlowDown)
	case take(b.gate.costly):
		defer func() { <-b.gate.costly }()
	default:
		route = refuse(present.ErrBusy)
	}
	if route.heavy {
		route.handle = b.gate.queued(route.handle)
	}
	// The action comes before any wait for Discord, so that a slow call cannot make a move late.
	working, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := route.handle(working, r)
	if err != nil {
		answer = b.refusal(r, err)
		if route.onBoard && r.MessageID != "" && (len(r.Values) > 0 || outOfDate(err)) {
			answer = b.withBoard(working, r, answer)
		}
	}
	b.send(ctx, r, out, answer)
}

// refusal turns an error into a private message, and notes the outcome.
func (b *Bot) refusal(r *request, err error) reply {
	text, known := r.voice.Refusal(err)
	switch {
	case !known || errors.Is(err, present.ErrInternal):
		r.outcome = outcomeFailed
	case errors.Is(err, present.ErrBusy) || errors.Is(err, present.ErrRestarting):
		r.outcome = outcomeBusy
	default:
		r.outcome = outcomeRefused
	}
	if !known {
		b.log.Error("request failed", "command", r.Subcommand, "action", r.action.Verb, "err", err)
		apology := present.ErrInternal
		if errors.Is(err, storage.ErrUnwritable) {
			apology = present.ErrNotStored
		}
		text, _ = r.voice.Refusal(apology)
	}
	return private(present.Message{Text: text})
}

// outOfDate reports whether a refusal shows that the user saw an old drawing.
func outOfDate(err error) bool {
	return errors.Is(err, referee.ErrStale) || errors.Is(err, referee.ErrTooLate) ||
		errors.Is(err, match.ErrOver) || errors.Is(err, match.ErrStarted)
}

// withBoard redraws the board before a refusal. That frees a board which the bot may not edit by
// itself, and clears a menu, which would not send the same pick twice.
func (b *Bot) withBoard(ctx context.Context, r *request, refusal reply) reply {
	m, err := b.referee.Match(ctx, r.action.Match)
	if err != nil {
		return refusal
	}
	if m.Board.ID != r.MessageID && m.Board.ID != "" && m.Seat(r.player.ID) == match.Nobody {
		return refusal // a stranger must not pull the game into an old copy
	}
	return reply{board: m, inPlace: true, aside: refusal.message}
}
