package discordtest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/gorilla/websocket"
)

// replayLength is how many events a session can miss and still resume.
const replayLength = 1024

// A session is a numbered stream of events, which outlives its socket.
type session struct {
	id            string
	shard, shards uint64
	socket        *socket // nil while disconnected
	hearsGuilds   bool
	sequence      int
	recent        [replayLength][]byte // by sequence, in a ring
}

func (n *session) dispatch(event string, data []byte) {
	n.sequence++
	text := fmt.Appendf(nil, `{"op":0,"s":%d,"t":%q,"d":%s}`, n.sequence, event, data)
	n.recent[n.sequence%replayLength] = text
	if n.socket != nil {
		n.socket.write(text)
	}
}

func (n *session) has(guildID string) bool {
	id, _ := strconv.ParseUint(guildID, 10, 64)
	return (id>>22)%n.shards == n.shard
}

// deliver sends an interaction to the shard of a guild; "" stands for a DM. If
// that shard is disconnected but may resume, the interaction waits for it. Otherwise
// the error is ErrOffline.
func (s *Server) deliver(guildID string, data json.RawMessage) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var best *session // the newest, preferably a connected one
	for _, n := range s.sessions {
		if n.has(guildID) && (best == nil || best.socket == nil || n.socket != nil) {
			best = n
		}
	}
	if best == nil {
		return ErrOffline
	}
	best.dispatch("INTERACTION_CREATE", data)
	return nil
}

// allShardsOnline goes by the shard count of the newest session.
func (s *Server) allShardsOnline() bool {
	if len(s.sessions) == 0 {
		return false
	}
	shards, online := s.sessions[len(s.sessions)-1].shards, map[uint64]bool{}
	for _, n := range s.sessions {
		if n.socket != nil && n.shards == shards {
			online[n.shard] = true
		}
	}
	return uint64(len(online)) == shards
}

// forget makes the socket's session impossible to resume.
func (s *Server) forget(k *socket) {
	s.sessions = slices.DeleteFunc(s.sessions, func(n *session) bool { return n == k.session })
	k.detach()
}

// writeTimeout bounds how long a client that stopped reading can hold up the server.
const writeTimeout = 10 * time.Second

// A socket is one gateway connection. All but reading it needs the server's lock.
type socket struct {
	ws        *websocket.Conn
	handshake Handshake
	session   *session
	ending    bool
}

func (k *socket) write(text []byte) {
	if k.ws.SetWriteDeadline(time.Now().Add(writeTimeout)) != nil || k.ws.WriteMessage(websocket.TextMessage, text) != nil {
		k.ws.Close()
	}
}

func (k *socket) send(op int, data any) { k.write(encode(object{"op": op, "d": data})) }

// end closes the connection with a code or, given 0, without a word. The session stays resumable.
func (k *socket) end(code int) {
	k.detach()
	k.ending = true
	deadline := time.Now().Add(time.Second)
	if code == 0 || k.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), deadline) != nil {
		deadline = time.Now()
	}
	// The client gets a moment to hang up first: closing a socket with unread input resets it, which could lose the code.
	_ = k.ws.NetConn().SetReadDeadline(deadline)
}

func (k *socket) detach() {
	if k.session != nil {
		k.session.socket, k.session = nil, nil
	}
}
