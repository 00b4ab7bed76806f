// Package choose finds the match that a command means, and asks the user where that is in doubt.
//
// [Find] returns a player's matches in a server or chat as [Candidates]. A feature narrows them to those that fit
// its command, acts if one is plainly meant, and otherwise answers with a [Question]. The question's buttons
// carry the feature's own verb with a match and a turn, so that a late or repeated press can be refused.
//
// [BeforeReplacing] asks the other question that several features share: whether to give up a bot game for a new one.
package choose

import (
	"context"
	"embed"
	"errors"
	"slices"
	"time"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

// lately is how long after its end a match is still what a command may have meant.
const lately = time.Hour

// errOnlyChallenge refuses a command that needs a game when the player has nothing but challenges.
const errOnlyChallenge serve.Refusal = "only_challenge"

// Candidates are the matches that a request may mean.
type Candidates struct {
	Matches []*referee.Match // live or pending; those that wait for the player come first
	Ended   *referee.Match   // the player's last match, if it ended lately

	player  string
	request *serve.Request
}

// Find returns a player's matches and challenges in the server or chat of a request.
func Find(ctx context.Context, ref *referee.Referee, r *serve.Request, player string) (Candidates, error) {
	matches, err := ref.UnfinishedMatches(ctx, player, r.Place)
	if err != nil {
		return Candidates{}, err
	}
	ended, err := ref.LastEndedMatch(ctx, player, r.Place, time.Now().Add(-lately))
	if err != nil && !errors.Is(err, referee.ErrNoMatch) && !errors.Is(err, referee.ErrUnreadable) {
		return Candidates{}, err
	}
	if ended != nil && time.Until(ended.LastEvent().At) > lately { // the clock was set back since
		ended = nil
	}
	c := Candidates{Matches: matches, Ended: ended, player: player, request: r}
	slices.SortStableFunc(c.Matches, func(a, b *referee.Match) int { return a.Deadline.Compare(b.Deadline) })
	others := c.Where(func(m *referee.Match) bool { return !c.waits(m) })
	c.Matches = slices.Concat(c.Where(c.waits).Matches, others.Matches)
	return c, nil
}

// waits reports whether a match waits for the player's move or answer.
func (c Candidates) waits(m *referee.Match) bool {
	return m.Deciding() || m.Seat(c.player) == awaited(m)
}

func awaited(m *referee.Match) match.Seat {
	switch {
	case m.AwaitsHost():
		return match.Host
	case m.Status == match.Pending:
		return match.Guest
	}
	return m.Game().ToMove()
}

// Where keeps the matches that fit.
func (c Candidates) Where(fits func(*referee.Match) bool) Candidates {
	c.Matches = slices.DeleteFunc(slices.Clone(c.Matches), func(m *referee.Match) bool { return !fits(m) })
	return c
}

// Live leaves out the challenges.
func (c Candidates) Live() Candidates {
	return c.Where(func(m *referee.Match) bool { return m.Status == match.Live })
}

// ToMove keeps the matches in which it is the player's move.
func (c Candidates) ToMove() Candidates { return c.Live().Where(c.waits) }

// IsHere reports whether a match began in the request's channel, or has its board there.
func (c Candidates) IsHere(m *referee.Match) bool {
	return m.Place.Channel == c.request.ChannelID || m.Board.Channel == c.request.ChannelID
}

// OnlyHere returns the only match in this channel, or nil. A command that changes a game may act on no other unasked.
func (c Candidates) OnlyHere() *referee.Match { return c.Where(c.IsHere).Only() }

// Only returns the only match, wherever it is, or nil.
func (c Candidates) Only() *referee.Match {
	if len(c.Matches) != 1 {
		return nil
	}
	return c.Matches[0]
}

// Nearest returns the only match in this channel, else the only one of all, or nil.
func (c Candidates) Nearest() *referee.Match {
	if m := c.OnlyHere(); m != nil {
		return m
	}
	return c.Only()
}

// NoneFits answers a command that fits none of the candidates: it says why and, if the player has no game,
// how one that has just ended did. With no match at all, the reason is otherwise.
func (c Candidates) NoneFits(otherwise error) (serve.Reply, error) {
	reason := otherwise
	switch {
	case len(c.Live().Matches) > 0:
		return serve.Reply{}, match.ErrNotYourTurn
	case len(c.Matches) > 0:
		reason = errOnlyChallenge
	}
	if c.Ended == nil {
		return serve.Reply{}, reason
	}
	text, _ := serve.Reason(c.request.Voice, reason)
	return serve.Private(ui.Message{Text: ui.Paragraphs(Ending(c.request.Voice, c.Ended), text)}), nil
}
