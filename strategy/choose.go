package strategy

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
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

// A skill is what a level can do.
type skill struct {
	name string
	// horizon is the length, in moves, of the endgames that it sees through.
	horizon int64
	// insight is its chance of finding a win that lies beyond the horizon.
	insight float64
}

var skills = [...]skill{
	Easy:    {name: "easy", horizon: 1, insight: 0.1},
	Medium:  {name: "medium", horizon: 4, insight: 0.35},
	Hard:    {name: "hard", horizon: 8, insight: 0.7},
	Perfect: {name: "perfect", horizon: game.MaxMatchTokens, insight: 1},
}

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
	return skills[l].name
}

func (l Level) valid() bool { return Easy <= l && l <= Perfect }

// Choose picks a move as a player of the given level would. [Perfect] never
// loses a won position; the others see only short endgames for certain. In a
// lost position every level leaves the smallest share of winning replies, unless
// boards are too large to weigh them all.
//
// A position with no move, or too large for a match, is refused with a
// [*LimitError]; [Engine.Analyze] finds the winning moves of any position.
func (e *Engine) Choose(ctx context.Context, p game.Position, level Level, rng *rand.Rand) (move game.Move, err error) {
	if !level.valid() {
		return game.Move{}, fmt.Errorf("unknown level %d", int(level))
	}
	if err := inPlay(p); err != nil {
		return game.Move{}, err
	}
	err = e.withSum(ctx, p, func(s *sum) { move = (&turn{s, skills[level], rng}).choose(ctx) })
	return move, err
}

// A turn is one player's thinking about one move.
type turn struct {
	*sum
	skill
	rng *rand.Rand
}

func (t *turn) choose(ctx context.Context) game.Move {
	winning := t.shuffled(t.winningMoves(ctx, nil, allMoves))
	if len(winning) == 0 {
		return t.trap(ctx)
	}
	if i := slices.IndexFunc(winning, t.sees); i >= 0 {
		return winning[i]
	}
	if t.rng.Float64() >= t.insight {
		if m, ok := t.slip(ctx); ok {
			return m
		}
	}
	return winning[0]
}

// sees reports whether, after m, the game can last no longer than the horizon.
func (t *turn) sees(m game.Move) bool {
	var longest int64
	t.after(m, func() {
		for _, b := range t.boards {
			if longest += b.Rule.Longest(b) * max(1, b.Rule.Game().MoveWeight); longest > t.horizon {
				return
			}
		}
	})
	return longest <= t.horizon
}

// slip picks a losing move whose refutation lies beyond the horizon. Playing
// at random instead would make a level much stronger under rules with few moves.
func (t *turn) slip(ctx context.Context) (game.Move, bool) {
	var replies []game.Move
	for _, m := range t.legalMoves() {
		var plausible bool
		t.after(m, func() {
			replies = t.winningMoves(ctx, replies[:0], allMoves)
			plausible = len(replies) > 0 && !slices.ContainsFunc(replies, t.sees)
		})
		if plausible {
			return m, true
		}
	}
	return game.Move{}, false
}

// trap picks a move after which a random reply is least likely to win.
func (t *turn) trap(ctx context.Context) game.Move {
	moves := t.legalMoves()
	if tooLarge(t.boards, func(l game.Large) int64 { return l.Weighed }) != nil {
		return moves[0]
	}
	best, least := moves[0], math.Inf(1)
	var replies []game.Move
	for _, m := range moves {
		t.after(m, func() {
			enough := allMoves
			if least <= 1 { // with more replies than this, the move is no better than the best so far
				enough = int(math.Ceil(least*float64(t.moves))) - 1
			}
			replies = t.winningMoves(ctx, replies[:0], enough)
			if ease := t.ease(replies); ease < least {
				best, least = m, ease
			}
		})
	}
	return best
}

// legalMoves lists the moves in random order, so that ties fall fairly.
func (t *turn) legalMoves() []game.Move {
	moves, board := make([]game.Move, 0, t.moves), 0
	add := func(m game.Move) bool { // one closure for all boards, since each costs allocations
		m.Board = board
		moves = append(moves, m)
		return true
	}
	for ; board < len(t.boards); board++ {
		t.boards[board].Rule.EachMove(t.boards[board], add)
	}
	return t.shuffled(moves)
}

func (t *turn) shuffled(moves []game.Move) []game.Move {
	t.rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves
}
