package notation_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

func TestMoves(t *testing.T) {
	for text, want := range map[string]string{
		"2 0 1":                          "[A1 A2 C1]",
		"9 2 take 1-3":                   "[A1 A2 A3 B1 B2]",
		"300 take 2,256,300,301; 1 nim":  "[A2 A256 A300 B1]",
		"1 1 take 2,5,7":                 "[]",
		"1000000000000000000 take 10000": "[A10000]",
	} {
		p := mustParse(t, text)
		if got := listMoves(p); got != want || p.Over() != (want == "[]") {
			t.Errorf("%s: moves %s, over %t; want %s", text, got, p.Over(), want)
		}
	}
}

func TestPlayAcceptsExactlyTheListedMoves(t *testing.T) {
	const text = "6 take 2,5,7; 3 0 nim; 5 take 1-2 misere"
	p := mustParse(t, text)
	legal := slices.Collect(p.Moves())
	for board := -1; board <= p.Len(); board++ {
		for take := int64(-1); take < 9; take++ {
			m := heap.Move{Take: take}.On(board)
			next, err := p.Play(m)
			if (err == nil) != slices.Contains(legal, m) {
				t.Errorf("Play(%v): %v; the moves are %v", m, err, legal)
			}
			if err == nil && (next.Board(board).Size != p.Board(board).Size-take || next.Len() != p.Len() || !next.Misere()) {
				t.Errorf("Play(%v) = %v", m, next)
			}
		}
	}
	if p.String() != text {
		t.Errorf("playing changed the position to %v", p)
	}
}

func TestPlayNamesTheCause(t *testing.T) {
	for _, test := range []struct {
		position string
		move     game.Move
		want     game.MoveFault
	}{
		{"1 take 2", heap.Move{Take: 1}.On(0), game.GameOver},
		{"3", heap.Move{Take: 1}.On(1), game.NoSuchBoard},
		{"0 3", heap.Move{Take: 1}.On(0), game.EmptyBoard},
		{"3", heap.Move{Take: 4}.On(0), heap.NotEnoughTokens},
		{"3", game.Move{}, heap.IllegalTake},
		{"3 take 1,3", heap.Move{Take: 2}.On(0), heap.IllegalTake},
		{"3", heap.Move{Take: 1, Leave: 1}.On(0), heap.IllegalSplit},
	} {
		_, err := mustParse(t, test.position).Play(test.move)
		if got, ok := errors.AsType[*game.MoveError](err); !ok || got.Fault != test.want || got.Move != test.move {
			t.Errorf("%v in %s: got %v, want %s", test.move, test.position, err, test.want)
		}
	}
}

func TestLeaves(t *testing.T) {
	p := mustParse(t, "3")
	if some, none := p.Leaves(heap.Move{Take: 1}.On(0)), p.Leaves(heap.Move{Take: 3}.On(0)); !slices.Equal(some, []int64{2}) || len(none) != 0 {
		t.Errorf("A1 leaves %v and A3 leaves %v", some, none)
	}
}

func TestTokensSaturate(t *testing.T) {
	for text, want := range map[string]int64{"3 4": 7, strings.Repeat("1e18 ", 26): math.MaxInt64} {
		if got := mustParse(t, text).Tokens(); got != want {
			t.Errorf("%s has %d tokens, want %d", text, got, want)
		}
	}
}

func TestNewChecksAndCopiesItsBoards(t *testing.T) {
	for size, want := range map[int64]game.Fault{-1: game.NegativeSize, game.MaxSize + 1: game.TooLarge} {
		_, err := game.New([]game.Board{{Size: size, Rule: heap.NimRule}}, false)
		wantProblem(t, fmt.Sprint(size), err, want)
	}
	boards := []game.Board{{Size: 3, Rule: heap.NimRule}}
	p, err := game.New(boards, false)
	boards[0].Size, p.Boards()[0].Size = 4, 5
	if err != nil || p.String() != "3" {
		t.Errorf("got %v, %v; want 3", p, err)
	}
}

func listMoves(p game.Position) string {
	var moves []string
	for m := range p.Moves() {
		moves = append(moves, p.FormatMove(m))
	}
	return fmt.Sprint(moves)
}
