package referee

import (
	"errors"
	"time"

	"github.com/nimbot/nimbot/storage"
)

// A Refusal is why the referee will not do what was asked. Nothing has changed, except after ErrTooLate.
// Actions also return the refusals of packages guard, match, game and strategy.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The referee's refusals.
const (
	ErrUnknownMatch       Refusal = "unknown_match"
	ErrUnreadable         Refusal = "unreadable"
	ErrNoMatch            Refusal = "no_match"         // the player has no match here
	ErrStale              Refusal = "stale"            // the turn that was meant has passed
	ErrTooLate            Refusal = "too_late"         // the deadline had passed, and has now taken effect
	ErrYourself           Refusal = "yourself"         // challenging or accepting oneself
	ErrNotInvited         Refusal = "not_invited"      // the challenge is for someone else
	ErrNotHost            Refusal = "not_host"         // only the challenger can withdraw
	ErrNeedsServer        Refusal = "needs_server"     // not possible in a direct message
	ErrPlaying            Refusal = "playing"          // the two already have a match in this channel
	ErrOpponentPlaying    Refusal = "opponent_playing" // the challenger has [storage.MostSeats] live matches
	ErrTooManyMatches     Refusal = "too_many_matches" // the player has [storage.MostSeats] live matches
	ErrSeatTaken          Refusal = "seat_taken"       // the same players started another match here at the same moment
	ErrChallengePending   Refusal = "challenge_pending"
	ErrChallengedByThem   Refusal = "challenged_by_them"
	ErrJustDeclined       Refusal = "just_declined" // comes as a WaitError
	ErrNotOver            Refusal = "not_over"
	ErrNothingPlayed      Refusal = "nothing_played"
	ErrUnknownPosition    Refusal = "unknown_position"
	ErrOpponentGone       Refusal = "opponent_gone"
	ErrRatedBot           Refusal = "rated_bot"
	ErrRatedNeedsBot      Refusal = "rated_needs_bot" // the bot is no member of the place
	ErrRatedExcluded      Refusal = "rated_excluded"
	ErrRatedExcludedRival Refusal = "rated_excluded_rival"
	ErrNotAwaited         Refusal = "not_awaited" // only the challenger can be ready
	ErrRatedGame          Refusal = "rated_game"
	ErrRatedClock         Refusal = "rated_clock"
	ErrEnoughSets         Refusal = "enough_sets" // comes as a WaitError
	ErrRematchBegun       Refusal = "rematch_begun"
	ErrTournamentRematch  Refusal = "tournament_rematch" // a tournament's set has none
)

// A WaitError is a refusal that ends by itself.
type WaitError struct {
	Refusal Refusal
	Until   time.Time
}

func (e *WaitError) Error() string {
	return e.Refusal.Error() + " until " + e.Until.Format(time.RFC3339)
}

func (e *WaitError) Unwrap() error { return e.Refusal }

// IsRefusal reports whether an error is a [Refusal].
func IsRefusal(err error) bool {
	_, ok := errors.AsType[Refusal](err)
	return ok
}

// StaleOnConflict is for a write that is not tried again, because what the caller saw is out of date.
func StaleOnConflict(err error) error {
	if errors.Is(err, storage.ErrConflict) {
		return ErrStale
	}
	return err
}
