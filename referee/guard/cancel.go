package guard

import (
	"context"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/strategy/game"
)

// These bound the work on a position with many boards.
const (
	mostBoards = 12
	mostParts  = 256
	valuesTime = time.Second
)

// Fingerprints returns those of all that a question gives away: its positions and, if someone typed just one,
// what is left of it without boards that cancel.
func (g *Guard) Fingerprints(ctx context.Context, q Question) (fingerprints []string) {
	positions := q.Positions
	if len(positions) == 1 && q.Occasion != Dealt {
		positions = append(positions[:1:1], g.parts(ctx, positions[0])...)
	}
	for _, p := range positions {
		fingerprints = append(fingerprints, fingerprint.Of(p))
	}
	return fingerprints
}

// parts returns the sums of some of p's boards whose other boards have values that XOR to 0.
func (g *Guard) parts(ctx context.Context, p game.Position) (parts []game.Position) {
	ctx, cancel := context.WithTimeout(ctx, valuesTime)
	defer cancel()
	boards := slices.DeleteFunc(p.Boards(), func(b game.Board) bool { return !b.HasMove() })
	for i := len(boards) - 1; i > 0 && len(boards) > mostBoards; i-- { // twins go first
		if twin := slices.Index(boards[:i], boards[i]); twin >= 0 {
			boards, i = slices.Delete(slices.Delete(boards, i, i+1), twin, twin+1), i-1
		}
	}
	if p.Len() < 2 || len(boards) > mostBoards {
		return nil
	}
	values := make([]int64, len(boards))
	for i, b := range boards {
		var err error
		if values[i], err = g.engine.Value(ctx, b); err != nil {
			return nil
		}
	}
	for kept := 1; kept < 1<<len(boards) && len(parts) < mostParts; kept++ {
		var part []game.Board
		var others int64
		for i, b := range boards {
			if kept>>i&1 == 1 {
				part = append(part, b)
			} else {
				others ^= values[i]
			}
		}
		if others != 0 || len(part) == p.Len() {
			continue
		}
		if sum, err := game.New(part, p.Misere()); err == nil {
			parts = append(parts, sum)
		}
	}
	return parts
}
