package tournament

import (
	"context"
	"errors"
	"log/slog"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// A host gives each set's board a thread if the bot may make one, and pauses a tournament whose boards Discord refuses.
type host struct {
	feature
	discord    *rest.Client
	log        *slog.Logger
	threadless *lru.Cache[string, struct{}] // the tournaments that have been refused a thread
}

func (f feature) host(client *rest.Client, log *slog.Logger) live.Host {
	threadless, _ := lru.New[string, struct{}](2048) // fails only if the size is not positive
	h := host{f, client, log, threadless}
	return live.Host{
		Queue:   func(m *referee.Match) string { return m.Tournament },
		Channel: h.threadOrChannel, Refused: h.refused, Lost: f.tournaments.HoldSet,
	}
}

// threadOrChannel returns a new thread for a set or, after any failure, the tournament's channel.
// A second try might make a second thread, and Discord's limit on new ones can last for minutes.
func (h host) threadOrChannel(ctx context.Context, m *referee.Match) string {
	if m.Place.TokensOnly() || h.threadless.Contains(m.Tournament) {
		return m.Place.Channel
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), respond.Timeout)
	defer cancel()
	thread, err := h.discord.StartThread(ctx, m.Place.Channel, threadName(book.In(m.Place.Locale), m), m.Terms.Clock)
	if err != nil {
		h.noteThreadless(m, err)
		return m.Place.Channel
	}
	return thread
}

func threadName(v words.Voice, m *referee.Match) string {
	const longestName = 38 // two of them leave room for the rest in Discord's 100 characters
	name := func(seat match.Seat) string { return ui.Clip(v.PlainName(m.Players[seat]), longestName) }
	return v.Say("pairing.thread", words.With{"Round": words.Number(m.Round), "Host": name(match.Host), "Guest": name(match.Guest)})
}

// noteThreadless remembers a refusal that the tournament's other threads would meet too.
func (h host) noteThreadless(m *referee.Match, err error) {
	if live.Failure(m.Board, err) != "" && !errors.Is(err, rest.ErrBlocked) && !errors.Is(err, rest.ErrGone) {
		h.log.Info("a tournament's boards go without threads", "tournament", m.Tournament, "err", err)
		h.threadless.Add(m.Tournament, struct{}{})
	}
}

// refused moves a board from its thread to the channel, and from there pauses the tournament. The referee says when to try again.
func (h host) refused(ctx context.Context, m *referee.Match, refusal error) (instead string, err error) {
	if m.Board.Channel != m.Place.Channel {
		h.noteThreadless(m, refusal)
		return m.Place.Channel, nil
	}
	reason := live.Failure(m.Board, refusal)
	if reason == referee.CardNoToken { // the bot has left the server
		reason = referee.CardForbidden
	}
	return "", h.tournaments.Pause(ctx, m, reason)
}
