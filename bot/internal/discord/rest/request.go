package rest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/sethvargo/go-retry"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/sleep"
)

const (
	requestTimeout = 15 * time.Second
	longestWait    = 30 * time.Second // a longer rate limit fails the call
	attempts       = 4
	retryPause     = 250 * time.Millisecond
	detailLength   = 600 // of a refusal's body, quoted in the error
)

// request is one REST call.
type request struct {
	op     string
	method string
	path   string
	route  string    // calls with equal method and route share a rate limit; path if empty
	token  string    // the interaction's, if path holds one
	expiry time.Time // if set, waiting out a rate limit beyond it is of no use
	repeat bool      // it is tried again after a server's error, so it must do no harm twice
	body   any       // sent as JSON, unless nil
	files  []discord.File
}

func get(op, path string) request {
	return request{op: op, method: http.MethodGet, path: path, repeat: true}
}

// call makes the request and decodes the answer into result, unless that is nil.
// A call that a rate limit turned away has had no effect, so it is always tried again.
func (r request) call(ctx context.Context, c *Client, result any) error {
	if c.closed.Load() {
		return r.interrupted(context.Canceled)
	}
	contentType, body, err := r.encode()
	if err != nil {
		return &Error{Op: r.op, detail: err.Error()}
	}
	route, err := c.limits.routes.Lock(ctx, r.method+cmp.Or(r.route, r.path))
	if err != nil {
		return r.interrupted(err)
	}
	until := &route.State.until
	defer func() { route.UnlockKeeping(route.State.tightFor()) }()

	turnedAway := true // every try so far
	pauses := retry.NewExponential(retryPause)
	for attempt, inDoubt := 1, false; ; attempt++ {
		if err := r.await(ctx, c.limits, *until); err != nil {
			if failure, ok := errors.AsType[*Error](err); ok {
				failure.turnedAway = turnedAway
			}
			return err
		}
		got := c.exchange(ctx, r.method, r.path, contentType, body)
		route.State.learn(got.header)
		if got.err == nil {
			return r.decode(got, result)
		}
		c.limits.count(got.status, got.header)
		failure, global := r.failure(got, c.token)
		pause, _ := pauses.Next()
		turnedAway = turnedAway && (got.status/100 == 4 || got.status == http.StatusServiceUnavailable)
		failure.turnedAway = turnedAway
		switch {
		case got.status == http.StatusTooManyRequests:
			*until = time.Now().Add(failure.RetryAfter)
			if global {
				c.limits.pauseAll(*until)
			}
			c.log.Debug("rate limited", "op", r.op, "wait", failure.RetryAfter, "global", global)
		case ctx.Err() != nil:
			return r.interrupted(ctx.Err())
		case inDoubt && errors.Is(failure, ErrAcknowledged):
			return fmt.Errorf("%w: %w", ErrRepeated, failure)
		case errors.Is(failure, ErrTemporary) && r.repeat:
			inDoubt = true
			*until = time.Now().Add(pause)
		default:
			return failure
		}
		if attempt == attempts {
			return failure
		}
	}
}

// callForID makes a call that Discord answers with a message or a thread, and returns its id.
func (r request) callForID(ctx context.Context, c *Client) (string, error) {
	var made withID
	err := r.call(ctx, c, &made)
	return made.ID, err
}

func (r request) encode() (contentType string, body []byte, err error) {
	switch {
	case r.body == nil:
		return "", nil, nil
	case len(r.files) > 0:
		var parts []*discordgo.File
		for _, f := range r.files {
			parts = append(parts, &discordgo.File{Name: f.Name, ContentType: f.ContentType, Reader: bytes.NewReader(f.Data)})
		}
		return discordgo.MultipartBodyWithJSON(r.body, parts)
	}
	body, err = json.Marshal(r.body)
	return "application/json", body, err
}

func (r request) decode(got *answer, result any) error {
	if result == nil || got.status == http.StatusNoContent {
		return nil
	}
	if err := json.Unmarshal(got.body, result); err != nil {
		return &Error{Op: r.op, Status: got.status, detail: "unreadable answer: " + err.Error()}
	}
	return nil
}

// await waits out the rate limits, or fails at once if ctx would end first.
func (r request) await(ctx context.Context, l *limits, until time.Time) error {
	for paced := r.token != ""; ; {
		wait := l.delay(until, r.token != "")
		deadline, bounded := ctx.Deadline()
		switch {
		case wait <= 0 && paced:
			return nil
		case wait <= 0:
			// A global limit may strike meanwhile, so look again afterwards.
			if err := l.global.Wait(ctx); err != nil {
				return r.interrupted(err)
			}
			paced = true
		case wait > longestWait, bounded && wait > time.Until(deadline), !r.expiry.IsZero() && wait > time.Until(r.expiry):
			return &Error{Op: r.op, RetryAfter: wait, kind: ErrTemporary, detail: "must wait " + wait.Round(time.Millisecond).String()}
		default:
			if err := sleep.For(ctx, wait); err != nil {
				return r.interrupted(err)
			}
		}
	}
}

// interrupted is the error of a call that its context cut short.
func (r request) interrupted(cause error) error {
	return fmt.Errorf("discord: %s: %w: %w", r.op, ErrTemporary, cause)
}

// failure describes a failed exchange, and says whether a rate limit in it
// covers every route. It quotes no error of discordgo's, as those hold the URL.
func (r request) failure(got *answer, botToken string) (e *Error, global bool) {
	var refusal struct {
		Code       int     `json:"code"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}
	fromDiscord := json.Unmarshal(got.body, &refusal) == nil // a proxy may answer in HTML

	detail := string(got.body)
	if network, ok := errors.AsType[*url.Error](got.err); ok {
		detail = network.Err.Error()
	}
	for _, secret := range []string{botToken, r.token} {
		if secret != "" {
			detail = strings.ReplaceAll(detail, secret, "[token]")
		}
	}
	e = &Error{
		Op:     r.op,
		Status: got.status,
		Code:   refusal.Code,
		kind:   classify(got.status, refusal.Code, r.token != ""),
		detail: fmt.Sprintf("%.*s", detailLength, cmp.Or(strings.TrimSpace(detail), "no details")),
	}
	if got.status == http.StatusTooManyRequests {
		e.RetryAfter = cmp.Or(seconds(refusal.RetryAfter), headerSeconds(got.header, "Retry-After"), time.Second)
	}
	return e, refusal.Global || got.header.Get("X-RateLimit-Global") != "" || !fromDiscord
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

// headerSeconds reads a header that counts seconds; a missing or odd one is 0.
func headerSeconds(h http.Header, name string) time.Duration {
	n, _ := strconv.ParseFloat(h.Get(name), 64)
	return seconds(n)
}

// answer is the outcome of one exchange. It is also that exchange's
// [http.RoundTripper], because discordgo shows no status or headers otherwise.
type answer struct {
	transport http.RoundTripper
	status    int
	header    http.Header
	body      []byte
	err       error
}

func (a *answer) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := a.transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	// Keeping the headers back also stops redirects, and stops discordgo from
	// failing a good answer over a header that it cannot parse.
	a.status, a.header, resp.Header = resp.StatusCode, resp.Header, nil
	return resp, nil
}

// exchange sends one HTTP request. Its discordgo bucket is a throwaway, since
// the session would keep one for ever for each interaction.
func (c *Client) exchange(ctx context.Context, method, path, contentType string, body []byte) *answer {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	got := &answer{transport: c.transport}
	bucket := new(discordgo.Bucket)
	bucket.Lock()
	got.body, got.err = c.session.RequestWithLockedBucket(method, c.api+path, contentType, body, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(&http.Client{Transport: got}))
	return got
}
