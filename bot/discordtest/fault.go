package discordtest

import (
	"net/http"
	"time"
)

// A Call is a REST request as a fault hook sees it.
type Call struct {
	Route  Route
	Method string
	Path   string
	Body   []byte // the JSON, also of a multipart request
}

// A Fault is what goes wrong with one REST call. The zero value is nothing.
type Fault struct {
	// Delay holds the call before anything else happens to it. A call whose
	// client gives up meanwhile has no effect.
	Delay time.Duration
	// Status, if set, fails the call with that HTTP status and Discord's error Code.
	Status, Code int
	// RetryAfter, if set, fails the call with a rate limit, which may be Global.
	RetryAfter time.Duration
	Global     bool
	// Drop cuts the connection before the call takes effect, LoseReply after.
	Drop, LoseReply bool
	// NoContent answers a callback with a bare 204, even if it asked for a response.
	NoContent bool
}

// A Handshake is how one gateway connection misbehaves. The zero value is not at all.
type Handshake struct {
	ReconnectBeforeHello bool // send opcode 7 in place of Hello
	CloseCode            int  // close with this code in place of READY or RESUMED
}

// SetFault has hook decide the fate of each later REST call; nil removes it.
// The hook runs concurrently, may block, and may call the server's methods.
func (s *Server) SetFault(hook func(Call) Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = hook
}

// SetHandshake has hook decide the fate of each later gateway connection; nil
// removes it. Connections are numbered from 1, as in Stats. The hook must not call the server.
func (s *Server) SetHandshake(hook func(connection int) Handshake) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handshake = hook
}

// Advance moves the server's clock on, which expires interactions and their tokens.
func (s *Server) Advance(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.skew += d
	fire(&s.advanced)
}

// ExpireTokens ends the tokens of all interactions so far. Unlike after Advance, trying one is
// no violation, because the bot's own clock says that it should work.
func (s *Server) ExpireTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, in := range s.interactions.Values() {
		in.revoked = true
	}
}

// DeleteMessage deletes a message, as a moderator might.
func (s *Server) DeleteMessage(id string) {
	s.mu.Lock()
	defer s.unlock()
	s.messages.Remove(id)
}

// DeleteChannel deletes a channel, its threads and their messages for good.
func (s *Server) DeleteChannel(id string) {
	s.mu.Lock()
	defer s.unlock()
	for _, ch := range s.channels {
		if ch.ID != id && (ch.parent == nil || ch.parent.ID != id) {
			continue
		}
		ch.deleted = true
		if ch.ID == id { // Discord says nothing of a channel's threads
			s.announce(map[bool]string{false: "CHANNEL_DELETE", true: "THREAD_DELETE"}[ch.Thread], ch.GuildID, object{"id": id, "guild_id": ch.GuildID})
		}
		for messageID := range ch.messages {
			s.messages.Remove(messageID)
		}
	}
}

// Disconnect closes every gateway connection with a close code or, given 0,
// just cuts it. Sessions may resume, except after 4007 and 4009.
func (s *Server) Disconnect(code int) {
	s.eachSocket(func(k *socket) {
		if code == closeBadSequence || code == closeTimedOut {
			s.forget(k)
		}
		k.end(code)
	})
}

// DisconnectShard cuts the connection of one shard. Its session may resume.
func (s *Server) DisconnectShard(id uint64) {
	s.eachSocket(func(k *socket) {
		if k.session != nil && k.session.shard == id {
			k.end(0)
		}
	})
}

// Silence leaves every gateway connection open but dead, as a lost route does.
// Events wait for the session to resume.
func (s *Server) Silence() {
	s.eachSocket(func(k *socket) {
		k.detach()
		k.ending = true
	})
}

// RequestReconnect sends opcode 7 on every gateway connection.
func (s *Server) RequestReconnect() {
	s.eachSocket(func(k *socket) { k.send(opReconnect, nil) })
}

// InvalidateSessions sends opcode 9 on every gateway connection.
func (s *Server) InvalidateSessions(resumable bool) {
	s.eachSocket(func(k *socket) {
		if !resumable {
			s.forget(k)
		}
		k.detach()
		k.send(opInvalidSession, resumable)
	})
}

func (s *Server) eachSocket(do func(*socket)) {
	s.mu.Lock()
	defer s.unlock()
	for k := range s.sockets {
		do(k)
	}
}

// injectFault counts the call, and lets the hook decide its fate.
func (s *Server) injectFault(r *request) *refusal {
	s.mu.Lock()
	s.stats.Calls[r.route]++
	hook := s.fault
	s.unlock()
	if hook == nil {
		return nil
	}
	f := hook(Call{r.route, r.Method, r.URL.Path, r.body})
	if f.Delay > 0 {
		select {
		case <-time.After(f.Delay):
		case <-r.Context().Done():
			f.Drop = true
		}
	}
	switch {
	case f.Drop:
		panic(http.ErrAbortHandler)
	case f.RetryAfter > 0 || f.Status == http.StatusTooManyRequests:
		return r.rateLimited(f.RetryAfter, f.Global)
	case f.Status != 0:
		return refuse(f.Status, f.Code, http.StatusText(f.Status))
	}
	r.fault = f
	return nil
}
