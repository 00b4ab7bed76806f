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

// overLimit counts a call against its channel's limit and sets Discord's headers. It reports whether it has answered with a 429.
func (s *Server) overLimit(w http.ResponseWriter, r *request) bool {
	limit := s.opts.ChannelLimit
	if limit.Calls == 0 || r.route != RouteSend && r.route != RouteThread {
		return false
	}
	s.mu.Lock()
	defer s.unlock()
	ch := s.channels[r.PathValue("channel")]
	if ch == nil {
		return false
	}
	now, used := time.Now(), ch.windows[r.route]
	if !now.Before(used.end) {
		used = window{end: now.Add(limit.Per)}
	}
	used.calls++
	ch.windows[r.route] = used

	// Rounded up, so that a client that waits so long is not early.
	seconds := func(d time.Duration) string { return strconv.FormatFloat(math.Ceil(d.Seconds()*1000)/1000, 'f', 3, 64) }
	h, left := w.Header(), used.end.Sub(now)
	h.Set("X-RateLimit-Bucket", string(r.route))
	h.Set("X-RateLimit-Limit", strconv.Itoa(limit.Calls))
	h.Set("X-RateLimit-Remaining", strconv.Itoa(max(0, limit.Calls-used.calls)))
	h.Set("X-RateLimit-Reset", seconds(used.end.Sub(time.Unix(0, 0))))
	h.Set("X-RateLimit-Reset-After", seconds(left))
	if used.calls <= limit.Calls {
		return false
	}
	s.stats.OverLimit++
	rateLimit(w, Fault{RetryAfter: left})
	return true
}

func rateLimit(w http.ResponseWriter, f Fault) {
	seconds, h := f.RetryAfter.Seconds(), w.Header()
	h.Set("Retry-After", strconv.Itoa(int(math.Ceil(seconds))))
	if f.Global {
		h.Set("X-RateLimit-Scope", "global")
		h.Set("X-RateLimit-Global", "true")
	} else {
		h.Set("X-RateLimit-Scope", "user")
		h.Set("X-RateLimit-Remaining", "0")
		h.Set("X-RateLimit-Reset-After", strconv.FormatFloat(seconds, 'f', 3, 64))
	}
	writeJSON(w, http.StatusTooManyRequests, object{
		"message": "You are being rate limited.", "retry_after": seconds, "global": f.Global,
	})
}

// invalidWindow is the time over which answers count towards [Options.InvalidLimit].
const invalidWindow = 10 * time.Minute

// blocked is Cloudflare, which stands before Discord's API and knows callers only by their address.
// It reports whether it has turned a call away, for a ban or for a missing User-Agent.
func (s *Server) blocked(w http.ResponseWriter, r *request) bool {
	s.mu.Lock()
	left := s.bannedUntil.Sub(s.now())
	s.mu.Unlock()
	switch {
	case left > 0:
		w.Header().Set("Retry-After", fmt.Sprint(int(left.Seconds())+1))
		http.Error(w, "error code: 1015", http.StatusTooManyRequests)
	case !strings.HasPrefix(r.UserAgent(), "DiscordBot ("):
		s.mu.Lock()
		s.recordViolation(r.route, "the User-Agent is not a bot's")
		s.unlock()
		writeJSON(w, http.StatusForbidden, refuse(http.StatusForbidden, 40333, "internal network error"))
	default:
		return false
	}
	return true
}

// A statusWriter remembers the status of its answer.
type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// countInvalid counts an answer that leads to a ban. All callers are on loopback, and so share one count.
func (s *Server) countInvalid(route Route, w *statusWriter) {
	if w.status != http.StatusUnauthorized && w.status != http.StatusForbidden && w.status != http.StatusTooManyRequests {
		return
	}
	s.mu.Lock()
	defer s.unlock()
	now := s.now()
	expired, _ := slices.BinarySearchFunc(s.invalid, now.Add(-invalidWindow), time.Time.Compare)
	if s.invalid = append(s.invalid[expired:], now); len(s.invalid) >= s.opts.InvalidLimit {
		s.recordViolation(route, fmt.Sprintf("the address is banned for %d answers of 401, 403 or 429 in ten minutes", len(s.invalid)))
		s.invalid, s.bannedUntil = nil, now.Add(time.Hour)
	}
}
