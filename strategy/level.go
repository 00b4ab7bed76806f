package strategy

import (
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
)

// A Level is a playing strength. The zero Level is none.
type Level int

// The levels, weakest first.
const (
	Easy Level = iota + 1
	Medium
	Hard
	Perfect
)

// ParseLevel reads a level's name, in any letter case.
func ParseLevel(text string) (Level, error) {
	for l := Easy; l <= Perfect; l++ {
		if strings.EqualFold(strings.TrimSpace(text), l.String()) {
			return l, nil
		}
	}
	return 0, fmt.Errorf("unknown level %q: want easy, medium, hard or perfect", text)
}

// String returns the name that [ParseLevel] reads.
func (l Level) String() string {
	if !l.valid() {
		return fmt.Sprintf("Level(%d)", int(l))
	}
	return [...]string{Easy: "easy", Medium: "medium", Hard: "hard", Perfect: "perfect"}[l]
}

func (l Level) valid() bool { return Easy <= l && l <= Perfect }

// A skill is what a level can do.
type skill struct {
	// horizon is the length, in moves, of the endgames that it sees through.
	horizon int64
	// insight is its chance of finding a win that lies beyond the horizon.
	insight float64
}

func (l Level) skill() skill {
	return [...]skill{
		Easy:    {horizon: 1, insight: 0.1},
		Medium:  {horizon: 4, insight: 0.35},
		Hard:    {horizon: 8, insight: 0.7},
		Perfect: {horizon: game.MaxMatchTokens, insight: 1},
	}[l]
}
