package discordtest

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A RateLimit allows so many calls in a window of real time, which begins with the first of them.
type RateLimit struct {
	Calls int
	Per   time.Duration
}

type window struct {
	calls int
	end   time.Time
}

// overLimit counts a call against its channel's limit, and says in the headers what is left of that.
func (s *Server) overLimit(r *request) *refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	limit, ch := s.opts.ChannelLimit, s.channels[r.PathValue("channel")]
	if limit.Calls == 0 || ch == nil || r.route != RouteSend && r.route != RouteThread {
		return nil
	}
	now, used := time.Now(), ch.windows[r.route]
	if !now.Before(used.end) {
		used = window{end: now.Add(limit.Per)}
	}
	used.calls++
	ch.windows[r.route] = used
	if used.calls > limit.Calls {
		s.stats.OverLimit++
		return r.rateLimited(used.end.Sub(now), false)
	}
	r.allow(limit.Calls-used.calls, used.end.Sub(now))
	return nil
}

// allow tells the caller how many calls its route takes until a reset. That is rounded up, so that one who waits so long is not early.
func (r *request) allow(calls int, reset time.Duration) {
	r.answerHeader.Set("X-RateLimit-Remaining", strconv.Itoa(calls))
	r.answerHeader.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", math.Ceil(reset.Seconds()*1000)/1000))
}

func (r *request) rateLimited(wait time.Duration, global bool) *refusal {
	r.answerHeader.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	if global {
		r.answerHeader.Set("X-RateLimit-Scope", "global")
		r.answerHeader.Set("X-RateLimit-Global", "true")
	} else {
		r.answerHeader.Set("X-RateLimit-Scope", "user")
		r.allow(0, wait)
	}
	return &refusal{status: http.StatusTooManyRequests, Message: "You are being rate limited.", RetryAfter: wait.Seconds(), Global: global}
}

// invalidWindow is the time over which answers count towards [Options.InvalidLimit].
const invalidWindow = 10 * time.Minute

// blocked is Cloudflare, which stands before Discord's API and knows callers only by their address.
func (s *Server) blocked(r *request) *refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch left := s.bannedUntil.Sub(s.now()); {
	case left > 0:
		return r.rateLimited(left, true)
	case !strings.HasPrefix(r.UserAgent(), "DiscordBot ("):
		return refuse(http.StatusForbidden, 40333, "internal network error").because("the User-Agent is not a bot's")
	}
	return nil
}

// holdAgainst records a refusal that is a violation, or leads to a ban. All callers are on loopback, and so share one count.
func (s *Server) holdAgainst(route Route, r *refusal) {
	s.mu.Lock()
	defer s.unlock()
	if r.reason != "" {
		s.recordViolation(route, r.reason)
	}
	if r.status != http.StatusUnauthorized && r.status != http.StatusForbidden && r.status != http.StatusTooManyRequests {
		return
	}
	now := s.now()
	expired, _ := slices.BinarySearchFunc(s.invalid, now.Add(-invalidWindow), time.Time.Compare)
	if s.invalid = append(s.invalid[expired:], now); len(s.invalid) >= s.opts.InvalidLimit {
		s.recordViolation(route, fmt.Sprintf("the address is banned for %d answers of 401, 403 or 429 in ten minutes", len(s.invalid)))
		s.invalid, s.bannedUntil = nil, now.Add(time.Hour)
	}
}
