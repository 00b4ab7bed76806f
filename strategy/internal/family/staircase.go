package family

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const (
	wordStaircase      = "staircase"
	maxMatchSteps      = 12
	maxMatchStairCoins = 100
)

var staircaseFamily = Family{
	Words:    []string{wordStaircase},
	Form:     "staircase 3 2 1 4",
	Examples: []string{"staircase 1 2 1", "staircase 0 1 0 2", "staircase 3"},
	Read: func(word string, r *scan.Reader) (Reading, error) {
		if word != wordStaircase {
			return Reading{}, nil
		}
		skipTitle(r)
		return Reading{Name: word, Rule: staircase(""), Shape: shapeStaircase}, nil
	},
}

func shapeStaircase(steps []int64) (Board, error) {
	if len(steps) > maxRow {
		return Board{}, &scan.Error{Problem: scan.RowTooLong, Limit: maxRow}
	}
	var total int64
	for _, coins := range steps {
		if total += coins; total > MaxSize {
			return Board{}, scan.NumberTooLarge(decimal(total))
		}
	}
	return staircaseBoard(steps), nil
}

// A staircase has the coins on each step, lowest first, as varints: unlike a slice, a string is
// comparable. A move carries Leave coins down from step Take.
type staircase string

func staircaseBoard(steps []int64) Board {
	packed := make([]byte, 0, 2*maxMatchSteps)
	var size int64
	for _, coins := range steps {
		packed, size = binary.AppendVarint(packed, coins), size+coins
	}
	return Board{size, staircase(packed)}
}

// Numbers is short enough to be inlined, so a search allocates nothing for it.
func (s staircase) Numbers() []int64 { return s.appendSteps(make([]int64, 0, maxMatchSteps)) }

func (s staircase) appendSteps(steps []int64) []int64 {
	for packed := []byte(s); len(packed) > 0; {
		coins, n := binary.Varint(packed)
		steps, packed = append(steps, coins), packed[n:]
	}
	return steps
}

func (s staircase) coins() int64 { return staircaseBoard(s.Numbers()).Size }

func (staircase) Kind() Kind                            { return Staircase }
func (staircase) String() string                        { return wordStaircase }
func (s staircase) Holds(size int64) bool               { return s != "" && size == s.coins() }
func (s staircase) Write(Board) string                  { return wordStaircase + " " + writeNumbers(s.Numbers()) }
func (staircase) WriteMove(m Move) string               { return writePair(m) }
func (staircase) ReadMove(r *scan.Reader) (Move, error) { return readPair(r, 2) }
func (staircase) Tame() bool                            { return false }

func (s staircase) MatchLimits() []MatchLimit {
	return []MatchLimit{{Steps, int64(len(s.Numbers())), maxMatchSteps}, {Coins, s.coins(), maxMatchStairCoins}}
}

func (s staircase) EachMove(_ Board, yield func(Move) bool) {
	for i, coins := range s.Numbers() {
		for n := range coins {
			if !yield(Move{Take: int64(i + 1), Leave: n + 1}) {
				return
			}
		}
	}
}

func (s staircase) Check(b Board, m Move) MoveProblem {
	switch steps := s.Numbers(); {
	case b.Size == 0:
		return EmptyBoard
	case m.Take < 1 || m.Take > int64(len(steps)):
		return NoSuchStep
	case m.Leave < 1:
		return NothingTaken
	case m.Leave > steps[m.Take-1]:
		return TooFewCoins
	}
	return ""
}

func (s staircase) Play(_ Board, m Move) (stays, splitOff Board) {
	steps := s.Numbers()
	if steps[m.Take-1] -= m.Leave; m.Take > 1 {
		steps[m.Take-2] += m.Leave
	}
	return staircaseBoard(steps), Board{}
}

// Longest carries each coin down alone.
func (s staircase) Longest(Board) (moves int64) {
	var above int64
	for _, coins := range slices.Backward(s.Numbers()) {
		above += coins
		moves = min(moves+above, math.MaxInt64/2)
	}
	return moves
}

// Reach counts the staircases that have no more coins on or above any step than this one.
func (s staircase) Reach(b Board) (boards, moves float64) {
	if b.Size > MaxMatchTokens {
		return math.Inf(1), float64(b.Size)
	}
	ways := []float64{1} // by the coins on or above the step
	for _, coins := range slices.Backward(s.Numbers()) {
		ways = append(ways, make([]float64, coins)...)
		for n := 1; n < len(ways); n++ {
			ways[n] += ways[n-1]
		}
	}
	for _, n := range ways {
		boards += n
	}
	return boards, 3 * float64(b.Size) // each move costs a search about three times what it does in other games
}

func (staircase) Deal(_ int, rng *rand.Rand) []Board {
	steps := make([]int64, 4+rng.IntN(2))
	for i := range steps {
		steps[i] = rng.Int64N(5)
	}
	steps[len(steps)-1] = 1 + rng.Int64N(4)
	return []Board{staircaseBoard(steps)}
}

func (staircase) Solve(context.Context, *grundy.Tables, Board) (Values, error) {
	return oddSteps{}, nil
}

// oddSteps knows that a staircase is Nim on steps 1, 3, 5...: coins that arrive there can be moved on.
type oddSteps struct{}

func (oddSteps) CountMoves(b Board) int64 { return b.Size }

func (oddSteps) Value(b Board) (value int64) {
	for pair := range slices.Chunk(b.Rule.(staircase).Numbers(), 2) {
		value ^= pair[0]
	}
	return value
}

// AppendMoves gives each odd step the coins that it needs, by a move from it or from the step above.
func (v oddSteps) AppendMoves(dst []Move, b Board, target int64) []Move {
	steps, change := b.Rule.(staircase).Numbers(), v.Value(b)^target
	for i := 0; i < len(steps) && target >= 0; i += 2 {
		switch more := (steps[i] ^ change) - steps[i]; {
		case more < 0:
			dst = append(dst, Move{Take: int64(i + 1), Leave: -more})
		case more > 0 && i+1 < len(steps) && more <= steps[i+1]:
			dst = append(dst, Move{Take: int64(i + 2), Leave: more})
		}
	}
	return dst
}
