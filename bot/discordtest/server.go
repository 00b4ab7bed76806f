// Package discordtest runs a strict stand-in for Discord on loopback: the
// gateway and version 9 of the REST API, as far as a bot built on interactions
// uses them.
//
// [Start] a server, point a bot at its URL, and act as a person with
// [Server.As]. A request that breaks one of Discord's rules is answered as
// Discord would answer it and is recorded in [Server.Violations]. So is one that uses
// what is not served: embeds, links and emoji on controls, menus of several picks,
// choices that are numbers, and mentions of anyone but listed users.
//
// Everything is safe for concurrent use. Returned values are snapshots that
// share memory with the server, so their slices and maps must not be modified.
package discordtest

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// AppID is the id of the application and of its bot user.
const AppID = "900000000000000001"

const (
	tokenLife     = 15 * time.Minute
	maxViolations = 1000
	discordEpoch  = 1420070400000
)

// Options configure a Server. The zero value is ready to use.
type Options struct {
	// BotName is the bot user's name. The default is "bot".
	BotName string
	// UserInstall lets people add the application to their accounts. Without it,
	// no command can be registered for user installs.
	UserInstall bool
	// Shards is the advised shard count. The default is 1.
	Shards int
	// MaxConcurrency, if set, is the number of buckets by shard id, each of which
	// takes one identify in 5 s. By default Shards is advised and nothing is
	// enforced, so that a bot can be restarted at once.
	MaxConcurrency int
	// AckWindow is the time for acknowledging an interaction. The default is 3 s.
	AckWindow time.Duration
	// History is how many messages, and how many interactions, are remembered.
	// The least recently used are forgotten. The default is 20,000.
	History int
	// ChannelLimit, if set, limits the posts in each channel, and apart from them its new threads.
	ChannelLimit RateLimit
	// InvalidLimit is how many answers of 401, 403 or 429 in ten minutes get all callers
	// banned for an hour. The default is Discord's 10,000.
	InvalidLimit int
	// OnPost, if set, is told of each new message that is not a placeholder, which a
	// bot may soon delete. It must not call the server.
	OnPost func(Message)
	// Validate, if set, also checks each JSON body, given the name of its schema
	// in Discord's OpenAPI description. Package openapi provides one.
	Validate func(schema string, body []byte) error
}

// Stats counts what the bot has done since the server started.
type Stats struct {
	Connections int // gateway sockets opened
	Identifies  int
	Resumes     int
	Online      int           // sessions that are connected now
	Calls       map[Route]int // REST calls, whatever their answer
	OverLimit   int           // those of them that Options.ChannelLimit turned away
}

// A Server is one Discord with one application.
type Server struct {
	opts  Options
	token string
	addr  string
	http  *http.Server
	life  context.Context
	end   context.CancelFunc

	mu           sync.Mutex
	changed      chan struct{} // see fire
	advanced     chan struct{}
	skew         time.Duration
	lastID       uint64
	strays       uint64 // interactions so far that belong to no shard
	users        map[string]User
	channels     map[string]*channel
	threads      []*channel // that the bot made, oldest first
	guilds       map[string]*guild
	commands     map[string][]Command // by guild id; "" is the global scope
	registered   bool                 // the bot has put commands in some scope
	invalid      []time.Time          // of the answers that count towards a ban, oldest first
	bannedUntil  time.Time
	messages     *simplelru.LRU[string, Message]
	interactions *simplelru.LRU[string, *ticket] // by token
	sockets      map[*socket]struct{}
	sessions     []*session           // oldest first
	identified   map[uint64]time.Time // the last identify in each bucket
	violations   []string
	stats        Stats
	fault        func(Call) Fault
	handshake    func(int) Handshake

	losesGuildEvents bool
}

// Start serves a new Discord on a free loopback port.
func Start(opts Options) (*Server, error) {
	opts.BotName = cmp.Or(opts.BotName, "bot")
	opts.Shards = cmp.Or(opts.Shards, 1)
	opts.AckWindow = cmp.Or(opts.AckWindow, 3*time.Second)
	opts.History = cmp.Or(max(0, opts.History), 20_000)
	opts.InvalidLimit = cmp.Or(opts.InvalidLimit, 10_000)
	s := &Server{
		opts:       opts,
		token:      rand.Text(),
		changed:    make(chan struct{}),
		advanced:   make(chan struct{}),
		users:      map[string]User{},
		channels:   map[string]*channel{},
		guilds:     map[string]*guild{},
		commands:   map[string][]Command{},
		sockets:    map[*socket]struct{}{},
		identified: map[uint64]time.Time{},
		stats:      Stats{Calls: map[Route]int{}},
	}
	s.users[AppID] = s.Bot()
	// These fail only if the size is not positive.
	s.messages, _ = simplelru.NewLRU(opts.History, func(id string, m Message) { delete(s.channels[m.ChannelID].messages, id) })
	s.interactions, _ = simplelru.NewLRU[string, *ticket](opts.History, nil)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("discordtest: %w", err)
	}
	s.addr = listener.Addr().String()
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	s.life, s.end = context.WithCancel(context.Background())
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

// Close drops every connection and stops the server. It may be called again.
func (s *Server) Close() {
	s.end()
	s.http.Close()
}

// URL is the origin that stands for https://discord.com. The API is under /api/v9.
func (s *Server) URL() string { return "http://" + s.addr }

// Token is the bot token, without the "Bot " prefix.
func (s *Server) Token() string { return s.token }

// Bot is the application's own user.
func (s *Server) Bot() User { return User{ID: AppID, Name: s.opts.BotName, Bot: true} }

// Violations lists the bot's first thousand breaches of Discord's rules. Refusals that it could not
// foresee, such as a deleted message or an injected fault, are none, and neither is a wrong token.
func (s *Server) Violations() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.violations)
}

// Stats returns the current counts.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Calls = maps.Clone(stats.Calls)
	for _, session := range s.sessions {
		if session.socket != nil {
			stats.Online++
		}
	}
	return stats
}

// Changed returns a channel that is closed at the next change to messages,
// commands, counts or violations. To miss none, call it before reading them.
func (s *Server) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changed
}

// WaitUntil calls done now and after each change, until it reports true. The
// function may call the server's methods.
func (s *Server) WaitUntil(ctx context.Context, done func() bool) error {
	for {
		changed := s.Changed()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-s.life.Done():
			return net.ErrClosed
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// WaitReady waits until commands are registered and every shard of the bot is
// connected. After a restart the old commands still count.
func (s *Server) WaitReady(ctx context.Context) error {
	return s.WaitUntil(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.registered && s.allShardsOnline()
	})
}

// unlock ends a critical section that may have changed what waiters look at.
func (s *Server) unlock() {
	fire(&s.changed)
	s.mu.Unlock()
}

func (s *Server) recordViolation(route Route, reason string) {
	if len(s.violations) < maxViolations {
		s.violations = append(s.violations, string(route)+": "+reason)
	}
}

func (s *Server) now() time.Time { return time.Now().Add(s.skew) }

// newID makes a snowflake. It holds the real time, since bots compare it with
// their own clock.
func (s *Server) newID() string {
	s.lastID = max(s.lastID+1, uint64(time.Now().UnixMilli()-discordEpoch)<<22)
	return strconv.FormatUint(s.lastID, 10)
}

// fire wakes all who wait on a channel, and puts a new one in its place.
func fire(signal *chan struct{}) {
	close(*signal)
	*signal = make(chan struct{})
}
