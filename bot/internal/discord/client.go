// Package discord is the bot's connection to Discord: a supervised gateway
// that delivers interactions, and the REST calls that answer them.
//
// It runs on discordgo, but has its own payloads, rate limits and reconnects,
// because discordgo's cannot describe a picture, grow with every interaction,
// and log in again without pause. No error or log line from here holds a token.
package discord

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// idleConnections lets a burst of concurrent answers reuse its connections.
const idleConnections = 256

// Config says who the bot is and where Discord is.
type Config struct {
	Token  string       // the bot's token, with or without "Bot "
	APIURL string       // scheme and host to call; empty means https://discord.com
	Log    *slog.Logger // nil discards the log
}

// Client talks to Discord as one bot. It is safe for concurrent use.
type Client struct {
	token     string
	api       string
	log       *slog.Logger
	rest      *discordgo.Session
	transport *http.Transport
	limits    *limits

	asking *turn // guards advice, and says until when that is fresh
	advice advice
}

// New checks the form of cfg and returns a client. It makes no call.
// The error is [ErrBadToken] when the token is at fault, else the address is.
func New(cfg Config) (*Client, error) {
	token := strings.TrimPrefix(strings.TrimSpace(cfg.Token), "Bot ")
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, fmt.Errorf("%w: it must be one word of plain ASCII", ErrBadToken)
	}
	// The address is not quoted back: it may hold a proxy's password.
	base, err := url.Parse(strings.TrimRight(cmp.Or(cfg.APIURL, "https://discord.com"), "/"))
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") ||
		*base != (url.URL{Scheme: base.Scheme, Host: base.Host}) {
		return nil, errors.New("the API address must be only a scheme and a host, such as https://discord.com")
	}
	rest, err := newSession(token)
	if err != nil {
		return nil, err
	}
	return &Client{
		token: token,
		api:   base.JoinPath("api", "v"+discordgo.APIVersion).String(),
		log:   cmp.Or(cfg.Log, slog.New(slog.DiscardHandler)),
		rest:  rest,
		transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: requestTimeout}).DialContext,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: idleConnections,
			IdleConnTimeout:     90 * time.Second,
			TLSHandshakeTimeout: requestTimeout,
			// Without pings, one dead HTTP/2 connection would swallow every call.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second},
		},
		limits: newLimits(),
		asking: newTurn(),
	}, nil
}

// Close drops the idle HTTP connections. Call it after the last request.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// newSession returns a discordgo session that never retries, reconnects,
// caches or logs by itself.
func newSession(token string) (*discordgo.Session, error) {
	s, err := discordgo.New("Bot " + token)
	if err != nil {
		return nil, fmt.Errorf("create a discordgo session: %w", err)
	}
	s.LogLevel = discordgo.LogError - 1
	s.MaxRestRetries = 0
	s.ShouldRetryOnRateLimit = false
	s.ShouldReconnectOnError = false
	s.StateEnabled = false
	s.SyncEvents = true
	s.Compress = false
	s.Identify.Intents = discordgo.IntentsNone
	return s, nil
}
