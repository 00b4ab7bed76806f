package notation_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestMovesOfEveryKind(t *testing.T) {
	for text, want := range map[string]string{
		"5 kayles":          "[A1 A1/1 A1/2 A2 A2/1]",
		"1 2 5 dawson":      "[A1 B2 C2 C3 C3/1]",
		"1 3 officers":      "[B1 B1/1]",
		"2 6 grundy":        "[B0/1 B0/2]",
		"2 octal 4.01":      "[A0/1 A2]",
		"17 take squares":   "[A1 A4 A9 A16]",
		"13 take primes":    "[A2 A3 A5 A7 A11 A13]",
		"13 take fibonacci": "[A1 A2 A3 A5 A8 A13]",
	} {
		if got := listMoves(mustParse(t, text)); got != want {
			t.Errorf("%s has moves %s, want %s", text, got, want)
		}
	}
}

func TestPlayTypedMoves(t *testing.T) {
	for _, test := range []struct{ position, move, want string }{
		{"9 1 kayles", "A2/4", "4 1 3 kayles"},
		{"9 1 kayles", "a 2 / 3", "3 1 4 kayles"},
		{"9 kayles; 2 nim", "take 2 from A, leave 4", "4 kayles; 2 nim; 3 kayles"},
		{"9 grundy", "A0/5", "5 4 grundy"},
		{"9 grundy", "A/4", "4 5 grundy"},
		{"9 grundy", "split A, leave 4", "4 5 grundy"},
		{"1e18 take squares", "A1e18", "0 take squares"},
		{"1e18 take primes", "A999999999999999989", "11 take primes"},
		{"1e18 take squares", "A999999999999999999", string(heap.IllegalTake)},
		{"9 grundy", "A1/4", string(heap.IllegalTake)},
		{"9 grundy", "A0", string(heap.MustSplit)},
		{"8 grundy", "A0/4", string(heap.EqualParts)},
		{"9 dawson", "A2/4", string(heap.IllegalSplit)},
		{"9 kayles", "A2/7", string(heap.EmptyPart)},
		{strings.Repeat("5 ", game.MaxBoards) + "kayles", "A1/1", string(game.NoRoom)},
	} {
		move, err := notation.ParseMove(game.Position{}, test.move)
		if err != nil {
			t.Fatal(err)
		}
		after, err := mustParse(t, test.position).Play(move)
		got := after.String()
		if illegal, ok := errors.AsType[*game.MoveError](err); ok {
			got = string(illegal.Fault)
		}
		if got != test.want {
			t.Errorf("%s in %s gives %s, want %s", test.move, test.position, got, test.want)
		}
	}
}

func TestSpansOfAnInfiniteSetEnd(t *testing.T) {
	spans := heap.Of(mustParse(t, "1 take squares").Board(0).Rule).Spans(game.MaxSize)
	if last := spans[len(spans)-1].To; last != heap.MaxTake {
		t.Errorf("the last take is %d", last)
	}
}
