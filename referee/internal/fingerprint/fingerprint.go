// Package fingerprint tells when two positions are the same game, however they were typed.
//
// [Of] ignores the order of boards, boards that have no move, and what each game leaves out of its
// canonical form. So "3 4 5", "5 0 4 3" and "3 4 5 take 1-9" have one fingerprint. It is short enough to
// index, and it is stored, so it must never change.
package fingerprint

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// Of returns a position's fingerprint.
func Of(p game.Position) string {
	var boards []string
	for _, b := range p.Boards() {
		if b.HasMove() {
			boards = append(boards, b.Rule.Canonical(b))
		}
	}
	slices.Sort(boards)
	sum := sha256.Sum256(fmt.Appendf(nil, "%t %q", p.Misere(), boards))
	return fmt.Sprintf("%x", sum[:16])
}
