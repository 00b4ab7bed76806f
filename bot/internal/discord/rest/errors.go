package rest

import (
	"errors"
	"fmt"
	"net/http"
	"time"
)

// The failures that a caller can act on; test for them with [errors.Is].
// An [*Error] that is none of these is a request Discord will never accept.
var (
	ErrAcknowledged = errors.New("the interaction is already acknowledged")
	errExpired      = errors.New("the interaction has expired")
	ErrGone         = errors.New("the message, channel or server is gone")
	ErrNoAccess     = errors.New("the bot may not write there")
	ErrBlocked      = errors.New("a content filter blocked the message")
	ErrTooLarge     = errors.New("the message is too large")
	ErrBadToken     = errors.New("the bot token is not valid")
	ErrBadAddress   = errors.New("unusable address")

	// ErrNotMember is Discord's word that a user is not in a server. No other failure says so.
	ErrNotMember = errors.New("the user is not in the server")

	// ErrChannelGone is the ErrGone that leaves nowhere to post. Any other may be about one message.
	ErrChannelGone = fmt.Errorf("%w: the whole channel", ErrGone)

	// ErrRepeated comes with ErrAcknowledged when an earlier try of the same call had seemed to fail.
	ErrRepeated = errors.New("the call was repeated")

	// ErrTemporary covers server errors, network failures, timeouts and long
	// rate limits. The call may have taken effect all the same.
	ErrTemporary = errors.New("the service is unavailable for now")
)

// Error is a failed REST call.
type Error struct {
	Op         string        // what was tried, such as "edit message"
	Status     int           // the HTTP status, or 0 without an answer
	Code       int           // Discord's error code, or 0
	RetryAfter time.Duration // what is left of the rate limit that stopped the call

	kind       error
	detail     string
	turnedAway bool
}

func (e *Error) Error() string {
	text := "discord: " + e.Op
	if e.kind != nil {
		text += ": " + e.kind.Error()
	}
	if e.Status != 0 {
		text += fmt.Sprintf(": HTTP %d", e.Status)
	}
	return text + ": " + e.detail
}

// Unwrap returns the Err value that the failure belongs to, if any.
func (e *Error) Unwrap() error { return e.kind }

// Permanent reports whether Discord would refuse the same call again, also after a restart with a good token.
func Permanent(err error) bool {
	_, refused := errors.AsType[*Error](err)
	return refused && !errors.Is(err, ErrTemporary) && !errors.Is(err, ErrBadToken)
}

// TurnedAway reports whether a failed call is sure to have had no effect, on its last try or any before.
func TurnedAway(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.turnedAway
}

const unknownMessage = 10008

// classify names the failure behind an answer, or returns nil. The code comes
// first, since an expired interaction has the same status as a bad bot token.
func classify(status, code int, interaction bool) error {
	switch code {
	case 40060:
		return ErrAcknowledged
	case 10015, 10062, 50027:
		return errExpired
	case 10007:
		return ErrNotMember
	case 10003, 10004:
		return ErrChannelGone
	case unknownMessage:
		return ErrGone
	case 50001, 50007, 50013, 50083, 50278, 160005:
		return ErrNoAccess
	case 200000, 200001, 240000:
		return ErrBlocked
	case 40005, 50045, 400001: // the last is a server whose uploads are limited
		return ErrTooLarge
	case 30046, 40004, 40062, 110001, 130000: // each says to try later, whatever its status
		return ErrTemporary
	case 40333: // Cloudflare's 403, which says nothing of the bot's permissions
		return ErrTemporary
	case 50240: // Activities were switched on after the commands were read
		return ErrTemporary
	}
	switch {
	case status == http.StatusUnauthorized && interaction:
		return errExpired
	case status == http.StatusUnauthorized:
		return ErrBadToken
	case status == http.StatusForbidden && code != 0:
		return ErrNoAccess
	case status == http.StatusRequestEntityTooLarge:
		return ErrTooLarge
	case status < http.StatusMultipleChoices, // no answer, or half of one
		status == http.StatusForbidden, // from the network's edge, not from Discord
		status == http.StatusRequestTimeout,
		status == http.StatusTooManyRequests,
		status >= http.StatusInternalServerError:
		return ErrTemporary
	}
	return nil
}
