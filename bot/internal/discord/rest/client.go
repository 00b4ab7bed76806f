// Package rest makes the bot's HTTP calls to Discord: it answers interactions,
// writes to channels and registers commands.
//
// Make one [Client] with [New] and share it. It waits out rate limits, and repeats
// only calls that do no harm twice. Tell failures apart with [errors.Is] and the
// Err values. No error or log line from here holds a token.
//
// discordgo sends the requests, but the payloads and rate limits are this package's:
// discordgo's cannot give a picture alternative text, and grow with every interaction.
package rest

import (
	"cmp"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"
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
	session   *discordgo.Session
	transport *http.Transport
	limits    *limits
	links     atomic.Pointer[strings.Replacer] // nil until the commands are registered
	closed    atomic.Bool
}

// New checks the form of cfg and returns a client. It makes no call.
// An error is [ErrBadToken] or [ErrBadAddress].
func New(cfg Config) (*Client, error) {
	token := strings.TrimPrefix(strings.TrimSpace(cfg.Token), "Bot ")
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, fmt.Errorf("%w: it must be one word of plain ASCII", ErrBadToken)
	}
	// The address is not quoted back: it may hold a proxy's password.
	base, err := url.Parse(strings.TrimRight(cmp.Or(cfg.APIURL, "https://discord.com"), "/"))
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") ||
		*base != (url.URL{Scheme: base.Scheme, Host: base.Host}) {
		return nil, fmt.Errorf("%w: the API address must be only a scheme and a host, such as https://discord.com", ErrBadAddress)
	}
	session, _ := discordgo.New("Bot " + token) // it checks nothing, and never fails
	// discordgo must not log or retry by itself.
	session.LogLevel, session.MaxRestRetries, session.ShouldRetryOnRateLimit = discordgo.LogError-1, 0, false
	return &Client{
		token:   token,
		api:     base.JoinPath("api", "v"+discordgo.APIVersion).String(),
		log:     cmp.Or(cfg.Log, slog.New(slog.DiscardHandler)),
		session: session,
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
		limits: &limits{
			global:  rate.NewLimiter(globalRate, globalBurst),
			spare:   rate.NewLimiter(spareRate, 1),
			invalid: rate.NewLimiter(invalidRate, invalidBurst),
		},
	}, nil
}

// Close drops the idle HTTP connections. A later call, such as one that a timer makes, fails and opens no new one.
func (c *Client) Close() {
	c.closed.Store(true)
	c.transport.CloseIdleConnections()
}

// Token returns the bot's token, without "Bot ".
func (c *Client) Token() string { return c.token }

// Transport returns the client's way to Discord, with its proxy and dialer.
func (c *Client) Transport() *http.Transport { return c.transport }
