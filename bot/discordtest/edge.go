package discordtest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// This file is Cloudflare, which stands before Discord's API and knows callers only by their address.

// invalidWindow is the time over which answers count towards [Options.InvalidLimit].
const invalidWindow = 10 * time.Minute

// blocked reports whether it has turned a call away, for a ban or for a missing User-Agent.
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
