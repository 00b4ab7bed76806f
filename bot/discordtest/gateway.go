package discordtest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const heartbeatInterval = 41250 // in milliseconds, as at Discord

const (
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// The close codes after which a session cannot resume.
const closeBadSequence, closeTimedOut = 4007, 4009

const (
	identifyGap       = 5 * time.Second
	maxGatewayPayload = 4096
	privilegedIntents = 1<<1 | 1<<8 | 1<<15 // members, presences, message content
)

// A login is the data of an identify or a resume.
type login struct {
	Token     string     `json:"token"`
	Intents   *int       `json:"intents"`
	Shard     *[2]uint64 `json:"shard"`
	SessionID string     `json:"session_id"`
	Sequence  int        `json:"seq"`
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	ws, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	defer ws.Close()
	defer context.AfterFunc(s.life, func() { ws.Close() })()
	ws.SetReadLimit(maxRequestSize)
	k := s.connect(ws)
	err = s.listen(k)

	s.mu.Lock()
	defer s.unlock()
	if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
		s.forget(k)
	}
	k.detach()
	delete(s.sockets, k)
}

func (s *Server) connect(ws *websocket.Conn) *socket {
	s.mu.Lock()
	defer s.unlock()
	k := &socket{ws: ws}
	s.sockets[k] = struct{}{}
	s.stats.Connections++
	if s.handshake != nil {
		k.handshake = s.handshake(s.stats.Connections)
	}
	if k.handshake.ReconnectBeforeHello {
		k.send(opReconnect, nil)
	} else {
		k.send(opHello, object{"heartbeat_interval": heartbeatInterval})
	}
	return k
}

func (s *Server) listen(k *socket) error {
	for {
		_, text, err := k.ws.ReadMessage()
		if err != nil {
			return err
		}
		s.mu.Lock()
		if !k.ending {
			s.receive(k, text)
		}
		s.unlock()
	}
}

func (s *Server) receive(k *socket, text []byte) {
	var p struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	switch {
	case len(text) > maxGatewayPayload || json.Unmarshal(text, &p) != nil:
		s.closeForViolation(k, 4002, "a payload is not JSON of at most 4096 bytes")
	case p.Op == opHeartbeat:
		k.send(opHeartbeatAck, nil)
	case p.Op == opIdentify:
		s.stats.Identifies++
		s.logIn(k, p.Data, s.identify)
	case p.Op == opResume:
		s.stats.Resumes++
		s.logIn(k, p.Data, s.resume)
	default:
		s.closeForViolation(k, 4001, "an opcode is not served")
	}
}

func (s *Server) closeForViolation(k *socket, code int, reason string) {
	s.recordViolation(RouteGateway, reason)
	k.end(code)
}

func (s *Server) logIn(k *socket, data []byte, begin func(*socket, login)) {
	var l login
	switch {
	case json.Unmarshal(data, &l) != nil:
		s.closeForViolation(k, 4002, "an identify or resume is malformed")
	case k.session != nil:
		s.closeForViolation(k, 4005, "the connection logged in twice")
	case strings.TrimPrefix(l.Token, "Bot ") != s.token:
		k.end(4004) // a wrong token is no violation
	case k.handshake.CloseCode != 0:
		k.end(k.handshake.CloseCode)
	default:
		begin(k, l)
	}
}

func (s *Server) identify(k *socket, l login) {
	shard := valueOr(l.Shard, [2]uint64{0, 1})
	switch {
	case l.Intents == nil:
		s.closeForViolation(k, 4013, "the identify has no intents")
	case *l.Intents&privilegedIntents != 0:
		s.closeForViolation(k, 4014, "the identify asks for privileged intents")
	case shard[0] >= shard[1]:
		s.closeForViolation(k, 4010, "the shard is not below the shard count")
	case !s.takeBucket(shard[0]):
		s.recordViolation(RouteGateway, "two identifies in one bucket came within 5 s")
		k.send(opInvalidSession, false)
	default:
		n := &session{id: rand.Text(), shard: shard[0], shards: shard[1], socket: k, hearsGuilds: *l.Intents&guildsIntent != 0}
		// Nobody will come back for the sessions that this one replaces.
		s.sessions = slices.DeleteFunc(s.sessions, func(old *session) bool {
			return old.socket == nil && (old.shard == n.shard || old.shards != n.shards)
		})
		s.sessions, k.session = append(s.sessions, n), n
		s.greet(n, object{
			"v": 9, "user": s.Bot().wire(), "shard": shard,
			"session_id": n.id, "resume_gateway_url": s.gatewayURL(),
			"application": object{"id": AppID, "flags": 0},
		})
	}
}

// takeBucket reports whether a shard may identify now, and if so notes that it does.
func (s *Server) takeBucket(shard uint64) bool {
	if s.opts.MaxConcurrency <= 0 {
		return true
	}
	bucket := shard % uint64(s.opts.MaxConcurrency)
	if s.now().Sub(s.identified[bucket]) < identifyGap {
		return false
	}
	s.identified[bucket] = s.now()
	return true
}

func (s *Server) resume(k *socket, l login) {
	i := slices.IndexFunc(s.sessions, func(n *session) bool { return n.id == l.SessionID })
	if i < 0 || l.Sequence < max(0, s.sessions[i].sequence-replayLength) {
		k.send(opInvalidSession, false)
		return
	}
	n := s.sessions[i]
	if l.Sequence > n.sequence {
		s.closeForViolation(k, closeBadSequence, "the resume names an event that was never sent")
		return
	}
	if n.socket != nil {
		n.socket.end(0)
	}
	n.socket, k.session = k, n
	for sequence := l.Sequence + 1; sequence <= n.sequence; sequence++ {
		k.write(n.recent[sequence%replayLength])
	}
	n.dispatch("RESUMED", []byte("{}"))
}
