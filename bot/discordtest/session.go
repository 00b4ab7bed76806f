package discordtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"sync"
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
		n.socket.push(frame{text: text})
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
	if _, err := strconv.ParseUint(cmp.Or(guildID, "0"), 10, 64); err != nil {
		return fmt.Errorf("guild id %q is not a decimal number", guildID)
	}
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

// writeTimeout bounds how long a client that stopped reading can pile up frames.
const writeTimeout = 10 * time.Second

// A socket is one gateway connection. Sending only queues, so that the server's
// lock is never held across the network.
type socket struct {
	ws        *websocket.Conn
	handshake Handshake
	session   *session // guarded by the server's lock
	ending    bool     // likewise

	mu    sync.Mutex
	queue []frame
	wake  chan struct{}
}

// A frame is a text message or, without one, the end of the connection.
type frame struct {
	text      []byte
	closeCode int // 0 ends the connection without a word
}

func (k *socket) push(f frame) {
	k.mu.Lock()
	k.queue = append(k.queue, f)
	k.mu.Unlock()
	select {
	case k.wake <- struct{}{}:
	default:
	}
}

func (k *socket) send(op int, data any) { k.push(frame{text: encode(object{"op": op, "d": data})}) }

// end closes the connection once the queue is written. The session stays resumable.
func (k *socket) end(code int) {
	k.detach()
	k.ending = true
	k.push(frame{closeCode: code})
}

func (k *socket) detach() {
	if k.session != nil {
		k.session.socket, k.session = nil, nil
	}
}

func (k *socket) write(stop <-chan struct{}) {
	defer k.ws.Close()
	for {
		select {
		case <-stop:
			return
		case <-k.wake:
		}
		k.mu.Lock()
		frames := k.queue
		k.queue = nil
		k.mu.Unlock()
		for _, f := range frames {
			deadline := time.Now().Add(writeTimeout)
			if f.text == nil {
				k.sendClose(f.closeCode, deadline, stop)
				return
			}
			if k.ws.SetWriteDeadline(deadline) != nil || k.ws.WriteMessage(websocket.TextMessage, f.text) != nil {
				return
			}
		}
	}
}

// sendClose gives the client a moment to hang up first: closing a socket with
// unread input resets it, which could lose the close code.
func (k *socket) sendClose(code int, deadline time.Time, stop <-chan struct{}) {
	if code == 0 || k.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), deadline) != nil {
		return
	}
	select {
	case <-stop:
	case <-time.After(time.Second):
	}
}

// encode marshals a value that the server built, which cannot fail.
func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
