// Package respond answers one interaction, however long the answer takes to make.
//
// Discord wants a first answer within three seconds, and takes every later one by other calls.
// A [Responder] acknowledges by itself when time runs short, and its caller need not know:
// it says only whether to replace the pressed message, post a new one or open a form.
package respond

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/contain"
	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
)

const (
	// Timeout bounds the work on one interaction, and again its answer.
	Timeout = 10 * time.Second
	// deferAfter leaves half of Discord's three seconds for the acknowledgement to travel.
	deferAfter   = 1500 * time.Millisecond
	fleetingTime = 4 * time.Second
)

// A Responder answers one interaction.
type Responder struct {
	client *rest.Client
	in     *discord.Interaction
	timer  *time.Timer

	followUps int
	answered  time.Time // when Discord took the first real answer; a deferral is none

	mu           sync.Mutex
	acknowledged bool
	deferInDoubt bool // a deferral failed, and may yet have arrived
	placeholder  bool // a private "thinking…" waits to be filled
}

// To starts the wait for an interaction's answer. The caller must call [Responder.Close].
func To(ctx context.Context, client *rest.Client, in *discord.Interaction, log *slog.Logger) *Responder {
	r := &Responder{client: client, in: in}
	r.timer = time.AfterFunc(deferAfter-time.Since(in.Received), func() {
		_ = contain.Panics(log, func() error { r.postpone(ctx); return nil })
	})
	return r
}

// Close returns when Discord took the first real answer, or the zero time if it took none.
func (r *Responder) Close() (answered time.Time) {
	r.timer.Stop()
	return r.answered
}

// Channel returns the id of the interaction's channel.
func (r *Responder) Channel() string { return r.in.ChannelID }

// Pressed returns the id of the message whose control was used.
func (r *Responder) Pressed() string { return r.in.MessageID }

// PressedPrivate reports whether only the user sees that message.
func (r *Responder) PressedPrivate() bool { return r.in.MessagePrivate }

// Webhook returns the means to edit the first answer, and to add to it.
func (r *Responder) Webhook() discord.Webhook {
	hook := r.in.Webhook()
	hook.FollowUps = r.followUps
	if r.in.ForcedPrivate { // nobody else would see one
		hook.FollowUps = discord.MostFollowUps
	}
	return hook
}

// Place returns where the interaction happened.
func (r *Responder) Place() referee.Place { return PlaceOf(r.in) }

// Locale returns the user's.
func (r *Responder) Locale() string { return r.in.Locale }

// PlaceOf returns where an interaction happened, in the referee's terms.
func PlaceOf(in *discord.Interaction) referee.Place {
	return referee.Place{
		Guild: in.GuildID, Channel: in.ChannelID, Locale: cmp.Or(in.GuildLocale, in.Locale),
		WithoutBot: in.Where == discord.InServerWithoutBot || in.Where == discord.InFriendsChat,
	}
}

// postpone acknowledges without an answer, unless the interaction is acknowledged.
func (r *Responder) postpone(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	var err error
	switch {
	case r.acknowledged, r.in.Kind == discordgo.InteractionApplicationCommandAutocomplete:
		return
	case r.in.MessageID != "":
		err = r.client.DeferUpdate(ctx, r.in)
	default:
		// Private, because the answer may yet be a refusal, and visibility cannot change.
		err = r.client.Defer(ctx, r.in, true)
	}
	r.acknowledged = err == nil || errors.Is(err, rest.ErrAcknowledged)
	r.deferInDoubt, r.placeholder = !r.acknowledged, r.acknowledged && r.in.MessageID == ""
}

// sent notes the result of a call that carries an answer, and passes it on.
func (r *Responder) sent(err error) error {
	if err == nil && r.answered.IsZero() {
		r.answered = time.Now()
	}
	return err
}

// first runs the call that acknowledges, unless that is done. If it is not settled, a later kind of call must follow.
func (r *Responder) first(call func() error) (settled bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.acknowledged {
		return false, nil
	}
	if err = call(); errors.Is(err, rest.ErrRepeated) && !r.deferInDoubt {
		err = nil // an earlier try arrived
	}
	// After a refusal of the message, another can still be the acknowledgement.
	r.acknowledged = !turnedDown(err) && !errors.Is(err, rest.ErrGone)
	if !errors.Is(err, rest.ErrAcknowledged) {
		return true, r.sent(err)
	}
	// The deferral arrived although it seemed to fail.
	r.placeholder = r.in.MessageID == ""
	return false, nil
}

// Update replaces the message whose control was used.
func (r *Responder) Update(ctx context.Context, m discord.Message) error {
	return r.upload(ctx, m, func(m discord.Message) error {
		settled, err := r.first(func() error { return r.client.Update(ctx, r.in, m) })
		if !settled {
			_, err = r.client.EditReply(ctx, r.Webhook(), m)
		}
		return r.sent(err)
	})
}

// Whisper sends a new message that only the user sees.
func (r *Responder) Whisper(ctx context.Context, m ui.Message) error {
	message := Payload(m)
	message.Private = true
	posted, err := r.Post(ctx, message)
	if err == nil && m.Fleeting {
		time.AfterFunc(fleetingTime, func() { _ = r.client.DeleteReply(context.WithoutCancel(ctx), posted.Webhook) })
	}
	return err
}

// Form opens a form, which is possible only as the acknowledgement.
func (r *Responder) Form(ctx context.Context, f ui.Form) error {
	settled, err := r.first(func() error { return r.client.Form(ctx, r.in, formPayload(f)) })
	if !settled {
		return r.Whisper(ctx, r.notice(cmp.Or(f.Late, "type_your_move")))
	}
	return err
}

// Suggest completes what the user is typing.
func (r *Responder) Suggest(ctx context.Context, items []ui.Item) error {
	choices := make([]discordgo.ApplicationCommandOptionChoice, len(items))
	for i, item := range items {
		choices[i] = discordgo.ApplicationCommandOptionChoice{Name: item.Label, Value: item.Value}
	}
	_, err := r.first(func() error { return r.client.Suggest(ctx, r.in, choices) })
	return err
}

// upload is [WithFileIfTaken] for an answer.
func (r *Responder) upload(ctx context.Context, m discord.Message, send func(discord.Message) error) error {
	switch {
	case len(m.Files) == 0:
	case m.Files[0].AsText == "": // a board's picture is small, but others may take longer than Discord waits for the first answer
		r.postpone(ctx)
	case r.Webhook().NoFiles:
		m = WithoutFile(m, r.in.Locale)
	}
	return WithFileIfTaken(m, r.in.Locale, send)
}

// WithFileIfTaken sends a message, and if Discord will not take its file, the text alone.
func WithFileIfTaken(m discord.Message, locale string, send func(discord.Message) error) error {
	if err := send(m); len(m.Files) == 0 || !fileRefused(err) {
		return err
	}
	return send(WithoutFile(m, locale))
}

// WithoutFile drops a message's files, if it has any. It adds the text that stands in for them, or else says so.
func WithoutFile(m discord.Message, locale string) discord.Message {
	if len(m.Files) > 0 {
		instead := cmp.Or(m.Files[0].AsText, ui.Small(words.In(locale).Notice("no_file").Text))
		m.Files, m.Content = nil, ui.Clip(m.Content+"\n"+instead, ui.MaxText)
	}
	return m
}

func (r *Responder) notice(key string) ui.Message { return words.In(r.in.Locale).Notice(key) }

// turnedDown reports whether Discord refused what a message holds, and might take a plainer one.
func turnedDown(err error) bool { return errors.Is(err, rest.ErrBlocked) || fileRefused(err) }

// fileRefused reports whether Discord might take a message that it refused, if that had no file.
func fileRefused(err error) bool {
	return errors.Is(err, rest.ErrTooLarge) || errors.Is(err, rest.ErrNoAccess)
}

// Posted is a public message that has been sent.
type Posted struct {
	rest.Sent
	Webhook discord.Webhook // edits it; zero if it was sent through the channel
	InDoubt bool            // the post failed, but may have arrived: if so, Webhook leads to it
}

// Post sends a new message. The result tells of it only if it is public.
func (r *Responder) Post(ctx context.Context, m discord.Message) (posted Posted, err error) {
	err = r.upload(ctx, m, func(m discord.Message) (err error) {
		if r.in.MessagePrivate && !m.Private && !r.Place().TokensOnly() {
			// An answer would show to everyone else as a reply to a deleted message.
			r.postpone(ctx)
			m.Nonce = cmp.Or(m.Nonce, r.in.ID)
			if posted.ID, err = r.client.Send(ctx, r.in.ChannelID, m); !Unreachable(err) {
				return r.sent(err)
			}
		}
		posted, err = r.answer(ctx, m)
		return err
	})
	return posted, err
}

// Unreachable reports whether a call through a channel failed in a way that a webhook might not.
func Unreachable(err error) bool {
	return errors.Is(err, rest.ErrNoAccess) || errors.Is(err, rest.ErrGone)
}

// answer sends a new message by the interaction's token.
func (r *Responder) answer(ctx context.Context, m discord.Message) (posted Posted, err error) {
	posted.Webhook = r.Webhook()
	var deferred bool // perhaps, and then the token may lead to a placeholder
	settled, err := r.first(func() error {
		deferred = r.deferInDoubt
		sent, err := r.client.Reply(ctx, r.in, m)
		posted.Sent = sent
		return err
	})
	if settled {
		if err == nil && !m.Private && posted.ID == "" {
			posted.ID, err = r.client.ReplyID(ctx, posted.Webhook)
		}
		posted.InDoubt = errors.Is(err, rest.ErrTemporary) && !m.Private && !deferred
		return posted, err
	}
	if r.placeholder {
		if m.Private {
			_, err = r.client.EditReply(ctx, posted.Webhook, m)
			r.placeholder = turnedDown(err)
			return posted, r.sent(err)
		}
		r.placeholder = false
		if _, err := r.client.EditReply(ctx, posted.Webhook, Payload(r.notice("done"))); err != nil {
			return posted, err
		}
	}
	r.followUps++
	sent, err := r.client.FollowUp(ctx, posted.Webhook, m)
	posted = Posted{Sent: sent, Webhook: r.Webhook()}
	posted.Webhook.Message = posted.ID
	return posted, r.sent(err)
}
