package serve

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/monitor"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// A Refusal is a reason of the bot's own, not the referee's, for turning a request down.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The bot's refusals.
const (
	ErrOtherBot        Refusal = "other_bot"    // a challenge to a bot that is not this one
	ErrOutdated        Refusal = "outdated"     // a command, option or control that this release does not have
	ErrUnknownUser     Refusal = "unknown_user" // Discord sent a named person's id, and nothing about them
	ErrNotAdmin        Refusal = "not_admin"
	ErrNotAPlayer      Refusal = "not_a_player" // a bot was named where a person is needed
	ErrWhichMatch      Refusal = "which_match"  // an admin named no match, or two
	ErrTheyHaveNoMatch Refusal = "they_have_no_match"
	ErrCannotAttach    Refusal = "cannot_attach"
	ErrForcedPrivate   Refusal = "forced_private" // nobody else would see a challenge
	ErrShared          Refusal = "already_shared"
	ErrBusy            Refusal = "busy" // too many requests at once
	ErrRestarting      Refusal = "restarting"
	ErrSlowDown        Refusal = "slow_down"  // too many costly requests from one user
	ErrNotStored       Refusal = "not_stored" // the database cannot be written
	ErrInternal        Refusal = "internal"   // anything unforeseen
)

// Reason says why a request was turned down and what to do. It returns false if err is no refusal.
func Reason(v words.Voice, err error) (string, bool) {
	values := words.With{}
	if wait, ok := errors.AsType[*referee.WaitError](err); ok {
		values["When"] = ui.Relative(wait.Until)
	}
	var key string
	if r, ok := errors.AsType[Refusal](err); ok {
		key = string(r)
	} else if r, ok := errors.AsType[referee.Refusal](err); ok {
		key = string(r)
	} else if r, ok := errors.AsType[guard.Refusal](err); ok {
		key = string(r)
	} else if r, ok := errors.AsType[match.Refusal](err); ok {
		key = string(r)
	} else {
		return games.Refusal(v, err)
	}
	return v.Say("refusal."+key, values), true
}

// turnDown answers with the reason for an error, and lets the route keep what was typed.
func (s *Server) turnDown(ctx context.Context, r *Request, err error) Reply {
	message := s.refusal(r, err)
	if route := s.route(r); route.Keep != nil {
		r.Voice = route.book.For(r.Voice) // it may have been refused before it was routed
		message = route.Keep(ctx, r, err, message)
	}
	return Private(message)
}

// refusal turns an error into a message, and notes the outcome.
func (s *Server) refusal(r *Request, err error) ui.Message {
	text, known := Reason(r.Voice, err)
	switch {
	case !known || errors.Is(err, ErrInternal):
		r.outcome = monitor.Failed
	case errors.Is(err, ErrBusy) || errors.Is(err, ErrRestarting):
		r.outcome = monitor.Busy
	default:
		r.outcome = monitor.Refused
	}
	if spoiler, ok := errors.AsType[*guard.SpoilerError](err); ok {
		return SpoilerWarning(r.Voice, spoiler, "")
	}
	if !known {
		s.log.Error("request failed", "command", r.Subcommand, "action", r.Action.Verb, "err", err)
		apology := ErrInternal
		if errors.Is(err, storage.ErrUnwritable) {
			apology = ErrNotStored
		}
		text, _ = Reason(r.Voice, apology)
	}
	return ui.Message{Text: text}
}
