package referee

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// A Notice says which players have yet to be told of a change to their match.
// It is stored with that change, and stays until a [storage.Drawing] says that they were told.
type Notice = storage.Notice

// stillWatching is how long a challenger can be expected to look at their challenge.
const stillWatching = 15 * time.Second

// ToTell returns the players that the match's notice is for.
func (m *Match) ToTell() (players []match.Player) {
	for seat, player := range m.Players {
		if m.Notice.Seats&bit(match.Seat(seat)) != 0 && !player.IsForgotten() {
			players = append(players, player)
		}
	}
	return players
}

const bothSeats = 3

// bit returns a seat as a member of a set of seats. Nobody is in no set.
func bit(seat match.Seat) int { return (1 << (seat + 1)) >> 1 }

// news returns the seats that must hear of a draft's change, and those for which an earlier notice is out of date.
func (d *draft) news() (tell, settled int) {
	events := d.Log[len(d.before.Log):]
	switch {
	case d.AgainstBot():
		return 0, 0
	case d.AwaitsHost() && len(events) > 0:
		return bit(match.Host), bothSeats
	case d.before.AwaitsHost() && d.Status == match.Live && d.now.Sub(d.before.LastEvent().At).Abs() > stillWatching:
		return bit(match.Guest), bothSeats
	case d.before.AwaitsHost() && len(events) > 0:
		return 0, bothSeats
	case d.Status == match.Pending:
		if d.Version == 0 && d.Players[match.Guest].ID != "" {
			tell = bit(match.Guest)
		}
		return tell, 0
	case len(events) == 0:
		return 0, 0
	case d.before.Status == match.Pending && d.Tournament != "":
		return bothSeats, 0
	case d.before.Status == match.Pending:
		if d.Status == match.Live && (d.now.Sub(d.Created).Abs() > stillWatching || d.Slow() && d.Game().ToMove() == match.Host) {
			tell = bit(match.Host)
		}
		return tell, bothSeats
	}
	first := events[0]
	switch {
	case first.Kind == match.Timeout, first.Kind == match.Redeal:
		tell = bothSeats
	case !d.Slow(), first.Kind == match.Hint, first.Kind == match.Explain:
	case d.Over(), len(d.Games) > len(d.before.Games):
		tell = bothSeats &^ bit(first.Seat)
	default:
		tell = bit(d.Game().ToMove())
	}
	if first.Kind != match.Explain { // a position can be explained without a look at the board
		settled = bit(first.Seat)
	}
	return tell, settled
}

// noted updates a match's notice as the store does when it commits a change.
func (m *Match) noted(c storage.Change) {
	if m.Notice.Seats &^= c.Settled; c.Tell != 0 {
		m.Notice = Notice{Seats: c.Tell, Version: m.Version}
	}
}

// UntoldMatch returns the id of a match in a place's channel whose end could not be told when it came, or ErrNoMatch.
func (r *Referee) UntoldMatch(ctx context.Context, place Place) (string, error) {
	id, err := r.store.UntoldMatch(ctx, place.TableOwner(), place.Channel)
	return id, storage.IfNotFound(err, ErrNoMatch)
}
