package gateway

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// session is a discordgo gateway session whose socket is a pipe in memory.
// It identifies when first opened, and resumes after that.
type session struct {
	discordgo *discordgo.Session
	address   string        // where its next connection goes
	closed    chan struct{} // holds a value while it can be opened
}

func newSession(token string, shard Shard, address string) *session {
	dg, _ := discordgo.New("Bot " + token) // it checks nothing, and never fails
	// discordgo must not log, reconnect or cache by itself.
	dg.LogLevel, dg.ShouldReconnectOnError, dg.StateEnabled = discordgo.LogError-1, false, false
	dg.SyncEvents, dg.Compress, dg.Identify.Intents = true, false, discordgo.IntentGuilds
	dg.ShardID, dg.ShardCount = shard.ID, shard.Count
	dg.Client = &http.Client{Transport: pipeLocator{}}
	s := &session{discordgo: dg, address: address, closed: make(chan struct{}, 1)}
	dg.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { s.markClosed() })
	s.markClosed()
	return s
}

func (s *session) markClosed() {
	select {
	case s.closed <- struct{}{}:
	default:
	}
}

// awaitClosed waits until discordgo has let go of the last connection.
func (s *session) awaitClosed(ctx context.Context) error {
	select {
	case <-s.closed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// open starts the session's handshake in wg, and returns the gateway's end of
// its socket. Closing that end stops the session, whatever it is doing.
func (s *session) open(wg *sync.WaitGroup) (*websocket.Conn, error) {
	theirs, ours := net.Pipe()
	s.discordgo.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return theirs, nil }}
	wg.Go(func() {
		// Open fails when the relay hangs up, and the relay knows the reason.
		if s.discordgo.Open() != nil {
			theirs.Close()
			s.markClosed()
		}
	})
	conn, err := accept(ours)
	if err != nil {
		ours.Close()
		return nil, fmt.Errorf("open the discordgo session: %w", err)
	}
	return conn, nil
}

// accept answers the WebSocket handshake that arrives on conn.
func accept(conn net.Conn) (*websocket.Conn, error) {
	req, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return nil, err
	}
	upgrader := websocket.Upgrader{
		Error: func(http.ResponseWriter, *http.Request, int, error) {},
	}
	return upgrader.Upgrade(hijacked{conn: conn}, req, nil)
}

// hijacked hands a connection to a [websocket.Upgrader], which calls no other
// method when it has an Error function of its own.
type hijacked struct {
	http.ResponseWriter
	conn net.Conn
}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return h.conn, bufio.NewReadWriter(bufio.NewReader(h.conn), bufio.NewWriter(h.conn)), nil
}

// pipeLocator answers the session's only request: where the gateway is.
type pipeLocator struct{}

func (pipeLocator) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://pipe.invalid"}`))}, nil
}
