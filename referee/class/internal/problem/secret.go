package problem

import (
	"strings"

	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// mostSecret bounds the moves that are followed beside the winning ones. One board may have 10^18.
const mostSecret = 200

// Key is as much of a position's fingerprint as tells it from those of all open problems.
func Key(p game.Position) string { return fingerprint.Of(p)[:class.KeyLength] }

// Secrets lists the keys of a given position and then of those one move on, which would give its answer away.
func (p Problem) Secrets() string {
	position, given := p.Setup.Position()
	if !given {
		return ""
	}
	keys := []string{Key(position)}
	follow := func(m game.Move) {
		if after, err := position.Play(m); err == nil && !after.Over() {
			keys = append(keys, Key(after))
		}
	}
	moves := 0
	for m := range position.Moves() {
		if moves++; moves > mostSecret {
			break
		}
		follow(m)
	}
	for _, text := range p.Winning {
		if m, err := notation.ParseMove(position, text); err == nil && moves > mostSecret {
			follow(m)
		}
	}
	return strings.Join(keys, " ")
}
