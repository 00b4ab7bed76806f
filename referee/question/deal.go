package question

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Levels is the number of difficulties. The last but one is as large as the deal of a match.
const Levels = 9

const (
	fewestMoves = 4 // every third level has one more
	// With up to six candidates and this share of lost positions, always to press "no winning move" is hardly better than chance.
	lostShare = 0.18
	// Each so many draws that give no question, the next ones are a level larger and need a candidate less.
	drawsPerLevel = 40
)

// ErrNone means that a rule leaves too little choice for a question, as "take 1" does.
var ErrNone = errors.New("the rule gives no questions")

// Deal draws a question of a level, from 1, in the game of a setup that is no position.
func Deal(ctx context.Context, engine *strategy.Engine, setup notation.Setup, level int, rng *rand.Rand) (Question, error) {
	setup = setup.Drawn(rng)
	// A won one comes first. Where no move matters, as under "take 1,3", only lost ones could be asked.
	won, err := deal(ctx, engine, setup, level, false, rng)
	if err == nil && rng.Float64() < lostShare {
		if lost, err := deal(ctx, engine, setup, level, true, rng); !errors.Is(err, ErrNone) {
			return lost, err
		}
	}
	return won, err
}

func deal(ctx context.Context, engine *strategy.Engine, setup notation.Setup, level int, lost bool, rng *rand.Rand) (Question, error) {
	for range 3 {
		rank := rng.Float64() // it stays while positions are passed over, or the one that is easiest to find would come most often
		for draw := range Levels * drawsPerLevel {
			eased := draw / drawsPerLevel
			p, ok := position(setup, min(level+eased, Levels), rng)
			if !ok {
				continue
			}
			a, err := engine.Analyze(ctx, p)
			var q Question
			if err == nil && a.Win != lost && !a.More {
				q, err = candidates(ctx, engine, a, fewestMoves+max(0, (level-1)/3-eased), rank, rng)
			}
			if err != nil || q.Moves != nil {
				return q, err
			}
		}
	}
	return Question{}, ErrNone
}

// position deals a game and plays it down to the size of a level. So every game has easy questions, and they look like its endgames.
func position(setup notation.Setup, level int, rng *rand.Rand) (game.Position, bool) {
	share := min(1, 0.2+0.1*float64(level))
	boards := setup.Draw(level+1-Levels, rng)
	if level == Levels { // a wider range is not always a larger deal, so it takes the larger of two
		boards = slices.MaxFunc([][]game.Board{boards, setup.Draw(0, rng)}, func(a, b []game.Board) int { return cmp.Compare(length(a), length(b)) })
	}
	rng.Shuffle(len(boards), func(i, j int) { boards[i], boards[j] = boards[j], boards[i] })
	p, err := game.New(boards[:min(len(boards), 1+level/2)], setup.Misere())
	if err != nil || strategy.Playable(p) != nil {
		return p, false
	}
	least := share * cmp.Or(setup.Rule().Game().QuestionShare, 1) * float64(length(p.Boards()))
	for played := true; played; {
		played = slices.ContainsFunc(shuffled(p, rng), func(m game.Move) bool {
			next, err := p.Play(m)
			if err != nil || next.Len() > p.Len() || float64(length(next.Boards())) < least || len(slices.Collect(next.Moves())) < fewestMoves {
				return false
			}
			p = next
			return true
		})
	}
	p, err = game.New(slices.DeleteFunc(p.Boards(), func(b game.Board) bool { return !b.HasMove() }), p.Misere())
	return p, err == nil
}

// length is the most moves that play can last.
func length(boards []game.Board) (moves int64) {
	for _, b := range boards {
		moves += b.Rule.Longest(b)
	}
	return moves
}

func shuffled(p game.Position, rng *rand.Rand) []game.Move {
	moves := slices.Collect(p.Moves())
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves
}

// candidates picks up to n moves, or none if the position has no fitting ones. Winning takes tend to be small, so it
// puts the right move at a given rank by size, from 0 to 1. In a lost position any move stands in for it.
func candidates(ctx context.Context, engine *strategy.Engine, a strategy.Analysis, n int, rank float64, rng *rand.Rand) (q Question, err error) {
	moves := shuffled(a.Position, rng)
	right := moves[max(0, slices.IndexFunc(moves, func(m game.Move) bool { return slices.Contains(a.WinningMoves, m) }))]
	moves = slices.DeleteFunc(moves, func(m game.Move) bool { return m != right && slices.Contains(a.WinningMoves, m) })
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	left := make(map[game.Move]int64)
	for _, m := range moves {
		after, _ := a.Position.Play(m) // the position is playable
		left[m] = after.Tokens() + length(after.Boards())
	}
	slices.SortStableFunc(moves, func(a, b game.Move) int { return cmp.Compare(left[b], left[a]) })

	n = min(n, len(moves))
	at, smaller := slices.Index(moves, right), int(rank*float64(n))
	if n < fewestMoves || at < smaller || len(moves)-at < n-smaller {
		return q, nil
	}
	if at > smaller && at < n && rng.IntN(5) > 0 { // a middling take fits several ranks, and so would come too often
		return q, nil
	}
	slices.Reverse(moves[:at])
	below, errBelow := tempting(ctx, engine, a.Position, moves[:at], smaller)
	above, errAbove := tempting(ctx, engine, a.Position, moves[at+1:], n-1-smaller)
	q = Question{Position: a.Position, Moves: slices.Concat(below, above, []game.Move{right}), Right: n}
	rng.Shuffle(n, func(i, j int) { q.Moves[i], q.Moves[j] = q.Moves[j], q.Moves[i] })
	if a.Win {
		q.Right = slices.Index(q.Moves, right)
	}
	return q, errors.Join(errBelow, errAbove)
}

// tempting picks n of the losing moves that are nearest in size to the right one: those that miss by the fewest
// binary digits, and leave the fewest ways to punish that.
func tempting(ctx context.Context, engine *strategy.Engine, p game.Position, moves []game.Move, n int) ([]game.Move, error) {
	moves = moves[:min(len(moves), n+(n+1)/2)]
	flaws := make(map[game.Move]int)
	for _, m := range moves {
		after, err := engine.AnalyzeAfter(ctx, p, m)
		if err != nil {
			return nil, err
		}
		flaws[m] = bits.OnesCount64(uint64(after.Sum)) + len(after.WinningMoves)
	}
	slices.SortStableFunc(moves, func(a, b game.Move) int { return flaws[a] - flaws[b] })
	return moves[:n], nil
}
