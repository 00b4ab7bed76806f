// Package staircase is Staircase Nim: move any number of coins one step down.
package staircase

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const gameName = "staircase"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"staircase 1 2 1"},
	EdgeCases: []string{"staircase 0 1 0 2", "staircase 3"},
	Read:      read,
	Notation: game.Notation{
		Form:    "staircase 3 2 1 4",
		Phrases: map[string]string{"staircase": `stair(s|case game), schod(y|ki|owy|kowy|ový|iště|išťový)`},
		Stems:   "stair schod",
	},
	Deal:  deal,
	Deals: []string{gameName},
	Puzzles: game.Puzzles{
		Practice: map[int]game.Draw{3: func(d game.Dice) string {
			return fmt.Sprint("staircase ", d.Between(0, 5), d.Between(1, 5), d.Between(0, 5), d.Between(0, 5), d.Between(1, 5))
		}},
		Main: []game.Draw{func(d game.Dice) string {
			return fmt.Sprint("staircase ", d.Between(0, 5), d.Between(1, 4), d.Between(1, 5))
		}},
	},
}

// What the game refuses in a move.
const (
	NoSuchStep  game.MoveFault = "no-such-step"
	TooFewCoins game.MoveFault = "too-few-coins" // on that step
)

// A Move carries coins down from a step, counting from 1.
type Move struct{ Step, Coins int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) Move { return Move{m.First(), m.Second()} }

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.Step, m.Coins) }

func read(word string, r *scan.Reader) (game.Reading, error) {
	r.SkipTitle()
	return game.Reading{Name: word, Rule: Steps(""), Shape: shape}, nil
}

func shape(steps []int64) (game.Board, error) {
	if len(steps) > numeral.MaxRow {
		return game.Board{}, &game.SyntaxError{Fault: game.RowTooLong, Limit: numeral.MaxRow}
	}
	var total int64
	for _, coins := range steps {
		if total += coins; total > game.MaxSize {
			return game.Board{}, numeral.TooLarge(numeral.Decimal(total))
		}
	}
	return boardOf(steps), nil
}

func deal(_ game.Rule, _ int, rng *rand.Rand) []game.Board {
	steps := make([]int64, 4+rng.IntN(2))
	for i := range steps {
		steps[i] = rng.Int64N(5)
	}
	steps[len(steps)-1] = 1 + rng.Int64N(4)
	return []game.Board{boardOf(steps)}
}

const (
	maxMatchSteps      = 12
	maxMatchStairCoins = 100
)

// Steps are a board of the game. They hold their coins as varints: unlike a slice, a string is comparable.
type Steps string

func boardOf(steps []int64) game.Board {
	packed := make([]byte, 0, 2*maxMatchSteps)
	var size int64
	for _, coins := range steps {
		packed, size = binary.AppendVarint(packed, coins), size+coins
	}
	return game.Board{Size: size, Rule: Steps(packed)}
}

// Coins returns the coins on each step, lowest first. It is short enough to be inlined, so a search allocates nothing for it.
func (s Steps) Coins() []int64 { return s.appendSteps(make([]int64, 0, maxMatchSteps)) }

func (s Steps) appendSteps(steps []int64) []int64 {
	for packed := []byte(s); len(packed) > 0; {
		coins, n := binary.Varint(packed)
		steps, packed = append(steps, coins), packed[n:]
	}
	return steps
}

func (s Steps) total() int64 { return boardOf(s.Coins()).Size }

func (Steps) Game() *game.Definition                     { return &Game }
func (Steps) String() string                             { return gameName }
func (s Steps) Holds(size int64) bool                    { return s != "" && size == s.total() }
func (s Steps) Write(game.Board) string                  { return gameName + " " + numeral.Write(s.Coins()) }
func (Steps) WriteMove(m game.Move) string               { return numeral.WritePair(m) }
func (Steps) ReadMove(r *scan.Reader) (game.Move, error) { return numeral.ReadPair(r, 2) }

func (s Steps) MatchLimits() []game.MatchLimit {
	return []game.MatchLimit{{Measure: "steps", Has: int64(len(s.Coins())), Max: maxMatchSteps}, {Measure: "coins", Has: s.total(), Max: maxMatchStairCoins}}
}

func (s Steps) EachMove(_ game.Board, yield func(game.Move) bool) {
	for i, coins := range s.Coins() {
		for n := range coins {
			if !yield(Move{Step: int64(i + 1), Coins: n + 1}.On(0)) {
				return
			}
		}
	}
}

func (s Steps) Check(b game.Board, move game.Move) game.MoveFault {
	m := MoveOf(move)
	switch steps := s.Coins(); {
	case b.Size == 0:
		return game.EmptyBoard
	case m.Step < 1 || m.Step > int64(len(steps)):
		return NoSuchStep
	case m.Coins < 1:
		return game.NothingTaken
	case m.Coins > steps[m.Step-1]:
		return TooFewCoins
	}
	return ""
}

func (s Steps) Play(_ game.Board, move game.Move) (stays, splitOff game.Board) {
	m := MoveOf(move)
	steps := s.Coins()
	if steps[m.Step-1] -= m.Coins; m.Step > 1 {
		steps[m.Step-2] += m.Coins
	}
	return boardOf(steps), game.Board{}
}

// Longest carries each coin down alone.
func (s Steps) Longest(game.Board) (moves int64) {
	var above int64
	for _, coins := range slices.Backward(s.Coins()) {
		above += coins
		moves = min(moves+above, math.MaxInt64/2)
	}
	return moves
}

// Reach counts the staircases that have no more coins on or above any step than this one.
func (s Steps) Reach(b game.Board) (boards, moves float64) {
	if b.Size > game.MaxMatchTokens {
		return math.Inf(1), float64(b.Size)
	}
	ways := []float64{1} // by the coins on or above the step
	for _, coins := range slices.Backward(s.Coins()) {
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

func (Steps) Solve(context.Context, *grundy.Tables, game.Board) (game.Values, error) {
	return oddSteps{}, nil
}

// oddSteps knows that a staircase is Nim on steps 1, 3, 5...: coins that arrive there can be moved on.
type oddSteps struct{}

func (oddSteps) CountMoves(b game.Board) int64 { return b.Size }

func (oddSteps) Value(b game.Board) (value int64) {
	for pair := range slices.Chunk(b.Rule.(Steps).Coins(), 2) {
		value ^= pair[0]
	}
	return value
}

// AppendMoves gives each odd step the coins that it needs, by a move from it or from the step above.
func (v oddSteps) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	steps, change := b.Rule.(Steps).Coins(), v.Value(b)^target
	for i := 0; i < len(steps) && target >= 0; i += 2 {
		switch more := (steps[i] ^ change) - steps[i]; {
		case more < 0:
			dst = append(dst, Move{Step: int64(i + 1), Coins: -more}.On(0))
		case more > 0 && i+1 < len(steps) && more <= steps[i+1]:
			dst = append(dst, Move{Step: int64(i + 2), Coins: more}.On(0))
		}
	}
	return dst
}

func (s Steps) Canonical(game.Board) string {
	steps := s.Coins()
	for steps[len(steps)-1] == 0 {
		steps = steps[:len(steps)-1]
	}
	return fmt.Sprint(gameName, " ", steps)
}
